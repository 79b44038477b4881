define void @f(i1 %c, ptr %callee) {
  %a = select nnan i1 %c, i32 1, i32 2
  call fast void %callee()
  ret void
}
