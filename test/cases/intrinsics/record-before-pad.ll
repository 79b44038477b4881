target triple = "x86_64-pc-windows-msvc"
declare i32 @__CxxFrameHandler3(...)
declare void @g()
@v = global double 1.0
define void @f(double %x) personality ptr @__CxxFrameHandler3 !dbg !3 {
  invoke void @g() to label %a unwind label %b
a:
  ret void
b:
  #dbg_value(i32 0, !4, !DIExpression(), !5)
  %p = cleanuppad within none []
  %r = call double @llvm.atan2.f64(double %x, double %x)
  store double %r, ptr @v
  cleanupret from %p unwind to caller
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
