; Each function, and each faulty global, breaks the rule [intrinsic-context] in LLVM 22, and no other.

define void @amdgcn_cs_chain(ptr %p) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %p, i32 1, i32 inreg 1, i32 1, i32 0)
  unreachable
n:
  ret void
}

define amdgpu_ps void @amdgcn_cs_chain_2(ptr %p) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %p, i32 1, i32 inreg 1, i32 1, i32 0)
  unreachable
n:
  ret void
}

define amdgpu_cs void @amdgcn_cs_chain_3(ptr %p) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %p, i32 1, i32 inreg 1, i32 1, i32 0)
  ret void
}

define void @amdgcn_set_inactive_chain_arg(i32 %i) {
  call i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32 1, i32 %i)
  ret void
}

define void @gcroot() {
  %a = alloca ptr
  call void @llvm.gcroot(ptr %a, ptr null)
  ret void
}

define void @gcread(ptr %p) {
  call ptr @llvm.gcread(ptr %p, ptr %p)
  ret void
}

define void @statepoint(ptr %p) {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0)
  ret void
}

define void @gc_result() {
  call i8 @llvm.experimental.gc.result.i8(token undef)
  ret void
}

define void @deoptimize() {
  call i8 (...) @llvm.experimental.deoptimize.i8() ["deopt"()]
  ret void
}

define void @deoptimize_2() {
  call void (...) @llvm.experimental.deoptimize.isVoid() ["deopt"()]
  unreachable
n:
  ret void
}

define void @va_start(ptr %p) {
  call void @llvm.va_start(ptr %p)
  ret void
}

define void @callbr_landingpad() {
  %r = callbr i32 asm "", "=r,!i"() to label %n [label %u]
u:
  unreachable
n:
  call i32 @llvm.callbr.landingpad.i32(i32 %r)
  ret void
}

define void @objc_release(ptr %p) personality ptr @__CxxFrameHandler3 {
  invoke void @llvm.donothing() to label %n unwind label %u
u:
  %pad = cleanuppad within none []
  call void @llvm.objc.release(ptr %p)
  cleanupret from %pad unwind to caller
n:
  ret void
}

declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
declare i32 @llvm.amdgcn.set.inactive.chain.arg.i32(i32, i32)
declare void @llvm.gcroot(ptr, ptr)
declare ptr @llvm.gcread(ptr, ptr)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare i8 @llvm.experimental.gc.result.i8(token)
declare i8 @llvm.experimental.deoptimize.i8(...)
declare void @llvm.experimental.deoptimize.isVoid(...)
declare void @llvm.va_start(ptr)
declare i32 @llvm.callbr.landingpad.i32(i32)
declare i32 @__CxxFrameHandler3(...)
declare void @llvm.donothing()
declare void @llvm.objc.release(ptr)
