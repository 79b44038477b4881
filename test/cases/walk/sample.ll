; What test/unit/walk.c asks about, and other tests walk.
source_filename = "sample.c"
target datalayout = "e-i64:64-i128:128"
target triple = "aarch64-unknown-linux-gnu"
module asm "nop"

$group = comdat largest
%pair = type { i8, i64, ptr }
%unused = type opaque

@numbers = internal constant [3 x i32] [i32 1, i32 -2, i32 3], section "data", align 16, !dbg !11
@text = hidden global [3 x i8] c"hi!", partition "part", code_model "large", comdat($group), no_sanitize_address #1
@wide = thread_local(initialexec) global i100 -2
@long = global x86_fp80 0xK3FFF8000000000000000
@zeros = global %pair zeroinitializer
@table = global ptr getelementptr inbounds inrange(-4, 8) (i8, ptr @numbers, i64 4)
@label = global ptr blockaddress(@sum, %done)
@other = weak_odr alias i8, ptr @text

declare fastcc range(i32 0, 9) i32 @log(ptr initializes((0, 4)) captures(address, ret: provenance), i32) #0
declare i32 @personality(...)

define i32 @sum(ptr byval(%pair) %p, i32 %n) personality ptr @personality !dbg !4 {
entry:
  %slot = alloca %pair, align 32
    #dbg_declare(ptr %slot, !7, !DIExpression(DW_OP_plus_uconst, 8), !8)
    #dbg_value(!DIArgList(i32 %n, i32 1), !7, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !8)
  %twice = add nuw i32 %n, %n, !dbg !8
  switch i32 %n, label %done [ i32 1, label %more
                               i32 2, label %done ]
more:
  %old = cmpxchg weak ptr %p, i32 0, i32 1 syncscope("agent") acq_rel monotonic, align 4
  %got = extractvalue { i32, i1 } %old, 1
  %logged = tail call fastcc i32 @log(ptr nonnull @numbers, i32 %twice) [ "tag"(i32 1) ], !dbg !9
  call void asm sideeffect "nop", "~{memory}"()
  br label %done
done:
  %result = phi i32 [ %twice, %entry ], [ %twice, %entry ], [ %logged, %more ]
  %never = fcmp nnan false float 1.0, 2.0
  ret i32 %result
}

attributes #0 = { nounwind allocsize(1) memory(argmem: read) "cold"="very" }
attributes #1 = { "on"="variable" }

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!types = !{!13, !14, !15, !16, !17, !18}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug, globals: !{!11})
!2 = !DIFile(filename: "sample.c", directory: "/src")
!3 = !DIFile(filename: "inline.h", directory: "/include")
!4 = distinct !DISubprogram(name: "sum", file: !2, line: 10, type: !5, thisAdjustment: -8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !1)
!5 = !DISubroutineType(types: !{!6})
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "slot", scope: !4, file: !2, line: 11, type: !6)
!8 = !DILocation(line: 12, column: 3, scope: !4)
!9 = !DILocation(line: 70, column: 9, scope: !10, inlinedAt: !8)
!10 = distinct !DISubprogram(name: "helper", file: !3, line: 69, type: !5, spFlags: DISPFlagDefinition, unit: !1)
!11 = !DIGlobalVariableExpression(var: !12, expr: !DIExpression())
!12 = distinct !DIGlobalVariable(name: "numbers", scope: !1, file: !2, line: 2, type: !6)
!13 = !DISubrange(count: 4, lowerBound: -1)
!14 = !DISubrange(count: !7)
!15 = !DIEnumerator(name: "all", value: 18446744073709551615, isUnsigned: true)
!16 = !DIEnumerator(name: "huge", value: 18446744073709551616)
!17 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, dwarfAddressSpace: 0)
!18 = !GenericDINode(tag: DW_TAG_label, header: "h", operands: {!6})
