; Records whose layout depends on the release.
target datalayout = "A5"

@table = constant { [4 x i8] } zeroinitializer
@inside = global i8* getelementptr inbounds ({ [4 x i8] }, { [4 x i8] }* @table, i32 0, i32 0, i32 2)
@numbers = global { i128, x86_fp80, <2 x half> } { i128 -5, x86_fp80 0xK4000C000000000000001, <2 x half> <half 1.0, half -0.0> }

define i8* @step(i8* nocapture %p, i32 %n) argmemonly readonly uwtable !dbg !3 {
  %slot = alloca i32, align 4294967296, addrspace(5)
  call void @llvm.dbg.value(metadata i32 %n, metadata !5, metadata !DIExpression()), !dbg !7
  call void @llvm.dbg.value(metadata i32 3, metadata !5, metadata !DIExpression()), !dbg !7
  %q = getelementptr inbounds i8, i8* %p, i32 %n, !dbg !7
  ret i8* %q, !dbg !7
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug, enums: !{!8})
!2 = !DIFile(filename: "step.c", directory: "/")
!3 = distinct !DISubprogram(name: "step", file: !2, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DISubroutineType(types: !{!9})
!5 = !DILocalVariable(name: "n", arg: 2, scope: !3, file: !2, line: 1, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 70000, column: 3, scope: !3)
!8 = !DICompositeType(tag: DW_TAG_enumeration_type, size: 32, elements: !{!DIEnumerator(name: "least", value: -9223372036854775808)})
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
