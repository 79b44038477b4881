target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define available_externally double @tan(double %x) alwaysinline {
  %r = call double @llvm.tan.f64(double %x)
  ret double %r
}

define void @f(ptr %p) noimplicitfloat {
  call void @llvm.memset.inline.p0.i64(ptr %p, i8 0, i64 32, i1 false)
  ret void
}
