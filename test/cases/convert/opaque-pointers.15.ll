target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n64-S128"
target triple = "riscv64-unknown-linux-gnu"
@d = global i32 0
@x = global float fneg (float bitcast (i32 ptrtoint (i32* @d to i32) to float))
declare void @llvm.lifetime.start.p0i8(i64, i8*)
