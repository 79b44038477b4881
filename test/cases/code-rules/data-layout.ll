target datalayout = "e-m:q-p:32:12-i32:32:16-n8:0--x"
