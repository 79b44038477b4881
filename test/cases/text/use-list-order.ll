define i8 @two_uses(i8 %a) {
  %b = add i8 %a, %a
  ret i8 %b
  uselistorder i8 %a, { 2, 0, 1 }
}
