; Each function, and each faulty global, breaks the rule [immarg] in LLVM 22, and no other.

define void @memset(ptr %p, i1 %c) {
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 1, i32 1, i1 %c)
  ret void
}

define void @ctlz(i1 %c) {
  call i32 @llvm.ctlz.i32(i32 1, i1 %c)
  ret void
}

define void @ctlz_2() {
  call i32 @llvm.ctlz.i32(i32 1, i1 undef)
  ret void
}

define void @ctlz_3() {
  call i32 @llvm.ctlz.i32(i32 immarg 1, i1 true)
  ret void
}

define void @mine(i32 %i) {
  call void @llvm.mine(i32 %i)
  ret void
}

define void @prefetch(ptr %p, i32 %i) {
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 0, i32 %i)
  ret void
}

define void @call_preallocated_setup(i32 %i) {
  %t = call token @llvm.call.preallocated.setup(i32 %i)
  ret void
}

declare void @llvm.memset.p0.i32(ptr, i8, i32, i32, i1)
declare i32 @llvm.ctlz.i32(i32, i1)
declare void @llvm.mine(i32 immarg)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
declare token @llvm.call.preallocated.setup(i32)
