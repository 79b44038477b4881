; Each function, and each faulty global, breaks the rule [intrinsic-operand] in LLVM 22, and no other.

define void @lifetime_end(ptr %p) {
  call void @llvm.lifetime.end(ptr %p)
  ret void
}

define void @lifetime_start(ptr %p) {
  call void @llvm.lifetime.start.p0(ptr %p)
  ret void
}

define void @memset_element_unordered_atomic(ptr %p) {
  call void @llvm.memset.element.unordered.atomic.p0.i32(ptr %p, i8 0, i32 12, i32 1)
  ret void
}

define void @memcpy_element_unordered_atomic(ptr %p) {
  call void @llvm.memcpy.element.unordered.atomic.p0.p0.i32(ptr align 4 %p, ptr align 2 %p, i32 12, i32 4)
  ret void
}

define void @preserve_array_access_index(ptr %p) {
  call ptr @llvm.preserve.array.access.index.p0.p0(ptr %p, i32 0, i32 0)
  ret void
}

define void @threadlocal_address(ptr %p) {
  call ptr @llvm.threadlocal.address.p0(ptr %p)
  ret void
}

define void @threadlocal_address_2() {
  call ptr @llvm.threadlocal.address.p0(ptr @threadlocal_address_2_global)
  ret void
}

define void @x86_tilestored64_internal(ptr %p) {
  call void @llvm.x86.tilestored64.internal(i16 1, i16 1, ptr %p, i64 1, x86_amx undef)
  ret void
}

define void @aarch64_ldxr(ptr %p) {
  call i64 @llvm.aarch64.ldxr.p0(ptr %p)
  ret void
}

define void @arm_strex(ptr %p) {
  call i32 @llvm.arm.strex.p0(i32 1, ptr %p)
  ret void
}

define amdgpu_cs void @amdgcn_cs_chain(ptr %p) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %p, i32 1, i32 1, i32 1, i32 0)
  unreachable
n:
  ret void
}

define amdgpu_cs void @amdgcn_cs_chain_2(ptr %p) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %p, i32 1, i32 inreg 1, i32 inreg 1, i32 0)
  unreachable
n:
  ret void
}

define void @amdgcn_init_exec_from_input(i32 %i) {
  call void @llvm.amdgcn.init.exec.from.input(i32 %i, i32 0)
  ret void
}

define amdgpu_cs_chain void @amdgcn_set_inactive_chain_arg() {
  call i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32 1, i32 2)
  ret void
}

define void @amdgcn_call_whole_wave(ptr %p) {
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave.isVoid.p0(ptr %p)
  ret void
}

define void @amdgcn_call_whole_wave_2() {
  call void (ptr, ...) @llvm.amdgcn.call.whole.wave.isVoid.p0(ptr @amdgcn_call_whole_wave_2_callee, i8 1)
  ret void
}

define void @gcroot(ptr %p) gc "ocaml" {
  call void @llvm.gcroot(ptr %p, ptr null)
  ret void
}

define void @gcroot_2(ptr %p) gc "ocaml" {
  %a = alloca ptr
  call void @llvm.gcroot(ptr %a, ptr %p)
  ret void
}

define void @gcroot_3() gc "ocaml" {
  %a = alloca i8
  call void @llvm.gcroot(ptr %a, ptr null)
  ret void
}

define void @gc_statepoint(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr %p, i32 0, i32 0, i32 0, i32 0)
  ret void
}

define void @guard(i1 %c) {
  call void (i1, ...) @llvm.experimental.guard(i1 %c)
  ret void
}

define void @deoptimize() {
  call void (...) @llvm.experimental.deoptimize.isVoid()
  ret void
}

define void @stackprotector(ptr %p) {
  call void @llvm.stackprotector(ptr %p, ptr %p)
  ret void
}

define void @init_trampoline(ptr %p) {
  call void @llvm.init.trampoline(ptr %p, ptr %p, ptr %p)
  ret void
}

define void @coro_id(ptr %p) {
  call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr %p)
  ret void
}

define void @coro_id_2() {
  call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @coro_id_2_global)
  ret void
}

define void @eh_exceptioncode() {
  call i32 @llvm.eh.exceptioncode(token none)
  ret void
}

define void @callbr_landingpad(i32 %i) {
  call i32 @llvm.callbr.landingpad.i32(i32 %i)
  ret void
}

declare void @llvm.lifetime.end(ptr)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.memset.element.unordered.atomic.p0.i32(ptr, i8, i32, i32)
declare void @llvm.memcpy.element.unordered.atomic.p0.p0.i32(ptr, ptr, i32, i32)
declare ptr @llvm.preserve.array.access.index.p0.p0(ptr, i32, i32)
declare ptr @llvm.threadlocal.address.p0(ptr)
@threadlocal_address_2_global = global i8 0
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)
declare i64 @llvm.aarch64.ldxr.p0(ptr)
declare i32 @llvm.arm.strex.p0(i32, ptr)
declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
declare i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32, i32)
declare void @llvm.amdgcn.call.whole.wave.isVoid.p0(ptr, ...)
declare amdgpu_gfx_whole_wave void @amdgcn_call_whole_wave_2_callee(i1, i32)
declare void @llvm.gcroot(ptr, ptr)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare void @llvm.experimental.guard(i1, ...)
declare void @llvm.experimental.deoptimize.isVoid(...)
declare void @llvm.stackprotector(ptr, ptr)
declare void @llvm.init.trampoline(ptr, ptr, ptr)
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
@coro_id_2_global = constant i8 1
declare i32 @llvm.eh.exceptioncode(token)
declare i32 @llvm.callbr.landingpad.i32(i32)
