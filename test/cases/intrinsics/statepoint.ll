; Each function, and each faulty global, breaks the rule [statepoint] in LLVM 22, and no other.

define void @statepoint(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) readonly
  ret void
}

define void @statepoint_2(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) argmemonly
  ret void
}

define void @statepoint_3(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 1, i32 0, i32 1, i32 0, i32 0)
  ret void
}

define void @statepoint_4(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 1, i32 7)
  ret void
}

define void @statepoint_5(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0, ptr %p)
  ret void
}

define void @gc_statepoint(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i8) %p, i32 0, i32 0, i32 0, i32 0)
  ret void
}

define void @gc_statepoint_2(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i8)) %p, i32 1, i32 0, i32 0, i32 0, i32 0)
  ret void
}

define void @gc_statepoint_3(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i8 (...)) %p, i32 0, i32 0, i32 0, i32 0)
  ret void
}

define void @mine(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0)
  call void @llvm.mine(token %t)
  ret void
}

define void @gc_result(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0)
  call i8 @llvm.experimental.gc.result.i8(token %t)
  ret void
}

define void @gc_result_2() gc "statepoint-example" {
  call i8 @llvm.experimental.gc.result.i8(token none)
  ret void
}

define void @gc_relocate() gc "statepoint-example" {
  call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token none, i32 0, i32 0)
  ret void
}

define void @gc_relocate_2(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr addrspace(1) null)]
  call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
  ret void
}

define void @gc_relocate_3(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr %p)]
  call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  ret void
}

define void @gc_relocate_4(ptr %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr %p)]
  call ptr @llvm.experimental.gc.relocate.p0(token %t, i32 0, i32 0)
  ret void
}

define void @gc_relocate_5(ptr %p) gc "mine" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr %p)]
  call ptr @llvm.experimental.gc.relocate.p0(token %t, i32 0, i32 0)
  ret void
}

define void @gc_relocate_6() gc "statepoint-example" personality ptr null {
  invoke void @llvm.donothing() to label %n unwind label %u
u:
  %pad = landingpad token cleanup
  call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %pad, i32 0, i32 0)
  unreachable
n:
  ret void
}

declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare void @llvm.mine(token)
declare i8 @llvm.experimental.gc.result.i8(token)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)
declare ptr @llvm.experimental.gc.relocate.p0(token, i32, i32)
declare void @llvm.donothing()
