declare void @nested(i32, ptr nest, i32, ptr nest)

define void @f(ptr %p) {
  call void (ptr, ...) %p(ptr nest %p, ptr nest %p)
  ret void
}
