!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6}
!0 = !{i32 3, !"require", i32 1}
!1 = !{i32 5, !"append", !"no list"}
!2 = !{i32 7, !"max", float 1.0}
!3 = !{i32 8, !"min", i32 -1}
!4 = !{i32 1, !"wchar_size", !"4"}
!5 = !{i32 5, !"CG Profile", !{!{null, i32 0, i64 5}}}
!6 = !{i32 1, !"PIE Level", !"LLVM makes this a max flag"}
