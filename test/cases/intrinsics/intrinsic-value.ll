; Each function, and each faulty global, breaks the rule [intrinsic-value] in LLVM 22, and no other.

define void @prefetch(ptr %p) {
  call void @llvm.prefetch.p0(ptr %p, i32 2, i32 0, i32 0)
  ret void
}

define void @prefetch_2(ptr %p) {
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 4, i32 0)
  ret void
}

define void @prefetch_3(ptr %p) {
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 0, i32 2)
  ret void
}

define void @smul_fix() {
  call i8 @llvm.smul.fix.i8(i8 1, i8 2, i32 8)
  ret void
}

define void @udiv_fix() {
  call i8 @llvm.udiv.fix.i8(i8 1, i8 2, i32 9)
  ret void
}

define void @is_fpclass() {
  call i1 @llvm.is.fpclass.f32(float 1.0, i32 1024)
  ret void
}

define void @fptrunc_round() {
  call half @llvm.fptrunc.round.f16.f32(float 1.0, metadata !"round.dynamic")
  ret void
}

define void @constrained_fadd() {
  call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 1.0, metadata !"round.up", metadata !"fpexcept.strict")
  ret void
}

define void @constrained_floor() {
  call float @llvm.experimental.constrained.floor.f32(float 1.0, metadata !"fpexcept.lax")
  ret void
}

define void @constrained_fcmps() {
  call i1 @llvm.experimental.constrained.fcmps.f32(float 1.0, float 1.0, metadata !"eq", metadata !"fpexcept.strict")
  ret void
}

define void @memset_element_unordered_atomic(ptr %p) {
  call void @llvm.memset.element.unordered.atomic.p0.i32(ptr align 4 %p, i8 0, i32 12, i32 3)
  ret void
}

define void @invariant_start(ptr %p) {
  call ptr @llvm.invariant.start.p0(i64 -2, ptr %p)
  ret void
}

define void @noalias_scope_decl() {
  call void @llvm.experimental.noalias.scope.decl(metadata !{})
  ret void
}

define void @noalias_scope_decl_2() {
  call void @llvm.experimental.noalias.scope.decl(metadata !"scope")
  ret void
}

define void @reloc_none() {
  call void @llvm.reloc.none(metadata !{})
  ret void
}

define void @masked_load(ptr %p) {
  call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 3, <2 x i1> undef, <2 x i8> undef)
  ret void
}

define void @masked_load_2(ptr %p) {
  call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 0, <2 x i1> undef, <2 x i8> undef)
  ret void
}

define void @masked_store(ptr %p) {
  call void @llvm.masked.store.v2i8.p0(<2 x i8> undef, ptr %p, i32 3, <2 x i1> undef)
  ret void
}

define void @masked_gather() {
  call <2 x i8> @llvm.masked.gather.v2i8.v2p0(<2 x ptr> undef, i32 3, <2 x i1> undef, <2 x i8> undef)
  ret void
}

define void @masked_scatter() {
  call void @llvm.masked.scatter.v2i8.v2p0(<2 x i8> undef, <2 x ptr> undef, i32 3, <2 x i1> undef)
  ret void
}

define void @vector_splice() {
  call <2 x i8> @llvm.experimental.vector.splice.v2i8(<2 x i8> undef, <2 x i8> undef, i32 2)
  ret void
}

define void @vector_splice_2() {
  call <2 x i8> @llvm.vector.splice.v2i8(<2 x i8> undef, <2 x i8> undef, i32 -3)
  ret void
}

define void @vector_splice_3() vscale_range(2,2) {
  call <2 x i8> @llvm.experimental.vector.splice.v2i8(<2 x i8> undef, <2 x i8> undef, i32 3)
  ret void
}

define void @vector_splice_left() {
  call <2 x i8> @llvm.vector.splice.left.v2i8(<2 x i8> undef, <2 x i8> undef, i32 2)
  ret void
}

define void @vector_splice_left_2() {
  call <2 x i8> @llvm.vector.splice.left.v2i8(<2 x i8> undef, <2 x i8> undef, i32 3)
  ret void
}

define void @vector_splice_right() {
  call <2 x i8> @llvm.vector.splice.right.v2i8(<2 x i8> undef, <2 x i8> undef, i32 3)
  ret void
}

define void @vp_splice() {
  call <2 x i8> @llvm.experimental.vp.splice.v2i8(<2 x i8> undef, <2 x i8> undef, i32 2, <2 x i1> undef, i32 1, i32 1)
  ret void
}

define void @vector_insert() {
  call <4 x i8> @llvm.experimental.vector.insert.v4i8.v2i8(<4 x i8> undef, <2 x i8> undef, i64 1)
  ret void
}

define void @vector_insert_2() {
  call <4 x i8> @llvm.vector.insert.v4i8.v2i8(<4 x i8> undef, <2 x i8> undef, i64 4)
  ret void
}

define void @vector_extract() {
  call <2 x i8> @llvm.experimental.vector.extract.v2i8.v3i8(<3 x i8> undef, i64 2)
  ret void
}

define void @get_vector_length() {
  call i32 @llvm.experimental.get.vector.length.i32(i32 1, i32 0, i1 true)
  ret void
}

define void @vp_icmp() {
  call <2 x i1> @llvm.vp.icmp.v2i8(<2 x i8> undef, <2 x i8> undef, metadata !"oeq", <2 x i1> undef, i32 1)
  ret void
}

