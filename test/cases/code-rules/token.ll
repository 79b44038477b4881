define void @f(i1 %c) {
entry:
  %chosen = select i1 %c, token none, token none
  br label %next

next:
  %merged = phi token [ none, %entry ]
  ret void
}
