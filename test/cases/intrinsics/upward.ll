; Intrinsics of LLVM 14 that newer releases have under another name or signature.
define void @frame(i8* %other, ...) {
  %buffer = alloca [4 x i32]
  %bytes = bitcast [4 x i32]* %buffer to i8*
  call void @llvm.lifetime.start.p0i8(i64 16, i8* %bytes)
  call void @llvm.lifetime.end.p0i8(i64 16, i8* %other)
  call void @llvm.va_start(i8* %bytes)
  %first = getelementptr [4 x i32], [4 x i32]* %buffer, i64 0, i64 0
  call void @llvm.memset.p0i8.i64(i8* %bytes, i8 0, i64 4, i1 false)
  call void @llvm.memset.p0i32.i64(i32* %first, i8 0, i64 4, i1 false)
  %masked = call i8* @llvm.ptrmask.p0i8.i32(i8* %other, i32 -16)
  %mode = call i32 @llvm.flt.rounds()
  %resumed = call i1 @llvm.coro.end(i8* null, i1 true)
  %zeros = call i32 @llvm.ctlz.i32(i32 %mode)
  ret void
}

define <2 x i32> @vectors(<2 x i32*> %p, <2 x i1> %mask) {
  %loaded = call <2 x i32> @llvm.masked.gather.v2i32.v2p0i32(<2 x i32*> %p, i32 0, <2 x i1> %mask, <2 x i32> undef)
  %spliced = call <2 x i32> @llvm.experimental.vector.splice.v2i32(<2 x i32> %loaded, <2 x i32> %loaded, i32 -1)
  ret <2 x i32> %spliced
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.lifetime.end.p0i8(i64, i8*)
declare void @llvm.va_start(i8*)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
declare void @llvm.memset.p0i32.i64(i32*, i8, i64, i1)
declare i8* @llvm.ptrmask.p0i8.i32(i8*, i32)
declare i32 @llvm.flt.rounds()
declare i1 @llvm.coro.end(i8*, i1)
declare i32 @llvm.ctlz.i32(i32)
declare <2 x i32> @llvm.masked.gather.v2i32.v2p0i32(<2 x i32*>, i32, <2 x i1>, <2 x i32>)
declare <2 x i32> @llvm.experimental.vector.splice.v2i32(<2 x i32>, <2 x i32>, i32)
