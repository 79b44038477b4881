define i32 @f(i32 %x) {
entry:
  %r = callbr i32 asm "jz ${2:l}", "=r,r,!i,~{cc}"(i32 %x) to label %next [label %taken]
next:
  ret i32 %r
taken:
  ret i32 0
}
