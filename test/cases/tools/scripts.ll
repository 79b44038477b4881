define void @same() {
  ret void
}
