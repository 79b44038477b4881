!llvm.ident = !{!0, !1}
!llvm.commandline = !{!2}
!0 = !{!"fine"}
!1 = !{!"one", !"too many"}
!2 = !{i32 1}
