; ModuleID = '<stdin>'
source_filename = "newest.c"
target triple = "aarch64-unknown-linux-gnu"

module asm "nop"

%0 = type <{ i8, [2 x i16] }>
%node = type { i32, ptr, <2 x half> }
%hidden = type opaque

$shared = comdat largest

@first = internal constant %node { i32 -7, ptr getelementptr inbounds nuw (i8, ptr @text, i64 2), <2 x half> <half 0xH3C00, half 0xH4000> }, section "data", align 16, !dbg !0
@text = private unnamed_addr constant [4 x i8] c"abc\00"
@packed = weak_odr thread_local(initialexec) global %0 <{ i8 1, [2 x i16] [i16 2, i16 -3] }>, no_sanitize_address, comdat($shared), !custom !6
@far = external addrspace(3) externally_initialized global %hidden, partition "side", code_model "large" #0
@numbers = hidden global { i128, x86_fp80, fp128, ppc_fp128 } { i128 -170141183460469231731687303715884105728, x86_fp80 0xK4000C000000000000001, fp128 0xL00000000000000014000000000000000, ppc_fp128 0xM3FF00000000000000000000000000001 }
@addresses = global [5 x ptr] [ptr blockaddress(@branches, %again), ptr dso_local_equivalent @callee, ptr no_cfi @callee, ptr ptrauth (ptr @callee, i32 1, i64 2, ptr @text), ptr getelementptr inrange(-8, 8) (i8, ptr @first, i64 8)]
@distance = global i64 sub (i64 ptrtoint (ptr @text to i64), i64 ptrtoaddr (ptr @first to i64))

@other = protected alias i8, ptr @text

@chosen = ifunc void (), ptr @resolver

; Function Attrs: memory(read, argmem: readwrite, errnomem: write, target_mem0: none)
declare !custom !6 range(i32 1, 9) i32 @callee(ptr byval(%node) align 8 captures(address) initializes((0, 4), (8, 12)), float nofpclass(nan), ...) #1

declare i32 @personality(...)

declare void @handle(target("spirv.Image", float, 1, 2))

define internal ptr @resolver() gc "shadow-stack" prefix i32 1 prologue i8 2 {
  ret ptr null
}

; Function Attrs: alignstack(16) uwtable(sync) vscale_range(1,16)
define <4 x float> @values(i32 %a, <4 x float> %v, ptr %p) #2 {
  %sum = add nuw nsw i32 %a, 1
  %bits = or disjoint i32 %sum, 8
  %wide = zext nneg i32 %bits to i64
  %less = icmp samesign ult i32 %a, %sum
  %minus = fneg nnan <4 x float> %v
  %scaled = fmul fast <4 x float> %minus, splat (float 2.000000e+00)
  %one = extractelement <4 x float> %scaled, i64 %wide
  %put = insertelement <4 x float> poison, float %one, i32 0
  %mixed = shufflevector <4 x float> %put, <4 x float> undef, <4 x i32> <i32 0, i32 poison, i32 1, i32 0>
  %picked = select ninf i1 %less, <4 x float> %mixed, <4 x float> zeroinitializer
  %pair = insertvalue { i32, [2 x i64] } undef, i64 %wide, 1, 1
  %part = extractvalue { i32, [2 x i64] } %pair, 1
  %next = va_arg ptr %p, double
  %frozen = freeze <4 x float> %picked
  ret <4 x float> %frozen
}

define fastcc void @memory(ptr %p, i32 %n) {
  %slots = alloca %node, i32 %n, align 4294967296
  %field = getelementptr nusw %node, ptr %slots, i32 %n, i32 1
  store volatile ptr %p, ptr %field, align 8, !nontemporal !17, !custom !6
  %seen = load atomic i32, ptr %p syncscope("agent") acquire, align 4
  store atomic i32 %seen, ptr %p release, align 4
  %swapped = cmpxchg weak ptr %p, i32 %seen, i32 0 acq_rel monotonic, align 8
  %old = atomicrmw volatile usub_sat ptr %p, i32 1 seq_cst, align 4
  fence syncscope("singlethread") seq_cst
  ret void
}

define i32 @branches(i32 %n, ptr %target) {
entry:
  switch i32 %n, label %done [
    i32 1, label %again
    i32 2, label %jump
    i32 3, label %again
  ]

again:                                            ; preds = %jump, %again, %entry, %entry
  %count = phi i32 [ 0, %entry ], [ 0, %entry ], [ %more, %again ], [ 5, %jump ]
  %more = add i32 %count, 1
  %stop = icmp eq i32 %more, %n
  br i1 %stop, label %done, label %again

jump:                                             ; preds = %assembly, %entry
  indirectbr ptr %target, [label %again, label %assembly]

assembly:                                         ; preds = %jump
  callbr void asm sideeffect "b ${0:l}", "!i"()
          to label %done [label %jump]

done:                                             ; preds = %assembly, %again, %entry
  ret i32 %n
}

