; Intrinsics of LLVM 22 that older releases have under another name or signature, or not at all.
@counter = thread_local global i32 0

define void @frame(...) {
  %buffer = alloca [4 x i32], i32 2
  call void @llvm.lifetime.start.p0(ptr %buffer)
  call void @llvm.va_start.p0(ptr %buffer)
  %top = call ptr @llvm.stacksave.p0()
  %own = call ptr @llvm.threadlocal.address.p0(ptr @counter)
  store i32 1, ptr %own
  call void (...) @llvm.fake.use(ptr %top)
  call void @llvm.assume(i1 true) [ "separate_storage"(ptr %own, ptr %top) ]
  call void @llvm.lifetime.end.p0(ptr poison)
  ret void
}

define <4 x i32> @vectors(ptr %p, <4 x i1> %mask) {
  %loaded = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 16 %p, <4 x i1> %mask, <4 x i32> poison)
  %reversed = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %loaded)
  %spliced = call <4 x i32> @llvm.vector.splice.right.v4i32(<4 x i32> %loaded, <4 x i32> %reversed, i32 1)
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %spliced, ptr %p, <4 x i1> %mask)
  ret <4 x i32> %spliced
}

define i8 @order(i32 %a, i32 %b) {
  %order = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b)
  ret i8 %order
}

define float @numbers(float %x) {
  %tangent = call nnan float @llvm.tan.f32(float %x)
  %parts = call { float, i32 } @llvm.frexp.f32.i32(float %tangent)
  %fraction = extractvalue { float, i32 } %parts, 0
  %larger = call float @llvm.maximumnum.f32(float %fraction, float %x)
  ret float %larger
}

define i1 @is_finite(double %x) {
  %finite = call i1 @llvm.is.fpclass.f64(double %x, i32 504)
  ret i1 %finite
}

define i1 @coroutine(ptr %awaiter, ptr %handle, ptr %wrapper) {
  call void @llvm.coro.await.suspend.void(ptr %awaiter, ptr %handle, ptr %wrapper)
  call void @llvm.coro.end(ptr null, i1 true, token none)
  %in_ramp = call i1 @llvm.coro.is_in_ramp()
  ret i1 %in_ramp
}

define <4 x i32> @same_bits(<4 x i32> %sum, <16 x i8> %bytes) {
  %dot = call <4 x i32> @llvm.x86.avx512.vpdpbusd.128(<4 x i32> %sum, <16 x i8> %bytes, <16 x i8> %bytes)
  ret <4 x i32> %dot
}
