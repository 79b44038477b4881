; LLVM 23 wants a type for each subprogram, and a file for each type with a line.
define void @f() !dbg !3 {
  ret void
}

define void @g() !dbg !4 {
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "g", unit: !1, spFlags: DISPFlagDefinition, retainedNodes: !{!5})
!5 = !DILocalVariable(name: "x", scope: !4, type: !6)
!6 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", scope: !4, line: 3)
