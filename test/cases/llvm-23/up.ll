target datalayout = "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"
target triple = "s390x-unknown-linux"

define ptr @f(i16 %bits) #0 {
  %real = call float @llvm.convert.from.fp16.f32(i16 %bits)
  call void @llvm.vendor.own(float %real)
  br label %next, !prof !{!"branch_weights", i32 1}
next:
  %result = musttail call ptr @f(i16 %bits)
  %same = bitcast ptr %result to ptr
  ret ptr %same
}

declare float @llvm.convert.from.fp16.f32(i16)
declare void @llvm.vendor.own(float)

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,ieee" "nooutline" "uniform-work-group-size"="false" }

!cfi.functions = !{!0}
!0 = !{!"f", i8 0, !{i64 0, !"type"}}
