target datalayout = "e-m:e-p9:16:16-i64:64-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"
