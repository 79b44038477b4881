define void @f(i8* %p) !dbg !3 {
  call void @llvm.dbg.addr(metadata i8* %p, metadata !4, metadata !DIExpression(DW_OP_stack_value)), !dbg !5
  call void @llvm.dbg.value(metadata !{i32 1}, metadata !4, metadata !DIExpression()), !dbg !5
  call void @llvm.dbg.value(metadata !{null}, metadata !4, metadata !DIExpression()), !dbg !5
  ret void
}
declare void @llvm.dbg.addr(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "m.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
