; The call lacks its expression. LLVM 21 and later find that only once it has become a debug record.
define void @f(ptr %p) !dbg !3 {
  call void @llvm.dbg.declare(metadata ptr %p, metadata !4), !dbg !DILocation(scope: !3)
  ret void
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "f.c", directory: "")
!3 = distinct !DISubprogram(name: "f", unit: !1)
!4 = !DILocalVariable(name: "v", scope: !3)
