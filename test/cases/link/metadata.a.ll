define void @f() !dbg !5 {
  ret void, !dbg !6
}

define linkonce_odr void @dropped() {
  ret void
}

!llvm.dbg.cu = !{!3}
!llvm.ident = !{!7}
!notes = !{!8}
!llvm.module.flags = !{!0, !10, !11, !12, !13, !14, !15}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DICompileUnit(language: DW_LANG_C99, file: !4, emissionKind: FullDebug)
!4 = !DIFile(filename: "a.c", directory: "/")
!5 = distinct !DISubprogram(name: "f", file: !4, spFlags: DISPFlagDefinition, unit: !3)
!6 = !DILocation(line: 1, scope: !5)
!7 = !{!"one compiler"}
!8 = !{ptr @f, ptr @dropped}
!10 = !{i32 7, !"max", i32 1}
!11 = !{i32 8, !"min", i32 2}
!12 = !{i32 8, !"min of one", i32 2}
!13 = !{i32 5, !"append", !{i32 1}}
!14 = !{i32 6, !"unique", !{i32 1}}
!15 = !{i32 1, !"overridden", i32 1}
