define void @f(ptr %p) {
  store i32 0, ptr %p, !tbaa !{!2, !1, i64 4}
  store i32 0, ptr %p, !tbaa !1
  store i32 0, ptr %p, !tbaa !{!4, !4, i64 0, i64 4}
  store i32 0, ptr %p, !tbaa !0
  store i32 0, ptr %p, !tbaa !{!2, !1, i64 2}
  store i32 0, ptr %p, !tbaa !{!2, !2, i64 0}
  store i32 0, ptr %p, !tbaa !{!3, !1, i64 0}
  store i32 0, ptr %p, !tbaa !{!5, !1, i64 0}
  store i32 0, ptr %p, !tbaa !{!1, !6, i64 0}
  store i32 0, ptr %p, !tbaa !{!1, !1, i64 0, i64 2}
  ret void
}
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"pair", !1, i64 0, !1, i64 4}
!3 = !{!"itself", !3, i64 0, !1, i64 4}
!4 = !{!0, i64 4, !"sized int"}
!5 = !{!"falling", !1, i64 4, !1, i64 0}
!6 = !{!"float", !0, i64 0}
