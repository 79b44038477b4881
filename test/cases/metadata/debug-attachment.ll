@v = global i32 0, !dbg !92
declare !dbg !93 void @declared()

define void @f() !dbg !93 {
  ret void, !dbg !92
}

define void @g() !dbg !93 {
  ret void
}

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
