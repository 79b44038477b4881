define void @f(ptr %p) {
  call void asm "", "r,r"(i32 0)
  %a = call i32 asm "", "r,=r"(i32 0)
  %b = call i32 asm "", "=r,=r"()
  call void asm "", "~memory"()
  call void asm "", "*m"(ptr %p)
  ret void
}
