; Up to LLVM 14, bitcode takes the address space of every alloca from the data layout.
define void @f() {
  %slot = alloca i32, addrspace(5)
  store i32 1, i32 addrspace(5)* %slot
  ret void
}
