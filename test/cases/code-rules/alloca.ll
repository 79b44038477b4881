target triple = "amdgcn-amd-amdhsa"

define void @f() {
  %good = alloca i32, addrspace(5)
  %bad = alloca i32
  ret void
}
