; LLVM 19 first let a subrange go without a count, and 22 first asked where a retained variable belongs.
define void @f() !dbg !0 {
  ret void
}
!0 = distinct !DISubprogram(name: "f", unit: !91, retainedNodes: !{!1})
!1 = !DILocalVariable(name: "v", scope: !93, type: !2)
!2 = !DICompositeType(tag: DW_TAG_array_type, baseType: !DIBasicType(), elements: !{!DISubrange()})

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
