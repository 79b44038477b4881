@once = global i8 0
@once = global i8 1

define i8 @twice(i8 %x) {
  %x = add i8 1, 2
  ret i8 %x
}
