declare fastcc void @variadic(i32, ...)
declare amdgpu_kernel i32 @kernel()
declare amdgpu_ps void @shader(i32, ptr byval(i32))
declare x86_intrcc void @handler(ptr)

define void @f(ptr %entry_point) {
  call spir_kernel void %entry_point()
  ret void
}
