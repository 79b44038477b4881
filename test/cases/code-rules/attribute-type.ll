declare void @by_value(i32 byval(i32))
declare zeroext float @extended()
declare void @narrow(i64 range(i32 0, 8))
declare i32 @returning(ptr returned)

define void @f(ptr %callee) {
  call void (...) %callee(i32 nonnull 0)
  ret void
}
