!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "m.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = distinct !DIAssignID()
; LLVM loses the attachment, whose node is above it, and so sees no link between two functions.
define void @f(ptr %p) !dbg !3 {
  #dbg_assign(i8 0, !4, !DIExpression(), !6, ptr %p, !DIExpression(), !5)
  ret void
}
define void @g() {
  %a = alloca i8, !DIAssignID !6
  ret void
}
