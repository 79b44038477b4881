define i32 @f(i32 %n, i32 nofpclass(nan) %unfit) {
  switch i32 %n, label %done [ i32 add (i32 1, i32 2), label %done ]
done:
  ret i32 0
}
