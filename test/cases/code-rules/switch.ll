define void @f(i32 %n) {
entry:
  switch i32 %n, label %one [ i32 1, label %one  i32 1, label %two ]

one:
  switch i32 %n, label %two [ i8 1, label %two  i32 undef, label %two ]

two:
  ret void
}
