define void @f(i32 addrspace(1)* %q) {
  %p = malloc i32, align 64
  free i32 addrspace(1)* %q
  ret void
}
