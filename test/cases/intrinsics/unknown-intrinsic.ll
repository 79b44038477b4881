; Names that no release knows, or only some.
declare i32 @llvm.ctpopp.i32(i32)
declare void @llvm.nothing.like.it()
declare i8 @llvm.scmp.i8.i32(i32, i32)
declare <4 x i32> @llvm.x86.sse2.pmaxs.d(<4 x i32>, <4 x i32>)
