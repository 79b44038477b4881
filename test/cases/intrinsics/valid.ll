; Calls that LLVM 22 takes, many of them by upgrading an older form.

define void @sadd_with_overflow() {
  call %pair @llvm.sadd.with.overflow.i32(i32 1, i32 2)
  ret void
}

define void @ctlz() {
  call i32 @llvm.ctlz.i32(i32 1)
  ret void
}

define void @memcpy(ptr %p) {
  call void @llvm.memcpy.p0.p0.i32(ptr %p, ptr %p, i32 1, i32 1, i1 false)
  ret void
}

define void @memset(ptr %p) {
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 1, i32 1, i1 false)
  ret void
}

define void @objectsize(ptr %p) {
  call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false)
  ret void
}

define void @var_annotation(ptr %p) {
  call void @llvm.var.annotation(ptr %p, ptr %p, ptr %p, i32 1)
  ret void
}

define void @ptr_annotation(ptr %p) {
  call ptr @llvm.ptr.annotation.p0(ptr %p, ptr %p, ptr %p, i32 1)
  ret void
}

define void @vector_reduce_add() {
  call i32 @llvm.experimental.vector.reduce.add.v4i32(<4 x i32> undef)
  ret void
}

define void @vector_reduce_v2_fadd() {
  call float @llvm.experimental.vector.reduce.v2.fadd.f32.v4f32(float 0.0, <4 x float> undef)
  ret void
}

define void @coro_end(ptr %p) {
  call i1 @llvm.coro.end(ptr %p, i1 false)
  ret void
}

define void @x86_rdtscp(ptr %p) {
  call i64 @llvm.x86.rdtscp(ptr %p)
  ret void
}

define void @x86_sse41_ptestc() {
  call i32 @llvm.x86.sse41.ptestc(<4 x float> undef, <4 x float> undef)
  ret void
}

define void @x86_sse41_dpps() {
  call <4 x float> @llvm.x86.sse41.dpps(<4 x float> undef, <4 x float> undef, i32 1)
  ret void
}

define void @x86_sse41_mpsadbw() {
  call <8 x i16> @llvm.x86.sse41.mpsadbw(<16 x i8> undef, <16 x i8> undef, i32 1)
  ret void
}

define void @x86_avx512_mask_cmp_ps_512() {
  call i16 @llvm.x86.avx512.mask.cmp.ps.512(<16 x float> undef, <16 x float> undef, i32 1, i16 -1, i32 4)
  ret void
}

define void @x86_xop_vfrcz_ss() {
  call <4 x float> @llvm.x86.xop.vfrcz.ss(<4 x float> undef, <4 x float> undef)
  ret void
}

define void @x86_xop_vpermil2ps() {
  call <4 x float> @llvm.x86.xop.vpermil2ps(<4 x float> undef, <4 x float> undef, <4 x float> undef, i8 1)
  ret void
}

define void @x86_avx512_vpdpbusd_128() {
  call <4 x i32> @llvm.x86.avx512.vpdpbusd.128(<4 x i32> undef, <4 x i32> undef, <4 x i32> undef)
  ret void
}

define void @x86_avx512bf16_cvtneps2bf16_256() {
  call <8 x i16> @llvm.x86.avx512bf16.cvtneps2bf16.256(<8 x float> undef)
  ret void
}

define void @arm_mve_vctp64() {
  call <4 x i1> @llvm.arm.mve.vctp64(i32 1)
  ret void
}

define void @nvvm_fmax_bf16() {
  call i16 @llvm.nvvm.fmax.bf16(i16 1, i16 2)
  ret void
}

define void @riscv_aes32dsi() {
  call i32 @llvm.riscv.aes32dsi(i32 1, i32 2, i8 0)
  ret void
}

define void @riscv_sm4ed() {
  call i64 @llvm.riscv.sm4ed.i64(i64 1, i64 2, i8 0)
  ret void
}

define void @nvvm_mapa_shared_cluster() {
  call ptr addrspace(3) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) null, i32 0)
  ret void
}

define void @lifetime_end() {
  %a = alloca i8
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}

define void @lifetime_start() {
  call void @llvm.lifetime.start.p0(ptr poison)
  ret void
}

define void @donothing() personality ptr null {
  invoke void @llvm.donothing() to label %n unwind label %u
u:
  landingpad i8 cleanup
  unreachable
n:
  ret void
}

define void @wasm_throw(ptr %p) personality ptr null {
  invoke void @llvm.wasm.throw(i32 0, ptr %p) to label %n unwind label %u
u:
  landingpad i8 cleanup
  unreachable
n:
  ret void
}

