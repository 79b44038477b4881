@list = global i8 0, section "__DATA, __objc_catlist, regular"
@other = global i8 0, section "__DATA, __data"

declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

define void @f(ptr %outside) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
  call void @llvm.lifetime.end.p0(i64 4, ptr %outside)
  ret void
}

!types = !{!0, !1}
!0 = !DIBasicType(name: "unit")
!1 = !DIBasicType(name: "unit", size: 0)
