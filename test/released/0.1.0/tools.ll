@count = internal global i32 0

declare void @absent()

define i32 @same(i32 %n) {
  ret i32 %n
}

define void @empty() {
  ret void
}
