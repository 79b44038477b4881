; Each function, and each faulty global, breaks the rule [intrinsic-type] in LLVM 22, and no other.

define void @vector_reduce_add() {
  call float @llvm.experimental.vector.reduce.add.v4f32(<4 x float> undef)
  ret void
}

define void @bswap() {
  call i24 @llvm.bswap.i24(i24 1)
  ret void
}

define void @scmp() {
  call i1 @llvm.scmp.i1.i32(i32 1, i32 2)
  ret void
}

define void @ucmp() {
  call i8 @llvm.ucmp.i8.v2i32(<2 x i32> undef, <2 x i32> undef)
  ret void
}

define void @lround() {
  call i32 @llvm.lround.i32.v2f32(<2 x float> undef)
  ret void
}

define void @constrained_lrint() {
  call <2 x i32> @llvm.experimental.constrained.lrint.v2i32.v2f32(<2 x float> undef, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret void
}

define void @constrained_lround() {
  call <2 x i32> @llvm.experimental.constrained.lround.v2i32.v2f32(<2 x float> undef, metadata !"fpexcept.strict")
  ret void
}

define void @constrained_fptosi() {
  call i32 @llvm.experimental.constrained.fptosi.i32.v2f32(<2 x float> undef, metadata !"fpexcept.strict")
  ret void
}

define void @constrained_fpext() {
  call float @llvm.experimental.constrained.fpext.f32.f64(double 1.0, metadata !"fpexcept.strict")
  ret void
}

define void @constrained_fptrunc() {
  call double @llvm.experimental.constrained.fptrunc.f64.f64(double 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret void
}

define void @ptrmask() {
  call i32 @llvm.ptrmask.i32.i64(i32 1, i64 1)
  ret void
}

define void @ptrmask_2(ptr %p) {
  call ptr @llvm.ptrmask.p0.v2i64(ptr %p, <2 x i64> undef)
  ret void
}

define void @ptrmask_3(ptr %p) {
  call ptr @llvm.ptrmask.p0.i32(ptr %p, i32 1)
  ret void
}

define void @get_dynamic_area_offset() {
  call i16 @llvm.get.dynamic.area.offset.i16()
  ret void
}

define void @thread_pointer() {
  call ptr addrspace(1) @llvm.thread.pointer.p1()
  ret void
}

define void @vector_reduce_and() {
  call float @llvm.vector.reduce.and.v2f32(<2 x float> undef)
  ret void
}

define void @vector_reduce_fmax() {
  call i8 @llvm.vector.reduce.fmax.v2i8(<2 x i8> undef)
  ret void
}

define void @vector_reduce_fadd() {
  call i8 @llvm.vector.reduce.fadd.v2i8(i8 0, <2 x i8> undef)
  ret void
}

define void @vector_partial_reduce_add() {
  call <3 x i8> @llvm.experimental.vector.partial.reduce.add.v3i8.v4i8(<3 x i8> undef, <4 x i8> undef)
  ret void
}

define void @vector_partial_reduce_fadd() {
  call <3 x float> @llvm.vector.partial.reduce.fadd.v3f32.v4f32(<3 x float> undef, <4 x float> undef)
  ret void
}

define void @vector_insert() {
  call <4 x i8> @llvm.vector.insert.v4i8.v2i16(<4 x i8> undef, <2 x i16> undef, i64 0)
  ret void
}

define void @vector_extract() {
  call <2 x i16> @llvm.vector.extract.v2i16.v4i8(<4 x i8> undef, i64 0)
  ret void
}

define void @vector_match() {
  call <2 x i1> @llvm.experimental.vector.match.v2f32.v2f32(<2 x float> undef, <2 x float> undef, <2 x i1> undef)
  ret void
}

define void @vector_match_2() {
  call <2 x i1> @llvm.experimental.vector.match.v2i8.nxv2i8(<2 x i8> undef, <vscale x 2 x i8> undef, <2 x i1> undef)
  ret void
}

define void @vector_match_3() {
  call <2 x i1> @llvm.experimental.vector.match.v2i8.v2i16(<2 x i8> undef, <2 x i16> undef, <2 x i1> undef)
  ret void
}

define void @stepvector() {
  call <2 x i4> @llvm.experimental.stepvector.v2i4()
  ret void
}

define void @stepvector_2() {
  call <2 x float> @llvm.stepvector.v2f32()
  ret void
}

define void @get_active_lane_mask() {
  call <2 x i8> @llvm.get.active.lane.mask.v2i8.i32(i32 0, i32 1)
  ret void
}

define void @vp_trunc() {
  call <4 x i8> @llvm.vp.trunc.v4i8.v2i16(<2 x i16> undef, <4 x i1> undef, i32 1)
  ret void
}

define void @vp_trunc_2() {
  call <2 x i16> @llvm.vp.trunc.v2i16.v2i16(<2 x i16> undef, <2 x i1> undef, i32 1)
  ret void
}

define void @vp_zext() {
  call <2 x i8> @llvm.vp.zext.v2i8.v2i16(<2 x i16> undef, <2 x i1> undef, i32 1)
  ret void
}

define void @vp_fptosi() {
  call <2 x i8> @llvm.vp.fptosi.v2i8.v2i16(<2 x i16> undef, <2 x i1> undef, i32 1)
  ret void
}

define void @vp_sitofp() {
  call <2 x i8> @llvm.vp.sitofp.v2i8.v2i16(<2 x i16> undef, <2 x i1> undef, i32 1)
  ret void
}

define void @vp_ptrtoint() {
  call <2 x i8> @llvm.vp.ptrtoint.v2i8.v2i16(<2 x i16> undef, <2 x i1> undef, i32 1)
  ret void
}

define void @vp_inttoptr() {
  call <2 x i8> @llvm.vp.inttoptr.v2i8.v2i16(<2 x i16> undef, <2 x i1> undef, i32 1)
  ret void
}

define void @matrix_transpose() {
  call <4 x i8> @llvm.matrix.transpose.v4i8(<4 x i8> undef, i32 2, i32 3)
  ret void
}

define void @matrix_transpose_2() {
  call <4 x ptr> @llvm.matrix.transpose.v4p0(<4 x ptr> undef, i32 2, i32 2)
  ret void
}

define void @matrix_multiply() {
  call <4 x i8> @llvm.matrix.multiply.v4i8.v4i16.v4i8(<4 x i16> undef, <4 x i8> undef, i32 2, i32 2, i32 2)
  ret void
}

define void @matrix_multiply_2() {
  call <4 x i8> @llvm.matrix.multiply.v4i8.v6i8.v4i8(<6 x i8> undef, <4 x i8> undef, i32 2, i32 2, i32 2)
  ret void
}

define void @matrix_column_major_load(ptr %p) {
  call <4 x i8> @llvm.matrix.column.major.load.v4i8.i128(ptr %p, i128 2, i1 false, i32 2, i32 2)
  ret void
}

define void @matrix_column_major_store(ptr %p, i64 %l) {
  call void @llvm.matrix.column.major.store.v4i8.i64(<4 x i8> undef, ptr %p, i64 %l, i1 false, i32 2, i32 1)
  ret void
}

define void @amdgcn_s_prefetch_data() {
  call void @llvm.amdgcn.s.prefetch.data.p3(ptr addrspace(3) null, i32 1)
  ret void
}

define void @amdgcn_s_prefetch_data_2() {
  call void @llvm.amdgcn.s.prefetch.data.p6(ptr addrspace(6) null, i32 1)
  ret void
}

define void @amdgcn_s_prefetch_data_3() {
  call void @llvm.amdgcn.s.prefetch.data.p9(ptr addrspace(9) null, i32 1)
  ret void
}

define void @amdgcn_cooperative_atomic_load_32x4B() {
  call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B.p3(ptr addrspace(3) null, i32 0, metadata !{!""})
  ret void
}

define void @amdgcn_mfma_scale_16x16x128_f8f6f4() {
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v8i32(<4 x i32> undef, <8 x i32> undef, <4 x float> undef, i32 2, i32 0, i32 0, i32 0, i32 0, i32 0)
  ret void
}

define void @amdgcn_wmma_16x16x128_f8f6f4() {
  call <8 x float> @llvm.amdgcn.wmma.f32.16x16x128.f8f6f4.v8f32.v8i32.v16i32(i32 2, <8 x i32> undef, i32 0, <16 x i32> undef, i16 0, <8 x float> undef)
  ret void
}

define void @gc_relocate(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr %p)]
  call i8 @llvm.experimental.gc.relocate.i8(token %t, i32 0, i32 0)
  ret void
}

