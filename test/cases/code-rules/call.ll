declare void @in_frame(ptr inalloca(i32))
declare void @prepared(ptr preallocated(i32))

define void @f() {
  %plain = alloca i32
  call void @in_frame(ptr %plain)
  call void @prepared(ptr preallocated(i32) %plain)
  ret void
}
