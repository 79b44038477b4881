define void @f(ptr %callee) {
entry:
  callbr void asm "", ""() to label %next [label %done]

next:
  callbr void %callee() to label %done []

done:
  ret void
}
