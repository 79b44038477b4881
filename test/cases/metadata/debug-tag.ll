define void @f() !dbg !0 {
  ret void
}
!0 = distinct !DISubprogram(name: "f", unit: !91, thrownTypes: !{!1, !2})
!1 = !DIBasicType(tag: DW_TAG_member)
!2 = !DICompositeType(tag: DW_TAG_structure_type, rank: 2)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
