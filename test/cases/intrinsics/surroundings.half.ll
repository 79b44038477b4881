target triple = "amdgcn-amd-amdhsa"
define half @f(half %x, i32 %e) { %r = call half @llvm.ldexp.f16.i32(half %x, i32 %e)
 ret half %r }
declare half @llvm.ldexp.f16.i32(half, i32)
