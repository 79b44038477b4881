define void @f() {
  %a = alloca [2 x i32]
  call void @llvm.lifetime.end.p0(i64 4, ptr %a)
  call void @llvm.lifetime.end.p0(i64 8, ptr %a)
  ret void
}

declare void @llvm.lifetime.end.p0(i64, ptr)
