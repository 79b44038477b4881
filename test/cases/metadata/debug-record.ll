define void @f(i32 %x) !dbg !93 {
  call void @llvm.dbg.value(metadata !{}, metadata !0, metadata !DIExpression()), !dbg !94
  call void @llvm.dbg.value(metadata !"x", metadata !0, metadata !DIExpression()), !dbg !94
  call void @llvm.dbg.value(metadata i32 %x, metadata !92, metadata !{}), !dbg !94
  call void @llvm.dbg.value(metadata i32 %x, metadata !0, metadata !DIExpression())
  ret void
}
declare void @llvm.dbg.value(metadata, metadata, metadata)
!0 = !DILocalVariable(name: "v", scope: !93, type: !DIBasicType(size: 32))

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
