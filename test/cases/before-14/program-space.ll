; LLVM 7 has a program address space in the layout, but keeps its functions in 0.
target datalayout = "e-P1-p:16:8"

@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 1, void ()* @f, i8* null }]

define void @f() {
  call void @f()
  ret void
}
