declare i32 @printf(ptr, ...)

define void @forgets_the_format() {
  call i32 (ptr, ...) @printf(i32 1)
  ret void
}
