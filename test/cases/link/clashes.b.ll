$group = comdat samesize
@list = appending global [1 x i64] [i64 2]
@group = global i32 2, comdat
@one = global i32 2

define void @two() {
  unreachable
}

!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"wchar_size", i32 2}
!1 = !{i32 7, !"level", i32 2}