define void @vp_fcmp() {
  call <2 x i1> @llvm.vp.fcmp.v2f32(<2 x float> undef, <2 x float> undef, metadata !"eq", <2 x i1> undef, i32 1)
  ret void
}

define void @vp_is_fpclass() {
  call <2 x i1> @llvm.vp.is.fpclass.v2f32(<2 x float> undef, i32 -1, <2 x i1> undef, i32 1)
  ret void
}

define void @matrix_column_major_load(ptr %p) {
  call <4 x i8> @llvm.matrix.column.major.load.v4i8.i64(ptr %p, i64 1, i1 false, i32 2, i32 2)
  ret void
}

define void @aarch64_prefetch(ptr %p) {
  call void @llvm.aarch64.prefetch(ptr %p, i32 0, i32 4, i32 0, i32 0)
  ret void
}

define void @aarch64_prefetch_2(ptr %p) {
  call void @llvm.aarch64.prefetch(ptr %p, i32 0, i32 0, i32 0, i32 2)
  ret void
}

define void @aarch64_range_prefetch(ptr %p) {
  call void @llvm.aarch64.range.prefetch(ptr %p, i32 0, i32 2, i64 0)
  ret void
}

define void @nvvm_setmaxnreg_inc_sync_aligned_u32() {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 25)
  ret void
}

define void @nvvm_setmaxnreg_dec_sync_aligned_u32() {
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 16)
  ret void
}

define void @nvvm_fence_proxy_tensormap_generic_acquire_gpu(ptr %p) {
  call void @llvm.nvvm.fence.proxy.tensormap_generic.acquire.gpu(ptr %p, i32 64)
  ret void
}

define void @amdgcn_cooperative_atomic_load_32x4B(ptr %p) {
  call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B.p0(ptr %p, i32 0, metadata !{})
  ret void
}

define void @amdgcn_mfma_scale_16x16x128_f8f6f4() {
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v8i32(<4 x i32> undef, <8 x i32> undef, <4 x float> undef, i32 4, i32 5, i32 0, i32 0, i32 0, i32 0)
  ret void
}

define void @statepoint(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 4, i32 0, i32 0)
  ret void
}

define void @gc_statepoint(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 -1, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0)
  ret void
}

declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
declare i8 @llvm.smul.fix.i8(i8, i8, i32)
declare i8 @llvm.udiv.fix.i8(i8, i8, i32)
declare i1 @llvm.is.fpclass.f32(float, i32)
declare half @llvm.fptrunc.round.f16.f32(float, metadata)
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
declare float @llvm.experimental.constrained.floor.f32(float, metadata)
declare i1 @llvm.experimental.constrained.fcmps.f32(float, float, metadata, metadata)
declare void @llvm.memset.element.unordered.atomic.p0.i32(ptr, i8, i32, i32)
declare ptr @llvm.invariant.start.p0(i64, ptr)
declare void @llvm.experimental.noalias.scope.decl(metadata)
declare void @llvm.reloc.none(metadata)
declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr, i32, <2 x i1>, <2 x i8>)
declare void @llvm.masked.store.v2i8.p0(<2 x i8>, ptr, i32, <2 x i1>)
declare <2 x i8> @llvm.masked.gather.v2i8.v2p0(<2 x ptr>, i32, <2 x i1>, <2 x i8>)
declare void @llvm.masked.scatter.v2i8.v2p0(<2 x i8>, <2 x ptr>, i32, <2 x i1>)
declare <2 x i8> @llvm.experimental.vector.splice.v2i8(<2 x i8>, <2 x i8>, i32)
declare <2 x i8> @llvm.vector.splice.v2i8(<2 x i8>, <2 x i8>, i32)
declare <2 x i8> @llvm.vector.splice.left.v2i8(<2 x i8>, <2 x i8>, i32)
declare <2 x i8> @llvm.vector.splice.right.v2i8(<2 x i8>, <2 x i8>, i32)
declare <2 x i8> @llvm.experimental.vp.splice.v2i8(<2 x i8>, <2 x i8>, i32, <2 x i1>, i32, i32)
declare <4 x i8> @llvm.experimental.vector.insert.v4i8.v2i8(<4 x i8>, <2 x i8>, i64)
declare <4 x i8> @llvm.vector.insert.v4i8.v2i8(<4 x i8>, <2 x i8>, i64)
declare <2 x i8> @llvm.experimental.vector.extract.v2i8.v3i8(<3 x i8>, i64)
declare i32 @llvm.experimental.get.vector.length.i32(i32, i32, i1)
declare <2 x i1> @llvm.vp.icmp.v2i8(<2 x i8>, <2 x i8>, metadata, <2 x i1>, i32)
declare <2 x i1> @llvm.vp.fcmp.v2f32(<2 x float>, <2 x float>, metadata, <2 x i1>, i32)
declare <2 x i1> @llvm.vp.is.fpclass.v2f32(<2 x float>, i32, <2 x i1>, i32)
declare <4 x i8> @llvm.matrix.column.major.load.v4i8.i64(ptr, i64, i1, i32, i32)
declare void @llvm.aarch64.prefetch(ptr, i32, i32, i32, i32)
declare void @llvm.aarch64.range.prefetch(ptr, i32, i32, i64)
declare void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32)
declare void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32)
declare void @llvm.nvvm.fence.proxy.tensormap_generic.acquire.gpu(ptr, i32)
declare i32 @llvm.amdgcn.cooperative.atomic.load.32x4B.p0(ptr, i32, metadata)
declare <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v8i32(<4 x i32>, <8 x i32>, <4 x float>, i32, i32, i32, i32, i32, i32)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
