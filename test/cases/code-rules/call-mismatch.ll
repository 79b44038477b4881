declare i32 @two(i32, i32)
declare fastcc void @fast()
declare i32 @without_prototype(...)

define void @f() {
  %a = call i32 @two(i32 1)
  call void @fast()
  %b = call i32 (i32, ...) @without_prototype(i32 1)
  ret void
}
