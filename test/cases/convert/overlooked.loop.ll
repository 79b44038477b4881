; Dropping debug info takes the locations out of a loop's description, but not a label.
define void @f() {
  ret void, !llvm.loop !1
}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !{!1, !2}
!2 = !DILabel(scope: !0, name: "l", file: null, line: 1)
