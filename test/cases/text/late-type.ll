define void @early() {
  %slot = alloca %pair
  ret void
}

%pair = type { i32, i32 }
