module asm "nop"

$inline = comdat any
@text = private constant [3 x i8] c"hi\00"
@unrelated = constant i8 1
@state = internal global i32 1, !dbg !5
@other = global i32 2, !dbg !7
@labels = global ptr blockaddress(@jumps, %there)
@second_name = alias void (), ptr @leaf

define void @top() !dbg !3 {
  call void @inline(), !dbg !4
  store ptr @text, ptr @state
  ret void
}

define linkonce_odr void @inline() comdat {
  call void @leaf()
  ret void
}

define internal void @leaf() {
  ret void
}

define void @jumps() {
  br label %there
there:
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!notes = !{!10}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug, globals: !{!5, !7})
!2 = !DIFile(filename: "x.c", directory: "/")
!3 = distinct !DISubprogram(name: "top", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 1, scope: !3)
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "state", scope: !1, type: !9, isDefinition: true)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "other", scope: !1, type: !9, isDefinition: true)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !{ptr @top, ptr @jumps}
