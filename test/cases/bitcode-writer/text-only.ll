; LLVM takes all of this as text, and cannot read back its own bitcode for it.
@g = global i8 0 "k\00ey"

declare void @variadic(...) "key"="val\00ue"

define void @f(i1 %c) {
  br label %next
next:
  %chosen = select i1 %c, label %next, label %next
  call void (...) @variadic(label %next)
  ret void
}
