@counter = global i32 0

define i32 @bump() {
  %old = load i32, ptr @counter
  %new = add i32 %old, %old
  store i32 %new, ptr @counter
  ret i32 %old
}
