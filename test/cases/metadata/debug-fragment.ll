@g = global i32 0, !dbg !1

define void @f(i32 %x) !dbg !93 {
  #dbg_value(i32 %x, !0, !DIExpression(DW_OP_LLVM_fragment, 16, 16), !94)
  #dbg_value(i32 %x, !0, !DIExpression(DW_OP_LLVM_fragment, 24, 16), !94)
  ret void
}
!0 = !DILocalVariable(name: "v", scope: !93, type: !DIBasicType(size: 32))
!1 = !DIGlobalVariableExpression(var: !2, expr: !DIExpression(DW_OP_LLVM_fragment, 0, 8))
!2 = !DIGlobalVariable(name: "g", type: !DIDerivedType(tag: DW_TAG_typedef, baseType: !DIBasicType(size: 8)))

!llvm.module.flags = !{!90}
!llvm.dbg.cu = !{!91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = distinct !DICompileUnit(language: DW_LANG_C99, file: !92)
!92 = !DIFile(filename: "m.c", directory: "/")
!93 = distinct !DISubprogram(name: "f", unit: !91)
!94 = !DILocation(line: 1, scope: !93)
