define void @f(i32 %x) !dbg !93 {
  #dbg_value(i32 %x, !0, !DIExpression(DW_OP_plus_uconst), !94)
  #dbg_value(i32 %x, !0, !DIExpression(DW_OP_stack_value, DW_OP_deref), !94)
  #dbg_value(i32 %x, !0, !DIExpression(DW_OP_deref, DW_OP_nop), !94)
  #dbg_value(i32 %x, !0, !DIExpression(DW_OP_LLVM_entry_value, 1), !94)
  ret void
}
!0 = !DILocalVariable(name: "v", scope: !93, type: !DIBasicType(size: 32))

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
