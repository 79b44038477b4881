declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.anchor()
declare void @barrier() convergent

define void @mixed() {
  %a = call token @llvm.experimental.convergence.entry()
  call void @barrier()
  ret void
}

define void @crossed() {
entry:
  %outer = call token @llvm.experimental.convergence.anchor()
  %inner = call token @llvm.experimental.convergence.anchor()
  call void @barrier() [ "convergencectrl"(token %outer) ]
  call void @barrier() [ "convergencectrl"(token %inner) ]
  br label %loop

loop:
  call void @barrier() [ "convergencectrl"(token %outer) ]
  br label %loop
}
