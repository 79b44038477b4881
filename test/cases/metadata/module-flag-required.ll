!llvm.module.flags = !{!0, !1, !2, !3, !4}
!0 = !{i32 3, !"met further down", !{!"list", !{i32 1}}}
!1 = !{i32 3, !"another value", !{!"list", i32 1}}
!2 = !{i32 3, !"missing", !{!"absent", i32 1}}
!3 = !{i32 1, !"list", !5}
!4 = !{i32 1, !"Linker Options", !{}}
@dated = external global ptr
!5 = !{i32 1}
