; @caller has no subprogram, so the code inlined into it keeps the locations of @callee.
define void @callee() !dbg !3 {
  ret void, !dbg !4
}

define void @caller() {
  ret void, !dbg !4
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !2)
!2 = !DIFile(filename: "a.rs", directory: "")
!3 = distinct !DISubprogram(name: "callee", file: !2, unit: !1)
!4 = !DILocation(line: 7, scope: !3)
