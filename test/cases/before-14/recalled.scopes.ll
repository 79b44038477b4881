define <4 x i32> @f(ptr %p, <4 x i1> %m) {
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 1, ptr %p, !alias.scope !0
  %w = load i32, ptr %p, !noalias !0
  %v = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %p, <4 x i1> %m, <4 x i32> zeroinitializer), !noalias !0
  ret <4 x i32> %v
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
