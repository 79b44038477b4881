; Debug info of LLVM 3.7, in which a subprogram named its function.
define void @f() {
  ret void, !dbg !3
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, subprograms: !{!2})
!1 = !DIFile(filename: "f.c", directory: "/src")
!2 = !DISubprogram(name: "f", file: !1, function: void ()* @f)
!3 = !DILocation(line: 2, column: 9, scope: !2)
!4 = !{i32 2, !"Debug Info Version", i32 3}
