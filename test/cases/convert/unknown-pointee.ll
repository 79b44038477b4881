; With typed pointers the call would need a cast of its callee, which no `llvm.*` name may have.
declare void @llvm.not.known(ptr)

define void @f(ptr %p) {
  call void @llvm.not.known(ptr elementtype(i32) %p)
  ret void
}
