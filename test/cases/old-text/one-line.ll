deplibs = ["m"] @first = global i32 1
declare void @f()
declare void @f() @second = global i32 2
declare void @llvm.dbg.declare(metadata, metadata)
define void @g(i8* %p) {
  call void @llvm.dbg.declare(metadata !0, metadata !0) store i32 3, i32* @first
  free i8* %p
  ret void
}
!0 = metadata !{}
