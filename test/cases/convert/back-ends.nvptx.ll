target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr %out, float %x, i32 %n) "nvvm.maxntid"="256,2" {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}
