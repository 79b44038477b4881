define void @g() !dbg !5 {
  fence syncscope("mine") seq_cst, !cycle !8
  call void asm "nop", "~{memory}"() [ "bundle"(i32 1) ]
  ret void, !dbg !6
}

!llvm.dbg.cu = !{!3}
!llvm.ident = !{!7}
!llvm.module.flags = !{!0, !10, !11, !13, !14, !15}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DICompileUnit(language: DW_LANG_C99, file: !4, emissionKind: FullDebug)
!4 = !DIFile(filename: "b.c", directory: "/")
!5 = distinct !DISubprogram(name: "g", file: !4, spFlags: DISPFlagDefinition, unit: !3)
!6 = !DILocation(line: 2, scope: !5)
!7 = !{!"one compiler"}
!8 = !{!9}
!9 = !{!8, !"round"}
!10 = !{i32 7, !"max", i32 2}
!11 = !{i32 8, !"min", i32 1}
!13 = !{i32 5, !"append", !{i32 1, i32 2}}
!14 = !{i32 6, !"unique", !{i32 1, i32 2}}
!15 = !{i32 4, !"overridden", i32 2}
