@.str = constant [2 x i8] c"a\00", !dbg !10

define void @f(i32 %x) !dbg !3 {
entry:
  %slot = alloca i32, !DIAssignID !13
    #dbg_assign(i32 %x, !5, !DIExpression(), !13, ptr %slot, !DIExpression(), !7)
    #dbg_declare(ptr %slot, !5, !DIExpression(), !7)
  %sum = add i32 %x, 1, !dbg !DILocation(line: 2, scope: !3, atomGroup: 1, atomRank: 1)
    #dbg_value(!DIArgList(i32 %x, i32 %sum), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !7)
    #dbg_value(i32 %sum, !5, !DIExpression(DW_OP_LLVM_extract_bits_zext, 3, 4), !7)
    #dbg_label(!8, !7)
  br label %entry.loop
entry.loop:
  br label %entry.loop, !llvm.loop !16
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !12}

!0 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C_plus_plus, file: !1, emissionKind: FullDebug, globals: !{!10}, retainedTypes: !{!14, !15}, nameTableKind: Apple)
!1 = !DIFile(filename: "a.cpp", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!5, !9}, keyInstructions: true)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "x", scope: !3, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 1, scope: !3)
!8 = !DILabel(scope: !3, name: "again", file: !1, line: 3, column: 1)
!9 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !3, entity: !6)
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(scope: null, type: !6, isLocal: true)
!12 = !{i32 8, !"PIC Level", i32 2}
!13 = distinct !DIAssignID()
!14 = !DIFixedPointType(name: "q", size: 16, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)
!15 = !DICompositeType(tag: DW_TAG_array_type, baseType: !DISubrangeType(name: "digit", baseType: !6), elements: !{!DISubrangeType(lowerBound: i64 1, upperBound: i64 9), !DISubrange()})
!16 = distinct !{!16, !7, !{!"llvm.loop.mustprogress"}}
