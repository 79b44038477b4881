define i32 @f() {
  ret i32 2
}

define void @g() {
  unreachable
}
