; A node that is missing is reported once, and not again by each rule that looks at it.
define void @f(ptr %p) !dbg !0 {
  store i8 0, ptr %p, !tbaa !2, !noalias !3, !dbg !4
  ret void
}
!0 = distinct !DISubprogram(name: "f", unit: !91, type: !1)
!2 = !{!1, !1, i64 0}
!3 = !{!1}
!4 = !DILocation(scope: !1)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
