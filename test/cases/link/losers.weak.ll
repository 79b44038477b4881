@other_name = alias i32 (), ptr @f
@label = global ptr blockaddress(@g, %there)
@by_name = global [2 x ptr] [ptr @f, ptr @g]

define weak i32 @f() {
  ret i32 1
}

define weak void @g() {
  br label %there
there:
  ret void
}
