@address = global ptr blockaddress(@f, %entry)

define void @f() {
entry:
  br label %entry
}
