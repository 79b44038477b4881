; Debug info without a version is dropped with a warning.
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !DIFile(filename: "m.c", directory: "/"))
