define void @helper() {
  ret void
}

define void @unwanted() {
  ret void
}
