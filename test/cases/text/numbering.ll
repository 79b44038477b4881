define i8 @forgets_the_entry_block(i8 %0) {
  %1 = add i8 %0, 1
  ret i8 %1
}

define i8 @code_after_ret(i8 %n) {
start:
  ret i8 %n
  br label %late
late:
  %0 = shl i8 %n, 1
  ret i8 %0
}
