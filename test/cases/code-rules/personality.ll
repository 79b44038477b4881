declare void @declared() personality ptr @f

define void @f() {
  resume i32 0
}
