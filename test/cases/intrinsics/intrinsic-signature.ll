; Each function, and each faulty global, breaks the rule [intrinsic-signature] in LLVM 22, and no other.

define void @umax() {
  call i32 @llvm.umax.i32(i32 1, i8 2)
  ret void
}

define void @umax_2() {
  call float @llvm.umax.f32(float 1.0, float 2.0)
  ret void
}

define void @ctpop() {
  call i32 @llvm.ctpop.i32(i32 1, i32 2)
  ret void
}

define void @trap() {
  call i8 @llvm.trap()
  ret void
}

define void @sadd_with_overflow() {
  call { i32, i8 } @llvm.sadd.with.overflow.i32(i32 1, i32 2)
  ret void
}

define void @x86_sse2_pmadd_wd() {
  call <4 x i32> @llvm.x86.sse2.pmadd.wd(<8 x i16> undef, <4 x i32> undef)
  ret void
}

define void @stackmap() {
  call void @llvm.experimental.stackmap(i64 1, i32 0)
  ret void
}

define void @donothing() {
  call void (i32) @llvm.donothing(i32 1)
  ret void
}

define void @prefetch(ptr %p) {
  call void @llvm.prefetch(ptr %p, i32 0, i32 0)
  ret void
}

define void @coro_end(ptr %p) {
  call i1 @llvm.coro.end(ptr %p, i1 false, token none)
  ret void
}

define void @masked_scatter() {
  call void @llvm.masked.scatter.v2i8.v4p0(<2 x i8> undef, <4 x ptr> undef, i32 1, <2 x i1> undef)
  ret void
}

declare i32 @llvm.umax.i32(i32, i8)
declare float @llvm.umax.f32(float, float)
declare i32 @llvm.ctpop.i32(i32, i32)
declare i8 @llvm.trap()
declare { i32, i8 } @llvm.sadd.with.overflow.i32(i32, i32)
declare <4 x i32> @llvm.x86.sse2.pmadd.wd(<8 x i16>, <4 x i32>)
declare void @llvm.experimental.stackmap(i64, i32)
declare void @llvm.donothing()
declare void @llvm.prefetch(ptr, i32, i32)
declare i1 @llvm.coro.end(ptr, i1, token)
declare void @llvm.masked.scatter.v2i8.v4p0(<2 x i8>, <4 x ptr>, i32, <2 x i1>)
declare i16 @llvm.experimental.deoptimize.i16(...)
declare cc 40 i32 @llvm.experimental.deoptimize.i32(...)
