@counter = global i32 0, !dbg !8

define i32 @next(i32 %step) !dbg !4 {
    #dbg_value(i32 %step, !6, !DIExpression(), !7)
  %sum = add i32 %step, 1, !dbg !7, !mine !11
  ret i32 %sum, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{!8})
!1 = !DIFile(filename: "next.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "next", file: !1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !{!3, !3})
!6 = !DILocalVariable(name: "step", arg: 1, scope: !4, type: !3)
!7 = !DILocation(line: 2, scope: !4)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "counter", scope: !0, type: !3, isDefinition: true)
!11 = !{!"stays"}
