declare void @llvm.ubsantrap(i8)
define void @f() {
  call void @llvm.ubsantrap(i8 1) #0
  unreachable
}
attributes #0 = { "trap-func-name"="handler" }
