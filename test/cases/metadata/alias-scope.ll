define void @f(ptr %p) {
  store i8 0, ptr %p, !alias.scope !{!1}, !noalias !{!2, !3, !"s"}
  ret void
}
!0 = distinct !{!0, !"domain"}
!1 = distinct !{!1, !0}
!2 = distinct !{!2}
!3 = !{!"scope", !{i32 1}}