define void @coro_await_suspend_void(ptr %p) personality ptr null {
  invoke void @llvm.coro.await.suspend.void(ptr %p, ptr %p, ptr %p) to label %n unwind label %u
u:
  landingpad i8 cleanup
  unreachable
n:
  ret void
}

define void @seh_try_end() personality ptr null {
  invoke void @llvm.seh.try.end() to label %n unwind label %u
u:
  landingpad i8 cleanup
  unreachable
n:
  ret void
}

define void @amdgcn_kill(i1 %c) {
  callbr void @llvm.amdgcn.kill(i1 %c) to label %n [label %u]
u:
  unreachable
n:
  ret void
}

define void @memcpy_inline(ptr %p, i32 %i) {
  call void @llvm.memcpy.inline.p0.p0.i32(ptr %p, ptr %p, i32 %i, i1 false)
  ret void
}

define void @umul_fix_sat() {
  call i8 @llvm.umul.fix.sat.i8(i8 1, i8 2, i32 8)
  ret void
}

define void @lrint() {
  call <2 x i32> @llvm.lrint.v2i32.v2f32(<2 x float> undef)
  ret void
}

define void @lround() {
  call <2 x i32> @llvm.lround.v2i32.v2f32(<2 x float> undef)
  ret void
}

define void @fptrunc_round() {
  call half @llvm.fptrunc.round.f16.f32(float 1.0, metadata !"round.upward")
  ret void
}

define void @constrained_floor() {
  call float @llvm.experimental.constrained.floor.f32(float 1.0, metadata !"fpexcept.strict")
  ret void
}

define void @threadlocal_address() {
  call ptr @llvm.threadlocal.address.p0(ptr @threadlocal_address_alias)
  ret void
}

define void @assume() {
  call void @llvm.assume(i1 true) ["ignore"(i32 1)]
  ret void
}

define void @assume_2(ptr %p, i32 %i) {
  call void @llvm.assume(i1 true) ["align"(ptr %p, i32 %i, i32 %i)]
  ret void
}

define void @assume_3(ptr %p, i32 %i) {
  call void @llvm.assume(i1 true) ["dereferenceable"(ptr %p, i32 %i)]
  ret void
}

define void @assume_4(ptr %p) {
  call void @llvm.assume(i1 true) ["separate_storage"(ptr %p, ptr %p)]
  ret void
}

define void @masked_load(ptr %p) {
  call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 1, <2 x i1> undef, <2 x i8> undef)
  ret void
}

define void @masked_gather() {
  call <2 x i8> @llvm.masked.gather.v2i8.v2p0(<2 x ptr> undef, i32 0, <2 x i1> undef, <2 x i8> undef)
  ret void
}

define void @vector_reduce_fmaximum() {
  call i8 @llvm.vector.reduce.fmaximum.v2i8(<2 x i8> undef)
  ret void
}

define void @vector_splice() vscale_range(2,2) {
  call <vscale x 2 x i8> @llvm.experimental.vector.splice.nxv2i8(<vscale x 2 x i8> undef, <vscale x 2 x i8> undef, i32 3)
  ret void
}

define void @vector_splice_right() {
  call <2 x i8> @llvm.vector.splice.right.v2i8(<2 x i8> undef, <2 x i8> undef, i32 2)
  ret void
}

define void @vector_splice_right_2() {
  call <2 x i8> @llvm.vector.splice.right.v2i8(<2 x i8> undef, <2 x i8> undef, i32 0)
  ret void
}

define void @vp_splice() vscale_range(2,2) {
  call <2 x i8> @llvm.experimental.vp.splice.v2i8(<2 x i8> undef, <2 x i8> undef, i32 2, <2 x i1> undef, i32 1, i32 1)
  ret void
}

define void @vector_insert() {
  call <vscale x 4 x i8> @llvm.vector.insert.nxv4i8.v2i8(<vscale x 4 x i8> undef, <2 x i8> undef, i64 4)
  ret void
}

define void @vector_insert_2() {
  call <4 x i8> @llvm.vector.insert.v4i8.nxv2i8(<4 x i8> undef, <vscale x 2 x i8> undef, i64 4)
  ret void
}

define void @vector_extract() {
  call <vscale x 2 x i8> @llvm.vector.extract.nxv2i8.v4i8(<4 x i8> undef, i64 0)
  ret void
}

define void @loop_dependence_war_mask(ptr %p) {
  call <2 x i8> @llvm.loop.dependence.war.mask.v2i8(ptr %p, ptr %p, i64 1)
  ret void
}

define void @cttz_elts() {
  call i1 @llvm.experimental.cttz.elts.i1.v2f32(<2 x float> undef, i1 true)
  ret void
}

define void @vp_lrint() {
  call <2 x i8> @llvm.vp.lrint.v2i8.v2i16(<2 x i16> undef, <2 x i1> undef, i32 1)
  ret void
}

