; on: x86_64
; modf of a vector.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@input = global <2 x double> <double -2.75, double 48.0>
define i32 @main() {
  %v = load volatile <2 x double>, ptr @input
  %m = call { <2 x double>, <2 x double> } @llvm.modf.v2f64(<2 x double> %v)
  %fractions = extractvalue { <2 x double>, <2 x double> } %m, 0
  %wholes = extractvalue { <2 x double>, <2 x double> } %m, 1
  %a = fcmp oeq <2 x double> %fractions, <double -0.75, double 0.0>
  %b = fcmp oeq <2 x double> %wholes, <double -2.0, double 48.0>
  %all = and <2 x i1> %a, %b
  %right = call i1 @llvm.vector.reduce.and.v2i1(<2 x i1> %all)
  %status = select i1 %right, i32 0, i32 1
  ret i32 %status
}
