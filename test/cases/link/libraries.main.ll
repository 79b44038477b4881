declare void @wanted()

define void @main() {
  call void @wanted()
  ret void
}
