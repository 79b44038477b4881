define i32 @number() {
  ret void
}

define void @nothing() {
  ret i32 0
}
