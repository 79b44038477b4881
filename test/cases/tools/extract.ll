$shared = comdat any

@table = internal constant ptr blockaddress(@jumps, %target)
@"odd\0Aname" = external global i8
@0 = private global i8 0

@second_name = weak alias i32 (), ptr @first_name
@first_name = alias i32 (), ptr @shared
@chosen = ifunc i32 (), ptr @choose

define linkonce_odr i32 @shared() comdat personality ptr @choose !dbg !3 {
  ret i32 1, !dbg !5
}

define internal ptr @choose() {
  ret ptr @shared
}

define void @jumps() {
  br label %target
target:
  ret void
}

define i32 @wanted(ptr captures(none) %p) {
  %result = call i32 @second_name()
  ret i32 %result
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "m.c", directory: "/")
!3 = distinct !DISubprogram(name: "shared", file: !2, type: !4, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocation(line: 4, scope: !3)
