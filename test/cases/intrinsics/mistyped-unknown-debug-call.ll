declare void @llvm.dbg.unknown(i8)
define void @f() {
  call void @llvm.dbg.unknown()
  ret void
}
@g = global ptr null
