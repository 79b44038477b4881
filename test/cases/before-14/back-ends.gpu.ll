target triple = "nvptx64-nvidia-cuda"

define void @flushing(ptr %p) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  ret void
}

define void @exact() {
  ret void
}
