define i64 @widths(i32 %small) {
entry:
  %sum = add i64 %small, 1
  %early = add i64 %late, 1
  %late = add i8 1, 1
  ret i64 %sum
}
