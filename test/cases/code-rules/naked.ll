define i32 @f(i32 %argument) naked {
  ret i32 %argument
}
