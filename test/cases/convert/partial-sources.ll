; partial-sources.bc is what llvm-as 22 makes of this. It keeps a file that only one function uses with that function.
define void @f() !dbg !3 {
  ret void, !dbg !7
}
define void @g() !dbg !4 {
  ret void, !dbg !8
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "/", source: "x")
!3 = distinct !DISubprogram(name: "f", file: !5, type: !9, unit: !1, spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "g", file: !6, type: !9, unit: !1, spFlags: DISPFlagDefinition)
!5 = !DIFile(filename: "b.h", directory: "/")
!6 = !DIFile(filename: "c.h", directory: "/", source: "y")
!7 = !DILocation(line: 1, scope: !3)
!8 = !DILocation(line: 1, scope: !4)
!9 = !DISubroutineType(types: !{})
