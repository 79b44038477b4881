$group = comdat any
@one = global i32 1
@list = appending global [1 x i32] [i32 1]
@group = global i32 1, comdat

define void @two() {
  ret void
}

!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"level", i32 1}
!2 = !{i32 3, !"check", !{!"level", i32 1}}
