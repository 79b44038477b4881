define void @f(i32 %x) !dbg !93 {
  #dbg_value(i32 %x, !0, !DIExpression(), !94)
  #dbg_value(i32 0, !0, !DIExpression(), !94)
  #dbg_value(i32 %x, !1, !DIExpression(), !94)
  ret void
}
!0 = !DILocalVariable(name: "a", arg: 1, scope: !93)
!1 = !DILocalVariable(name: "b", arg: 1, scope: !93)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
