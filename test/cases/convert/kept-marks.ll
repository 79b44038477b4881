target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) prefix { i8, i128 } { i8 1, i128 2 } {
  %old = atomicrmw usub_sat ptr %p, i32 1 seq_cst, !pcsections !0, !own !{}
  store { i8, i128 } zeroinitializer, ptr %p, !nosanitize !{}
  ret void
}

!0 = !{!"section"}
