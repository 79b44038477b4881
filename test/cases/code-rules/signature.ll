declare void @takes_token(token)
declare void @takes_metadata(metadata)
declare i32 @returns_twice(ptr sret(i32))

define void @f(ptr %callee) {
  %made = call token %callee()
  ret void
}
