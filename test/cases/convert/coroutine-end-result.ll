declare i1 @llvm.coro.end(ptr, i1)

define i1 @unwinding() {
  %resumed = call i1 @llvm.coro.end(ptr null, i1 true)
  ret i1 %resumed
}
