declare void @first()
declare void @second(ptr)

define void @caller(ptr %p) !dbg !3 {
    #dbg_value(ptr %p, !4, !DIExpression(), !5)
    #dbg_value(ptr null, !4, !DIExpression(DW_OP_deref), !5)
  call void @second(ptr @first), !dbg !5
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "caller.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "caller", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "p", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
