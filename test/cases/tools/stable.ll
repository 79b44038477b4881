%struct.anon = type { i32 }
%struct.anon.0 = type { i64 }

@.str = private unnamed_addr constant [2 x i8] c"a\00"
@.str.1 = private unnamed_addr constant [2 x i8] c"b\00"
@0 = internal global i32 0
@1 = internal global i32 0

define void @edited() !dbg !3 {
  %s = alloca %struct.anon
  call void @use(ptr @.str) #0, !dbg !4
  ret void
}

define void @bystander(i1 %c) #1 !dbg !5 {
entry:
  %s = alloca %struct.anon.0
  call void @use(ptr @.str.1) #1, !dbg !6
  call void asm "", ""(), !srcloc !11
  br label %first
first:
  %n = load i32, ptr @0, !range !10
  br i1 %c, label %first, label %second, !llvm.loop !8
second:
  store i32 %n, ptr @1
  br label %second, !llvm.loop !9
}

declare void @use(ptr)

attributes #0 = { cold }
attributes #1 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "x.c", directory: "/", checksumkind: CSK_MD5, checksum: "00000000000000000000000000000000")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "edited", file: !1, line: 1, scopeLine: 1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, column: 3, scope: !3)
!5 = distinct !DISubprogram(name: "bystander", file: !1, line: 10, scopeLine: 10, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 13, column: 5, scope: !7)
!7 = distinct !DILexicalBlock(scope: !5, file: !1, line: 12)
!8 = distinct !{!8}
!9 = distinct !{!9}
!10 = !{i32 0, i32 2}
!11 = !{i64 100}
