define void @f(i8* %p) !dbg !3 {
  call void @llvm.dbg.value(metadata i8* %p, metadata !5, metadata !DIExpression()), !dbg !6
  call void @llvm.memset.p0i8.i32(i8* %p, i8 0, i32 1, i1 false)
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.memset.p0i8.i32(i8*, i8, i32, i1)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition, type: !4)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "p", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
