; ModuleID = '<stdin>'
source_filename = "oldest.c"

%list = type { %list*, i32 (i8*)* }

@head = global %list { %list* @head, i32 (i8*)* @count }
@table = constant { [2 x i8*] } { [2 x i8*] [i8* bitcast (%list* @head to i8*), i8* blockaddress(@count, %loop)] }
@entry = global i8** getelementptr inbounds ({ [2 x i8*] }, { [2 x i8*] }* @table, i32 0, inrange i32 0, i32 1)
@choice = global i32 select (i1 icmp ult (i32 ptrtoint (%list* @head to i32), i32 9), i32 udiv exact (i32 ptrtoint (%list* @head to i32), i32 4), i32 1)
@lanes = global <4 x i32> <i32 extractelement (<2 x i32> bitcast (i64 ptrtoint (%list* @head to i64) to <2 x i32>), i32 0), i32 extractelement (<2 x i32> bitcast (i64 ptrtoint (%list* @head to i64) to <2 x i32>), i32 1), i32 0, i32 0>

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #0

; Function Attrs: argmemonly uwtable
declare void @fill(%list* nocapture sret(%list), x86_mmx) #1

define i32 @count(i8* %text) !dbg !4 {
start:
  br label %loop, !dbg !7

out:                                              ; preds = %loop
  call void @llvm.dbg.value(metadata i32 %n, metadata !8, metadata !DIExpression()), !dbg !7
  call void asm "inc $0", "=*m"(i8* elementtype(i8) %text)
  ret i32 %n

skip:                                             ; preds = %loop
  br label %loop

loop:                                             ; preds = %loop, %skip, %start
  %n = phi i32 [ 0, %start ], [ %next, %loop ], [ %next, %skip ]
  %at = getelementptr i8, i8* %text, i32 %n
  %c = load i8, i8* %at, align 1, !dbg !3
  %next = add i32 %n, 1
  switch i8 %c, label %loop [
    i8 0, label %out
    i8 32, label %skip
  ], !dbg !7, !llvm.loop !13
}

attributes #0 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #1 = { argmemonly uwtable }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!shared = !{!3}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "oldest.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DILocation(line: 2, scope: !4)
!4 = distinct !DISubprogram(name: "count", scope: !1, file: !1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !6)
!6 = !{}
!7 = !DILocation(line: 1, column: 1, scope: !4)
!8 = !DILocalVariable(name: "n", scope: !4, type: !9)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, size: 32, elements: !11)
!10 = !DIBasicType(name: "char", size: 8)
!11 = !{!12}
!12 = !DISubrange(count: 4)
!13 = distinct !{!13, !7, !14}
!14 = !DIObjCProperty(name: "p", setter: "set", getter: "get")
