!llvm.module.flags = !{!0, !1, !2, !3}
!0 = !{i32 1, !"size", i32 4}
!1 = !{i32 2, !"size", i32 4}
!2 = !{i32 3, !"size", !{!"size", i32 4}}
!3 = !{i32 3, !"size", !{!"size", i32 4}}
