%pair = type { i32, [4 x i64] }

define i64 @sum(ptr %p, i32 %"a b", i64 %0) !dbg !3 {
entry:
  %slot = alloca %pair, align 8
  %count = alloca i32, align 4
    #dbg_declare(ptr %count, !6, !DIExpression(), !8)
  store i32 %"a b", ptr %count, align 4, !dbg !8
  store ptr null, ptr %p, align 8, !tbaa !9
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %1 = phi i64 [ %0, %entry ], [ %4, %loop ]
    #dbg_value(i64 %i, !6, !DIExpression(), !8)
    #dbg_value(i32 -1, !6, !DIExpression(), !8)
  %at = getelementptr inbounds nuw %pair, ptr %slot, i32 0, i32 1, i64 %i, !dbg !8
  %byte = getelementptr i8, ptr %at, i64 -8
  %2 = load i8, ptr %byte, align 1, !dbg !8, !tbaa !9
  %3 = sext i8 %2 to i64 ; a comment may hold a } or a /*, and it may be longer than one look back takes in }
  %4 = add nsw i64 %1, %3
  %wrapped = xor i8 %2, 255
  %next = add i64 %i, 4294967295
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %5, !dbg !8

5:
  ret i64 %4
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "a \22b\22", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "sum.c", directory: "/
!2 = !{}")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 1, type: !4, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{null, !7}
!6 = !DILocalVariable(name: "count", arg: 2, scope: !3, file: !1, line: 4294967295, type: !7)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DILocation(line: 3, column: 65535, scope: !3)
!9 = !{!10, !10, i64 0}
!10 = !{!"any", !11, i64 0}
!11 = !{!"root"}
