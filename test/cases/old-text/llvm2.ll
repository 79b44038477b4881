; The forms of LLVM 2.0 to 2.5.
"a<b>" = type { i32, i8 }
@g = global "a<b>" zeroinitializer addrspace(3), section "data"
@"back\slash" = global i8 (i8 sext) zext nounwind * null
@mask = global <2 x i32> vicmp slt (<2 x i32> <i32 1, i32 3>, <2 x i32> <i32 2, i32 2>)

declare i32 @llvm.ctpop.i64(i64)
declare i32 @llvm.part.select.i32.i32(i32, i32, i32)
declare <2 x double> @llvm.x86.sse2.shuf.pd(<2 x double>, <2 x double>, i32)
declare <4 x i16> @llvm.x86.mmx.padds.w(<4 x i16>, <4 x i16>)
declare i32 @llvm.setjmp(i8*)

define i32 @f(i64 "the number", <2 x double> %v, <4 x i16> %w) {
  "the count" = call i32 @llvm.ctpop.i64(i64 "the number")
  call i32 @llvm.part.select.i32.i32(i32 "the count", i32 4, i32 1)
  %s = call <2 x double> @llvm.x86.sse2.shuf.pd(<2 x double> %v, <2 x double> %v, i32 1)
  %m = vfcmp olt <2 x double> %s, %v
  %p = call <4 x i16> @llvm.x86.mmx.padds.w(<4 x i16> %w, <4 x i16> %w)
  %j = call i32 @llvm.setjmp(i8* null)
  br label "the end"
"the end":
  ret i32 %1
}
