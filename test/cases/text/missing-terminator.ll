define void @falls_through() {
first:
  %a = add i8 1, 2
second:
  ret void
}

define void @runs_out() {
  %a = add i8 1, 2
}
