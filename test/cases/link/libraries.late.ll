declare void @helper()

define void @wanted() {
  call void @helper()
  ret void
}