define amdgpu_vs void @amdgcn_cs_chain(ptr %p) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %p, i32 1, i32 inreg 1, i32 1, i32 0)
  unreachable
n:
  ret void
}

define amdgpu_cs void @amdgcn_cs_chain_2(ptr %p) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %p, i32 1, i32 inreg 1, i32 1, i32 2)
  unreachable
n:
  ret void
}

define void @amdgcn_s_prefetch_data() {
  call void @llvm.amdgcn.s.prefetch.data.p10(ptr addrspace(10) null, i32 1)
  ret void
}

define void @amdgcn_call_whole_wave() {
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave.isVoid.p0(ptr @amdgcn_call_whole_wave_callee, i32 1)
  ret void
}

define void @amdgcn_mfma_scale_16x16x128_f8f6f4() {
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v6i32(<4 x i32> undef, <6 x i32> undef, <4 x float> undef, i32 4, i32 3, i32 0, i32 0, i32 0, i32 0)
  ret void
}

define void @amdgcn_wmma_16x16x128_f8f6f4() {
  call <8 x float> @llvm.amdgcn.wmma.f32.16x16x128.f8f6f4.v8f32.v12i32.v16i32(i32 2, <12 x i32> undef, i32 0, <16 x i32> undef, i16 0, <8 x float> undef)
  ret void
}

define void @statepoint(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0)
  ret void
}

define void @statepoint_2(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) inaccessiblememonly
  ret void
}

define void @gc_result() gc "statepoint-example" {
  call i8 @llvm.experimental.gc.result.i8(token undef)
  ret void
}

define void @gc_result_2() gc "statepoint-example" {
  call i8 @llvm.experimental.gc.result.i8(token poison)
  ret void
}

define void @gc_relocate() gc "statepoint-example" {
  call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token undef, i32 0, i32 0)
  ret void
}

define void @gc_relocate_2() gc "statepoint-example" {
  call ptr @llvm.experimental.gc.relocate.p0(token undef, i32 0, i32 0)
  ret void
}

define void @gc_relocate_3(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr addrspace(1) null)]
  call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  ret void
}

define void @gc_relocate_4(ptr %p) gc "statepoint-example" personality ptr null {
  %t = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr addrspace(1) null)] to label %n unwind label %u
u:
  %pad = landingpad token cleanup
  call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %pad, i32 0, i32 0)
  unreachable
n:
  ret void
}

define void @coro_id() {
  call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @coro_id_global)
  ret void
}

define void @localrecover(ptr %p) {
  %a = alloca i8
  call void (...) @llvm.localescape(ptr %a, ptr null)
  call ptr @llvm.localrecover(ptr @localrecover, ptr %p, i32 1)
  ret void
}

define void @call_preallocated_setup(ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  call void @takes(ptr preallocated(i8) %p) ["preallocated"(token %t)]
  ret void
}

define void @callbr_landingpad() {
  %r = callbr i32 asm "", "=r,!i"() to label %n [label %u]
u:
  call i32 @llvm.callbr.landingpad.i32(i32 %r)
  unreachable
n:
  ret void
}

define void @objc_release(ptr %p) personality ptr @__CxxFrameHandler3 {
  invoke void @llvm.donothing() to label %n unwind label %u
u:
  %pad = cleanuppad within none []
  call void @llvm.objc.release(ptr %p) ["funclet"(token %pad)]
  cleanupret from %pad unwind to caller
n:
  call void @llvm.objc.release(ptr %p)
  ret void
}

