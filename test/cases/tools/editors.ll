declare void @llvm.vendor.op()
declare void @g(i32)

define void @"é"(ptr %"é") {
  store double 3, ptr %"é"
  %a = add i32 1, 2
  %a = add i32 1, 2
  call void @g()
  ret void
}
