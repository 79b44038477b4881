declare <2 x i16> @llvm.amdgcn.ds.fadd.v2bf16(ptr addrspace(3), <2 x i16>)
define <2 x i16> @f(ptr addrspace(3) %p, <2 x i16> %v) {
  %r = call <2 x i16> @llvm.amdgcn.ds.fadd.v2bf16(ptr addrspace(3) %p, <2 x i16> %v, i32 0, i32 0, i1 false)
  %s = call <2 x i16> @llvm.amdgcn.ds.fadd.v2bf16(ptr addrspace(3) %p, <2 x i16> %r, i32 0, i32 0, i1 false)
  ret <2 x i16> %r
}