%pair = type { i32, i1 }
declare %pair @llvm.sadd.with.overflow.i32(i32, i32)
declare i32 @llvm.ctlz.i32(i32)
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i32, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i32, i1)
declare i64 @llvm.objectsize.i64.p0(ptr, i1)
declare void @llvm.var.annotation(ptr, ptr, ptr, i32)
declare ptr @llvm.ptr.annotation.p0(ptr, ptr, ptr, i32)
declare i32 @llvm.experimental.vector.reduce.add.v4i32(<4 x i32>)
declare float @llvm.experimental.vector.reduce.v2.fadd.f32.v4f32(float, <4 x float>)
declare i1 @llvm.coro.end(ptr, i1)
declare i64 @llvm.x86.rdtscp(ptr)
declare i32 @llvm.x86.sse41.ptestc(<4 x float>, <4 x float>)
declare <4 x float> @llvm.x86.sse41.dpps(<4 x float>, <4 x float>, i32)
declare <8 x i16> @llvm.x86.sse41.mpsadbw(<16 x i8>, <16 x i8>, i32)
declare i16 @llvm.x86.avx512.mask.cmp.ps.512(<16 x float>, <16 x float>, i32, i16, i32)
declare <4 x float> @llvm.x86.xop.vfrcz.ss(<4 x float>, <4 x float>)
declare <4 x float> @llvm.x86.xop.vpermil2ps(<4 x float>, <4 x float>, <4 x float>, i8)
declare <4 x i32> @llvm.x86.avx512.vpdpbusd.128(<4 x i32>, <4 x i32>, <4 x i32>)
declare <8 x i16> @llvm.x86.avx512bf16.cvtneps2bf16.256(<8 x float>)
declare <4 x i1> @llvm.arm.mve.vctp64(i32)
declare i16 @llvm.nvvm.fmax.bf16(i16, i16)
declare i32 @llvm.riscv.aes32dsi(i32, i32, i8)
declare i64 @llvm.riscv.sm4ed.i64(i64, i64, i8)
declare ptr addrspace(3) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3), i32)
declare void @llvm.lifetime.end.p0(ptr)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.donothing()
declare void @llvm.wasm.throw(i32, ptr)
declare void @llvm.coro.await.suspend.void(ptr, ptr, ptr)
declare void @llvm.seh.try.end()
declare void @llvm.amdgcn.kill(i1)
declare void @llvm.memcpy.inline.p0.p0.i32(ptr, ptr, i32, i1)
declare i8 @llvm.umul.fix.sat.i8(i8, i8, i32)
declare <2 x i32> @llvm.lrint.v2i32.v2f32(<2 x float>)
declare <2 x i32> @llvm.lround.v2i32.v2f32(<2 x float>)
declare half @llvm.fptrunc.round.f16.f32(float, metadata)
declare float @llvm.experimental.constrained.floor.f32(float, metadata)
@threadlocal_address_global = thread_local global i8 0
@threadlocal_address_alias = thread_local alias i8, ptr @threadlocal_address_global
declare ptr @llvm.threadlocal.address.p0(ptr)
declare void @llvm.assume(i1)
declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr, i32, <2 x i1>, <2 x i8>)
declare <2 x i8> @llvm.masked.gather.v2i8.v2p0(<2 x ptr>, i32, <2 x i1>, <2 x i8>)
declare i8 @llvm.vector.reduce.fmaximum.v2i8(<2 x i8>)
declare <vscale x 2 x i8> @llvm.experimental.vector.splice.nxv2i8(<vscale x 2 x i8>, <vscale x 2 x i8>, i32)
declare <2 x i8> @llvm.vector.splice.right.v2i8(<2 x i8>, <2 x i8>, i32)
declare <2 x i8> @llvm.experimental.vp.splice.v2i8(<2 x i8>, <2 x i8>, i32, <2 x i1>, i32, i32)
declare <vscale x 4 x i8> @llvm.vector.insert.nxv4i8.v2i8(<vscale x 4 x i8>, <2 x i8>, i64)
declare <4 x i8> @llvm.vector.insert.v4i8.nxv2i8(<4 x i8>, <vscale x 2 x i8>, i64)
declare <vscale x 2 x i8> @llvm.vector.extract.nxv2i8.v4i8(<4 x i8>, i64)
declare <2 x i8> @llvm.loop.dependence.war.mask.v2i8(ptr, ptr, i64)
declare i1 @llvm.experimental.cttz.elts.i1.v2f32(<2 x float>, i1)
declare <2 x i8> @llvm.vp.lrint.v2i8.v2i16(<2 x i16>, <2 x i1>, i32)
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
declare void @llvm.amdgcn.s.prefetch.data.p10(ptr addrspace(10), i32)
declare amdgpu_gfx_whole_wave void @amdgcn_call_whole_wave_callee(i1, i32)
declare void @llvm.amdgcn.call.whole.wave.isVoid.p0(ptr, ...)
declare <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4.v4i32.v6i32(<4 x i32>, <6 x i32>, <4 x float>, i32, i32, i32, i32, i32, i32)
declare <8 x float> @llvm.amdgcn.wmma.f32.16x16x128.f8f6f4.v8f32.v12i32.v16i32(i32, <12 x i32>, i32, <16 x i32>, i16, <8 x float>)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare i8 @llvm.experimental.gc.result.i8(token)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)
declare ptr @llvm.experimental.gc.relocate.p0(token, i32, i32)
@coro_id_global = constant [1 x ptr] [ptr @coro_id_global]
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare void @llvm.localescape(...)
declare ptr @llvm.localrecover(ptr, ptr, i32)
declare void @takes(ptr preallocated(i8))
declare token @llvm.call.preallocated.setup(i32)
declare i32 @llvm.callbr.landingpad.i32(i32)
declare i32 @__CxxFrameHandler3(...)
declare void @llvm.objc.release(ptr)
