define void @f() !dbg !0 {
  ret void
}
!llvm.dbg.sp = !{!0}
!0 = distinct !DISubprogram(name: "f", unit: !1)
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
