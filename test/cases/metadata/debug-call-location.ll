define void @f() !dbg !93 {
  call void @g(), !dbg !94
  call void @plain()
  call void @g()
  ret void
}

define void @plain() {
  call void @g()
  ret void
}

define void @g() !dbg !0 {
  ret void
}
!0 = distinct !DISubprogram(name: "g", unit: !91)

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
