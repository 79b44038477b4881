define void @f() !dbg !0 {
  ret void, !dbg !DILocation(scope: !3)
}
!0 = distinct !DISubprogram(name: "f", unit: !91, line: 3, thrownTypes: !{!1})
!1 = !DICompositeType(tag: DW_TAG_array_type, baseType: !1, file: !4, elements: !{!2})
!2 = !DISubrange(count: 2, upperBound: 1)
!3 = !DILexicalBlock(scope: !0, column: 5)
!4 = !DIFile(filename: "m.h", directory: "/", checksumkind: CSK_MD5, checksum: "12")

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
