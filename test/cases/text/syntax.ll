define i32 @misspelt(i32 %a) {
  %b = mull i32 %a, 2
  ret i32 %b
}

@count = globl i32 0

define i32 @uses_the_broken_global() {
  %n = load i32, ptr @count
  ret i32 %n
}

!0 = !DILocaton(line: 1)
!1 = !{!0}

define void @unclosed() {
  ret void

define void @fine() {
  ret void
}
