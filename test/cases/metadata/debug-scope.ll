define void @f(i32 %x) !dbg !93 {
  %inlined = add i32 %x, 1, !dbg !DILocation(scope: !0, inlinedAt: !94)
  %stray = add i32 %x, 2, !dbg !1
  %same.fault = add i32 %x, 3, !dbg !DILocation(line: 3, scope: !0)
  #dbg_value(i32 %x, !2, !DIExpression(), !94)
  ret void, !dbg !DILocation(scope: !3)
}
!0 = distinct !DISubprogram(name: "other", unit: !91)
!1 = !DILocation(line: 2, scope: !0)
!2 = !DILocalVariable(name: "v", scope: !0)
!3 = distinct !DILexicalBlock(scope: !3)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
