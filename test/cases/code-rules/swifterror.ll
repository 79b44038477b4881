define void @f(ptr swifterror %error, ptr %p) {
  %number = alloca swifterror i32
  store ptr %error, ptr %p
  call void %p(ptr %error)
  call void %p(ptr swifterror %p)
  ret void
}
