target datalayout = "e-p:64:64:64:32-i64:64"

define void @masks(ptr %p) {
  %low = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -16)
  %high = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 72057594037927935)
  ret void
}

declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