define void @calls(ptr %p) personality ptr @personality {
  %1 = notail call i32 (ptr, float, ...) @callee(ptr byval(%node) %p, float 5.000000e-01, i8 signext 1) [ "deopt"(i32 1), "own"(metadata !"word") ]
  invoke fastcc void @memory(ptr %p, i32 %1)
          to label %2 unwind label %3

2:                                                ; preds = %0
  ret void

3:                                                ; preds = %0
  %4 = landingpad { ptr, i32 }
          cleanup
          catch ptr @text
          filter [1 x ptr] [ptr @first]
  resume { ptr, i32 } %4
}

define void @funclets() personality ptr @personality {
  invoke void @chosen()
          to label %out unwind label %dispatch

dispatch:                                         ; preds = %0
  %choice = catchswitch within none [label %handler] unwind label %tidy

handler:                                          ; preds = %dispatch
  %caught = catchpad within %choice [i32 64, ptr null]
  catchret from %caught to label %out

tidy:                                             ; preds = %dispatch
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller

out:                                              ; preds = %handler, %0
  unreachable
}

define i32 @described(i32 %x) !dbg !18 {
  %slot = alloca i32, align 4, !DIAssignID !21
    #dbg_assign(i32 poison, !22, !DIExpression(), !21, ptr %slot, !DIExpression(), !23)
    #dbg_value(i32 %twice, !22, !DIExpression(), !23)
  %twice = shl i32 %x, 1, !dbg !23
    #dbg_value(!DIArgList(i32 %x, i32 %late), !22, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !23)
    #dbg_label(!24, !25)
  %late = add i32 %twice, 1, !dbg !25
  ret i32 %late, !dbg !23
}

attributes #0 = { "bss-section"="zeros" }
attributes #1 = { memory(read, argmem: readwrite, errnomem: write, target_mem0: none) "bare" "key"="value" }
attributes #2 = { alignstack=16 uwtable(sync) vscale_range(1,16) }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!7}
!types = !{!8, !12, !13, !14, !15, !16}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "first", scope: !2, type: !5, isLocal: true, isDefinition: true)
!2 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C, sourceLanguageVersion: 201112, file: !3, producer: "hand", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false)
!3 = !DIFile(filename: "newest.c", directory: "", checksumkind: CSK_MD5, checksum: "0123456789abcdef0123456789abcdef", source: "")
!4 = !{!0}
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = distinct !{!6, null, !"s", ptr @text}
!7 = !{i32 2, !"Debug Info Version", i32 3}
!8 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", size: 128, elements: !9, enumKind: DW_APPLE_ENUM_KIND_Open)
!9 = !{!10, !11}
!10 = !DIEnumerator(name: "huge", value: 18446744073709551616, isUnsigned: true)
!11 = !DIEnumerator(name: "low", value: -3)
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64, dwarfAddressSpace: 0)
!13 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !12, ptrAuthKey: 2, ptrAuthIsAddressDiscriminated: true, ptrAuthExtraDiscriminator: 1234, ptrAuthIsaPointer: false, ptrAuthAuthenticatesNullValues: true)
!14 = !DIFixedPointType(name: "ratio", size: 32, encoding: DW_ATE_signed_fixed, kind: Rational, numerator: -5, denominator: -1)
!15 = !DIObjCProperty(name: "p", setter: "set", getter: "get")
!16 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!5, null})
!17 = !{i32 1}
!18 = distinct !DISubprogram(name: "described", scope: !3, file: !3, line: 3, type: !19, thisAdjustment: -8, spFlags: DISPFlagDefinition, unit: !2, keyInstructions: true)
!19 = !DISubroutineType(types: !20)
!20 = !{!5, !5}
!21 = distinct !DIAssignID()
!22 = !DILocalVariable(name: "x", arg: 1, scope: !18, file: !3, line: 3, type: !5)
!23 = !DILocation(line: 4, column: 2, scope: !18)
!24 = !DILabel(scope: !18, name: "here", file: !3, line: 5, column: 1, isArtificial: true, coroSuspendIdx: 0)
!25 = !DILocation(line: 5, scope: !18, isImplicitCode: true, atomGroup: 7, atomRank: 2)
