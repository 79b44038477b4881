define void @f(ptr %p) !dbg !93 {
  %a = load i32, ptr %p, !DIAssignID !1
  #dbg_assign(i32 0, !0, !DIExpression(), !2, ptr %p, !DIExpression(), !94)
  ret void
}

define void @g(ptr %p) {
  store i32 0, ptr %p, !DIAssignID !2
  ret void
}
!0 = !DILocalVariable(name: "v", scope: !93, type: !DIBasicType(size: 32))
!1 = distinct !DIAssignID()
!2 = distinct !DIAssignID()

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
