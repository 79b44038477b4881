; A mistyped intrinsic has no rules for its calls.
define void @f() {
  call i32 @llvm.ctlz.i32(i32 immarg 1, i1 true)
  ret void
}

declare i64 @llvm.ctlz.i32(i32, i1)
