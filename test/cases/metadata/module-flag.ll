!llvm.module.flags = !{!0, !1, !2, !3}
!0 = !{i32 1, !"two operands"}
!1 = !{i32 9, !"unknown behaviour", i32 0}
!2 = !{!"error", !"behaviour by name", i32 0}
!3 = !{i32 1, i32 7, i32 0}
