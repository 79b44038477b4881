target triple = "x86_64-unknown-linux-gnu"

declare void @roomy(i64, i128)
declare void @crowded(i64, i64, i64, i64, i64, i128)

define internal void @own(i64, i64, i64, i64, i64, i128) {
  ret void
}

define void @caller() {
  call void @roomy(i64 0, i128 1)
  call void @own(i64 0, i64 0, i64 0, i64 0, i64 0, i128 1)
  call void @crowded(i64 0, i64 0, i64 0, i64 0, i64 0, i128 1)
  ret void
}
