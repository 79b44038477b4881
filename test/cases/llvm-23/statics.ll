@count = internal global i32 0, !dbg !4

define void @f() !dbg !3 {
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug, enums: !{!6}, globals: !{!4})
!2 = !DIFile(filename: "f.c", directory: "")
!3 = distinct !DISubprogram(name: "f", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
!5 = distinct !DIGlobalVariable(name: "count", scope: !3, type: !6, isLocal: true, isDefinition: true)
!6 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "kind", scope: !3, line: 2, size: 32)
