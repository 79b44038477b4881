; LLVM 7 has a program address space in the layout, but keeps its functions in 0.
target datalayout = "e-P1-p:16:8"

@address = global void ()* @f

define void @f() {
  call void @f()
  ret void
}
