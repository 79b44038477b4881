define i32 @same(i32 %n) {
  ret i32 %n
}
