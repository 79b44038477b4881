target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @strict() strictfp {
  %r = call double @llvm.tan.f64(double 1.0) strictfp
  ret double %r
}

define { double, i32 } @after_a_loop(ptr %p, i64 %n, double %x) {
  call void @llvm.experimental.memset.pattern(ptr %p, i32 1, i64 %n, i1 false)
  %r = call { double, i32 } @llvm.frexp(double %x)
  ret { double, i32 } %r
}
