define void @f() {
  call void blockaddress(@f, %next)()
  br label %next

next:
  ret void
}
