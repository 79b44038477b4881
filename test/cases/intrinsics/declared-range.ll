; LLVM folds the argument to 5, which is then out of range.
define void @ranged() {
  call void @llvm.mine.ranged(i32 add (i32 2, i32 3))
  ret void
}

declare void @llvm.mine.ranged(i32 immarg range(i32 0, 5))
