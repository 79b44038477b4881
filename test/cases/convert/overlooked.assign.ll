; To LLVM 15 this is an unknown function, and to LLVM 14 it becomes a llvm.dbg.value of no variable.
define void @f(ptr %p) !dbg !3 {
  call void @llvm.dbg.assign(metadata i8 0, metadata !2, metadata !DIExpression(), metadata !{}, metadata ptr %p, metadata !DIExpression()), !dbg !5
  ret void
}
declare void @llvm.dbg.assign(metadata, metadata, metadata, metadata, metadata, metadata)
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "m.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