define void @gc_get_pointer_base(ptr %p) {
  call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p0(ptr %p)
  ret void
}

define void @patchpoint() {
  call anyregcc { i8, i8 } (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.sl_i8i8s(i64 0, i32 0, ptr null, i32 0)
  ret void
}

declare float @llvm.experimental.vector.reduce.add.v4f32(<4 x float>)
declare i24 @llvm.bswap.i24(i24)
declare i1 @llvm.scmp.i1.i32(i32, i32)
declare i8 @llvm.ucmp.i8.v2i32(<2 x i32>, <2 x i32>)
declare i32 @llvm.lround.i32.v2f32(<2 x float>)
declare <2 x i32> @llvm.experimental.constrained.lrint.v2i32.v2f32(<2 x float>, metadata, metadata)
declare <2 x i32> @llvm.experimental.constrained.lround.v2i32.v2f32(<2 x float>, metadata)
declare i32 @llvm.experimental.constrained.fptosi.i32.v2f32(<2 x float>, metadata)
declare float @llvm.experimental.constrained.fpext.f32.f64(double, metadata)
declare double @llvm.experimental.constrained.fptrunc.f64.f64(double, metadata, metadata)
declare i32 @llvm.ptrmask.i32.i64(i32, i64)
declare ptr @llvm.ptrmask.p0.v2i64(ptr, <2 x i64>)
declare ptr @llvm.ptrmask.p0.i32(ptr, i32)
declare i16 @llvm.get.dynamic.area.offset.i16()
declare ptr addrspace(1) @llvm.thread.pointer.p1()
declare float @llvm.vector.reduce.and.v2f32(<2 x float>)
declare i8 @llvm.vector.reduce.fmax.v2i8(<2 x i8>)
declare i8 @llvm.vector.reduce.fadd.v2i8(i8, <2 x i8>)
declare <3 x i8> @llvm.experimental.vector.partial.reduce.add.v3i8.v4i8(<3 x i8>, <4 x i8>)
declare <3 x float> @llvm.vector.partial.reduce.fadd.v3f32.v4f32(<3 x float>, <4 x float>)
declare <4 x i8> @llvm.vector.insert.v4i8.v2i16(<4 x i8>, <2 x i16>, i64)
declare <2 x i16> @llvm.vector.extract.v2i16.v4i8(<4 x i8>, i64)
declare <2 x i1> @llvm.experimental.vector.match.v2f32.v2f32(<2 x float>, <2 x float>, <2 x i1>)
declare <2 x i1> @llvm.experimental.vector.match.v2i8.nxv2i8(<2 x i8>, <vscale x 2 x i8>, <2 x i1>)
declare <2 x i1> @llvm.experimental.vector.match.v2i8.v2i16(<2 x i8>, <2 x i16>, <2 x i1>)
declare <2 x i4> @llvm.experimental.stepvector.v2i4()
declare <2 x float> @llvm.stepvector.v2f32()
declare <2 x i8> @llvm.get.active.lane.mask.v2i8.i32(i32, i32)
declare <4 x i8> @llvm.vp.trunc.v4i8.v2i16(<2 x i16>, <4 x i1>, i32)
declare <2 x i16> @llvm.vp.trunc.v2i16.v2i16(<2 x i16>, <2 x i1>, i32)
declare <2 x i8> @llvm.vp.zext.v2i8.v2i16(<2 x i16>, <2 x i1>, i32)
declare <2 x i8> @llvm.vp.fptosi.v2i8.v2i16(<2 x i16>, <2 x i1>, i32)
declare <2 x i8> @llvm.vp.sitofp.v2i8.v2i16(<2 x i16>, <2 x i1>, i32)
declare <2 x i8> @llvm.vp.ptrtoint.v2i8.v2i16(<2 x i16>, <2 x i1>, i32)
declare <2 x i8> @llvm.vp.inttoptr.v2i8.v2i16(<2 x i16>, <2 x i1>, i32)
declare <4 x i8> @llvm.matrix.transpose.v4i8(<4 x i8>, i32, i32)
declare <4 x ptr> @llvm.matrix.transpose.v4p0(<4 x ptr>, i32, i32)
declare <4 x i8> @llvm.matrix.multiply.v4i8.v4i16.v4i8(<4 x i16>, <4 x i8>, i32, i32, i32)
declare <4 x i8> @llvm.matrix.multiply.v4i8.v6i8.v4i8(<6 x i8>, <4 x i8>, i32, i32, i32)
declare <4 x i8> @llvm.matrix.column.major.load.v4i8.i128(ptr, i128, i1, i32, i32)
declare void @llvm.matrix.column.major.store.v4i8.i64(<4 x i8>, ptr, i64, i1, i32, i32)
declare void @llvm.amdgcn.s.prefetch.data.p3(ptr addrspace(3), i32)
declare void @llvm.amdgcn.s.prefetch.data.p6(ptr addrspace(6), i32)
declare void @llvm.amdgcn.s.prefetch.data.p9(ptr addrspace(9), i32)
declare i32 @llvm.amdgcn.cooperative.atomic.load.32x4B.p3(ptr addrspace(3), i32, metadata)
declare <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v8i32(<4 x i32>, <8 x i32>, <4 x float>, i32, i32, i32, i32, i32, i32)
declare <8 x float> @llvm.amdgcn.wmma.f32.16x16x128.f8f6f4.v8f32.v8i32.v16i32(i32, <8 x i32>, i32, <16 x i32>, i16, <8 x float>)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare i8 @llvm.experimental.gc.relocate.i8(token, i32, i32)
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p0(ptr)
declare { i8, i8 } @llvm.experimental.patchpoint.sl_i8i8s(i64, i32, ptr, i32, ...)
