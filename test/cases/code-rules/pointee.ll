@byte = global i8 0
@word = alias i32, i8* @byte

declare void @take(i8* byval(i32))

define void @f(i8* %p) {
  %value = load i32, i8* %p
  store i32 %value, i8* %p
  %next = getelementptr i32, i8* %p, i64 1
  ret void
}
