; ModuleID = '<stdin>'
source_filename = "tour.c"
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "powerpc64le-unknown-linux-gnu"

module asm ".set one, 1"

%0 = type <{ i8, [2 x i16] }>
%list = type { i32, %list*, <2 x half> }
%hidden = type opaque

$any = comdat any

$largest = comdat largest

$exact = comdat exactmatch

$single = comdat nodeduplicate

$sized = comdat samesize

@head = internal constant %list { i32 -7, %list* @head, <2 x half> <half 0xH3C00, half 0xH8000> }, section "data", align 16
@text = private unnamed_addr constant [4 x i8] c"a\22\FF\00"
@word = local_unnamed_addr constant [3 x i8] c"a_9"
@0 = weak_odr thread_local(initialexec) global %0 <{ i8 1, [2 x i16] [i16 2, i16 -3] }>, comdat($largest), !custom !0
@any = linkonce_odr hidden thread_local global i1 true, comdat
@exact = linkonce protected thread_local(localdynamic) global i8 undef, comdat
@single = weak dllexport thread_local(localexec) global i64 -9223372036854775808, comdat
@sized = dso_local global [2 x double] [double 1.500000e+00, double 0x7FF8000000000001], comdat
@common = common global [3 x %list] zeroinitializer
@"odd name\01" = available_externally global float 0x36A0000000000000
@absent = extern_weak global i8
@imported = external dllimport global i8
@far = external addrspace(3) externally_initialized global %hidden, partition "side" #0
@poisoned = global i8 poison
@brain = global [2 x bfloat] [bfloat 0xR3F80, bfloat 0xRC000]
@wide = global { i128, x86_fp80, fp128, ppc_fp128 } { i128 -170141183460469231731687303715884105727, x86_fp80 0xK4000C000000000000001, fp128 0xL00000000000000014000000000000000, ppc_fp128 0xM3FF00000000000000000000000000001 }
@llvm.used = appending global [1 x i8*] [i8* @absent], section "llvm.metadata"
@label = global i8* blockaddress(@branches, %again)
@near = global void ()* dso_local_equivalent @plain
@unchecked = global void ()* no_cfi @plain
@inside = global i8* getelementptr inbounds ([4 x i8], [4 x i8]* @text, i64 0, i64 2)
@slot = global i16* getelementptr (%0, %0* @0, i32 0, inrange i32 1, i32 1)
@moved = global %hidden* addrspacecast (%hidden addrspace(3)* @far to %hidden*)
@fixed = global i8* inttoptr (i64 4096 to i8*)
@distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (i8* @absent to i64), i64 ptrtoint (i8* @imported to i64)) to i32)
@mixed = global i64 xor (i64 add nuw (i64 ptrtoint (i8* @absent to i64), i64 1), i64 5)
@product = global i64 mul (i64 ptrtoint (i8* @absent to i64), i64 3)
@shifted = global i64 shl (i64 ptrtoint (i8* @absent to i64), i64 3)
@compared = global i1 icmp ult (i8* @absent, i8* @imported)
@masked = global i128 sext (i64 and (i64 ashr exact (i64 ptrtoint (i8* @absent to i64), i64 3), i64 5) to i128)
@choice = global i8 select (i1 icmp ult (i8* @absent, i8* @imported), i8 1, i8 2)
@quotient = global i64 udiv (i64 ptrtoint (i8* @absent to i64), i64 3)
@negated = global double fneg (double bitcast (i64 ptrtoint (i8* @absent to i64) to double))
@lane = global i32 extractelement (<2 x i32> bitcast (i64 ptrtoint (i8* @absent to i64) to <2 x i32>), i64 ptrtoint (i8* @imported to i64))
@lanes = global <2 x i32> insertelement (<2 x i32> <i32 1, i32 2>, i32 3, i64 ptrtoint (i8* @imported to i64))
@counter = global i32 0, !dbg !1

@other = protected unnamed_addr alias [4 x i8], [4 x i8]* @text

@chosen = ifunc void (), void ()* ()* @resolver

declare !custom !0 void @plain()

declare void @take_lanes(<vscale x 2 x i8*>, <vscale x 4 x i8*>)

define void @shuffles() {
  call void @take_lanes(<vscale x 2 x i8*> shufflevector (<vscale x 2 x i8*> insertelement (<vscale x 2 x i8*> undef, i8* @absent, i32 0), <vscale x 2 x i8*> undef, <vscale x 2 x i32> zeroinitializer), <vscale x 4 x i8*> shufflevector (<vscale x 2 x i8*> insertelement (<vscale x 2 x i8*> undef, i8* @imported, i32 0), <vscale x 2 x i8*> undef, <vscale x 4 x i32> zeroinitializer))
  ret void
}

declare void @take_mmx(x86_mmx)

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)

define internal void ()* @resolver() section "early" comdat($any) align 32 gc "shadow-stack" prefix i32 1 prologue i8 2 {
  ret void ()* null
}

define void @integers(i32 %a, i32 %b) {
  %add = add nuw i32 %a, %b
  %sub = sub nsw i32 %a, %b
  %mul = mul nuw nsw i32 %a, %b
  %udiv = udiv exact i32 %a, %b
  %sdiv = sdiv i32 %a, %b
  %urem = urem i32 %a, %b
  %srem = srem i32 %a, %b
  %shl = shl nsw i32 %a, %b
  %lshr = lshr exact i32 %a, %b
  %ashr = ashr i32 %a, %b
  %and = and i32 %a, %b
  %or = or i32 %a, %b
  %xor = xor i32 %a, %b
  %eq = icmp eq i32 %a, 7
  %ne = icmp ne i32 %a, 7
  %ugt = icmp ugt i32 %a, 7
  %uge = icmp uge i32 %a, 7
  %ult = icmp ult i32 %a, 7
  %ule = icmp ule i32 %a, 7
  %sgt = icmp sgt i32 %a, 7
  %sge = icmp sge i32 %a, 7
  %slt = icmp slt i32 %a, 7
  %sle = icmp sle i32 %a, 7
  ret void
}

define void @floats(float %a, float %b) {
  %fadd = fadd nnan float %a, %b
  %fsub = fsub ninf nsz float %a, %b
  %fmul = fmul fast float %a, %b
  %fdiv = fdiv arcp float %a, %b
  %frem = frem reassoc contract afn float %a, %b
  %fneg = fneg nsz float %a
  %false = fcmp false float %a, 5.000000e-01
  %oeq = fcmp oeq float %a, 5.000000e-01
  %ogt = fcmp ogt float %a, 5.000000e-01
  %oge = fcmp oge float %a, 5.000000e-01
  %olt = fcmp nnan olt float %a, 5.000000e-01
  %ole = fcmp ole float %a, 5.000000e-01
  %one = fcmp one float %a, 5.000000e-01
  %ord = fcmp ord float %a, 5.000000e-01
  %uno = fcmp uno float %a, 5.000000e-01
  %ueq = fcmp ueq float %a, 5.000000e-01
  %ugt = fcmp ugt float %a, 5.000000e-01
  %uge = fcmp uge float %a, 5.000000e-01
  %ult = fcmp ult float %a, 5.000000e-01
  %ule = fcmp ule float %a, 5.000000e-01
  %une = fcmp une float %a, 5.000000e-01
  %true = fcmp true float %a, 5.000000e-01
  ret void
}

define void @atomics(i32* %p, float* %q) {
  %xchg = atomicrmw xchg i32* %p, i32 1 monotonic, align 4
  %add = atomicrmw add i32* %p, i32 1 acquire, align 4
  %sub = atomicrmw sub i32* %p, i32 1 release, align 4
  %and = atomicrmw and i32* %p, i32 1 acq_rel, align 4
  %nand = atomicrmw nand i32* %p, i32 1 seq_cst, align 4
  %or = atomicrmw or i32* %p, i32 1 monotonic, align 4
  %xor = atomicrmw xor i32* %p, i32 1 acquire, align 4
  %max = atomicrmw max i32* %p, i32 1 release, align 4
  %min = atomicrmw min i32* %p, i32 1 acq_rel, align 4
  %umax = atomicrmw umax i32* %p, i32 1 seq_cst, align 4
  %umin = atomicrmw umin i32* %p, i32 1 monotonic, align 4
  %fadd = atomicrmw fadd float* %q, float 1.000000e+00 monotonic, align 4
  %fsub = atomicrmw fsub float* %q, float 1.000000e+00 monotonic, align 4
  %seen = load atomic i32, i32* %p syncscope("agent") unordered, align 4
  store atomic volatile i32 %seen, i32* %p release, align 8
  %swapped = cmpxchg weak i32* %p, i32 %seen, i32 0 acq_rel monotonic, align 16
  fence syncscope("singlethread") seq_cst
  ret void
}

define <4 x float> @values(i32 %a, <4 x float> %v, i8* %p, i1 %c) {
  %trunc = trunc i32 %a to i8
  %zext = zext i32 %a to i64
  %sext = sext i32 %a to i64
  %uitofp = uitofp i32 %a to float
  %sitofp = sitofp i32 %a to double
  %fptoui = fptoui float %uitofp to i16
  %fptosi = fptosi float %uitofp to i16
  %fptrunc = fptrunc double %sitofp to half
  %fpext = fpext float %uitofp to fp128
  %ptrtoint = ptrtoint i8* %p to i64
  %inttoptr = inttoptr i64 %sext to i8*
  %bitcast = bitcast <4 x float> %v to i128
  %addrspacecast = addrspacecast i8* %p to i8 addrspace(1)*
  %one = extractelement <4 x float> %v, i64 %zext
  %put = insertelement <4 x float> undef, float %one, i32 0
  %mixed = shufflevector <4 x float> %put, <4 x float> %v, <4 x i32> <i32 0, i32 undef, i32 5, i32 0>
  %picked = select ninf i1 %c, <4 x float> %mixed, <4 x float> <float 2.000000e+00, float 2.000000e+00, float 2.000000e+00, float 2.000000e+00>
  %pair = insertvalue { i32, [2 x i64] } undef, i64 %zext, 1, 1
  %part = extractvalue { i32, [2 x i64] } %pair, 1
  %next = va_arg i8* %p, double
  %frozen = freeze <4 x float> %picked
  ret <4 x float> %picked
}

define fastcc void @memory(%list* %p, i32 %n) {
  %slots = alloca %list, i32 %n, align 4294967296
  %error = alloca swifterror i8*, align 8
  %arguments = alloca inalloca i32, align 4
  %field = getelementptr inbounds %list, %list* %slots, i32 %n, i32 1
  store volatile %list* %p, %list** %field, align 8, !nontemporal !60, !custom !0
  %count = load volatile i32, i32* %arguments, align 2, !tbaa !61, !range !64
  ret void
}

define i32 @branches(i32 %n, i8* %target) {
entry:
  switch i32 %n, label %done [
    i32 1, label %again
    i32 -2, label %jump
  ]

again:                                            ; preds = %jump, %again, %entry
  %count = phi i32 [ 0, %entry ], [ %more, %again ], [ 5, %jump ]
  %weight = phi nsz float [ 0.000000e+00, %entry ], [ %weight, %again ], [ 1.000000e+00, %jump ]
  %more = add i32 %count, 1
  %stop = icmp eq i32 %more, %n
  br i1 %stop, label %done, label %again, !prof !65, !llvm.loop !66

jump:                                             ; preds = %entry
  indirectbr i8* %target, [label %again, label %done]

done:                                             ; preds = %jump, %again, %entry
  ret i32 %n
}

define void @assembly() {
  callbr void asm sideeffect "b ${0:l}", "X"(i8* blockaddress(@assembly, %away))
          to label %on [label %away]

on:                                               ; preds = %0
  ret void

away:                                             ; preds = %0
  unreachable
}

declare i32 @personality(...)

declare float @variadic(i8*, ...)

declare i32 @llvm.ctpop.i32(i32)

define void @calls(%list* %p, i32* %q) personality i32 (...)* @personality {
  %1 = notail call nnan float (i8*, ...) @variadic(i8* nonnull @imported, i8 signext 1) [ "deopt"(i32 1), "own"() ]
  %2 = tail call i32 @llvm.ctpop.i32(i32 6)
  call void @plain() #58
  call void asm sideeffect alignstack inteldialect unwind "inc $0", "=*m"(i32* elementtype(i32) %q)
  invoke fastcc void @memory(%list* %p, i32 %2)
          to label %returned unwind label %thrown

returned:                                         ; preds = %0
  musttail call void @calls(%list* %p, i32* %q)
  ret void

thrown:                                           ; preds = %0
  %3 = landingpad { i8*, i32 }
          cleanup
          catch i8* @absent
          filter [1 x i8*] [i8* @imported]
  resume { i8*, i32 } %3
}

define void @funclets() personality i32 (...)* @personality {
  invoke void @chosen()
          to label %out unwind label %dispatch

dispatch:                                         ; preds = %0
  %choice = catchswitch within none [label %handler] unwind label %tidy

handler:                                          ; preds = %dispatch
  %caught = catchpad within %choice [i32 64, i8* null]
  call void @plain() [ "funclet"(token %caught) ]
  catchret from %caught to label %out

tidy:                                             ; preds = %dispatch
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller

out:                                              ; preds = %handler, %0
  unreachable
}

; Function Attrs: alwaysinline
declare void @alwaysinline() #1

; Function Attrs: argmemonly
declare void @argmemonly() #2

; Function Attrs: cold
declare void @cold() #3

; Function Attrs: convergent
declare void @convergent() #4

; Function Attrs: disable_sanitizer_instrumentation
declare void @disable_sanitizer_instrumentation() #5

; Function Attrs: hot
declare void @hot() #6

declare void @inreg(i8* inreg)

; Function Attrs: inaccessiblememonly
declare void @inaccessiblememonly() #7

; Function Attrs: inaccessiblemem_or_argmemonly
declare void @inaccessiblemem_or_argmemonly() #8

; Function Attrs: inlinehint
declare void @inlinehint() #9

; Function Attrs: minsize
declare void @minsize() #10

; Function Attrs: mustprogress
declare void @mustprogress() #11

; Function Attrs: naked
declare void @naked() #12

declare void @nest(i8* nest)

declare void @noalias(i8* noalias)

; Function Attrs: nobuiltin
declare void @nobuiltin() #13

; Function Attrs: nocallback
declare void @nocallback() #14

declare void @nocapture(i8* nocapture)

; Function Attrs: nocf_check
declare void @nocf_check() #15

; Function Attrs: noduplicate
declare void @noduplicate() #16

; Function Attrs: nofree
declare void @nofree() #17

declare void @nofree.parameter(i8* nofree)

; Function Attrs: noimplicitfloat
declare void @noimplicitfloat() #18

; Function Attrs: noinline
declare void @noinline() #19

; Function Attrs: nomerge
declare void @nomerge() #20

; Function Attrs: noprofile
declare void @noprofile() #21

; Function Attrs: norecurse
declare void @norecurse() #22

; Function Attrs: noredzone
declare void @noredzone() #23

; Function Attrs: noreturn
declare void @noreturn() #24

; Function Attrs: nosanitize_coverage
declare void @nosanitize_coverage() #25

; Function Attrs: nosync
declare void @nosync() #26

declare void @noundef(i8* noundef)

; Function Attrs: nounwind
declare void @nounwind() #27

; Function Attrs: nonlazybind
declare void @nonlazybind() #28

declare void @nonnull(i8* nonnull)

; Function Attrs: null_pointer_is_valid
declare void @null_pointer_is_valid() #29

; Function Attrs: optforfuzzing
declare void @optforfuzzing() #30

; Function Attrs: optsize
declare void @optsize() #31

; Function Attrs: readnone
declare void @readnone() #32

declare void @readnone.parameter(i8* readnone)

; Function Attrs: readonly
declare void @readonly() #33

declare void @readonly.parameter(i8* readonly)

; Function Attrs: returns_twice
declare void @returns_twice() #34

declare void @signext(i8 signext)

; Function Attrs: safestack
declare void @safestack() #35

; Function Attrs: sanitize_address
declare void @sanitize_address() #36

; Function Attrs: sanitize_hwaddress
declare void @sanitize_hwaddress() #37

; Function Attrs: sanitize_memtag
declare void @sanitize_memtag() #38

; Function Attrs: sanitize_memory
declare void @sanitize_memory() #39

; Function Attrs: sanitize_thread
declare void @sanitize_thread() #40

; Function Attrs: shadowcallstack
declare void @shadowcallstack() #41

; Function Attrs: speculatable
declare void @speculatable() #42

; Function Attrs: speculative_load_hardening
declare void @speculative_load_hardening() #43

; Function Attrs: ssp
declare void @ssp() #44

; Function Attrs: sspreq
declare void @sspreq() #45

; Function Attrs: sspstrong
declare void @sspstrong() #46

; Function Attrs: strictfp
declare void @strictfp() #47

declare void @swiftasync(i8* swiftasync)

declare void @swifterror(i8** swifterror)

declare void @swiftself(i8* swiftself)

; Function Attrs: willreturn
declare void @willreturn() #48

; Function Attrs: writeonly
declare void @writeonly() #49

declare void @writeonly.parameter(i8* writeonly)

declare void @zeroext(i8 zeroext)

; Function Attrs: jumptable
declare void @jumptable() unnamed_addr #50

; Function Attrs: noinline optnone
declare void @optnone() #51

declare i8* @returned(i8* returned)

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare i32 @llvm.ctlz.i32(i32, i1 immarg) #52

declare void @byval(%list* byval(%list) align 8)

declare void @sret(%list* sret(%list))

declare void @inalloca(%list* inalloca(%list))

declare void @byref(%list* byref(%list))

declare void @preallocated(%list* preallocated(%list))

declare dereferenceable(8) i8* @dereferenceable(i8* dereferenceable_or_null(4294967296))

; Function Attrs: allocsize(1,0)
declare noalias i8* @allocsize(i64, i64) #53

; Function Attrs: alignstack(16)
declare void @alignstack(i8 alignstack(4)) #54

; Function Attrs: uwtable
declare void @uwtable() #55

declare void @strings(i8 "on"="parameter") #56

; Function Attrs: vscale_range(2,16)
declare void @vscale_range() #57

declare fastcc void @cc8()

declare coldcc void @cc9()

declare ghccc void @cc10()

declare webkit_jscc void @cc12()

declare anyregcc void @cc13()

declare preserve_mostcc void @cc14()

declare preserve_allcc void @cc15()

declare swiftcc void @cc16()

declare cxx_fast_tlscc void @cc17()

declare tailcc void @cc18()

declare cfguard_checkcc void @cc19()

declare swifttailcc void @cc20()

declare x86_stdcallcc void @cc64()

declare x86_fastcallcc void @cc65()

declare arm_apcscc void @cc66()

declare arm_aapcscc void @cc67()

declare arm_aapcs_vfpcc void @cc68()

declare msp430_intrcc void @cc69()

declare x86_thiscallcc void @cc70()

declare ptx_kernel void @cc71()

declare ptx_device void @cc72()

declare spir_func void @cc75()

declare spir_kernel void @cc76()

declare intel_ocl_bicc void @cc77()

declare x86_64_sysvcc void @cc78()

declare win64cc void @cc79()

declare x86_vectorcallcc void @cc80()

declare hhvmcc void @cc81()

declare hhvm_ccc void @cc82()

declare x86_intrcc void @cc83()

declare avr_intrcc  void @cc84()

declare avr_signalcc  void @cc85()

declare amdgpu_vs void @cc87()

declare amdgpu_gs void @cc88()

declare amdgpu_ps void @cc89()

declare amdgpu_cs void @cc90()

declare amdgpu_kernel void @cc91()

declare x86_regcallcc void @cc92()

declare amdgpu_hs void @cc93()

declare amdgpu_ls void @cc95()

declare amdgpu_es void @cc96()

declare aarch64_vector_pcs void @cc97()

declare aarch64_sve_vector_pcs void @cc98()

declare amdgpu_gfx void @cc100()

declare cc1023 void @cc1023()

declare void @llvm.dbg.declare(metadata, metadata, metadata)

declare void @llvm.dbg.value(metadata, metadata, metadata)

declare void @llvm.dbg.label(metadata)

define i32 @described(i32 %x) !dbg !35 {
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !37, metadata !DIExpression(DW_OP_plus_uconst, 4, DW_OP_deref)), !dbg !68
  %twice = shl i32 %x, 1, !dbg !68
  call void @llvm.dbg.value(metadata i32 %twice, metadata !54, metadata !DIExpression(DW_OP_LLVM_fragment, 8, 16)), !dbg !68
  call void @llvm.dbg.value(metadata i32 3, metadata !54, metadata !DIExpression()), !dbg !68
  call void @llvm.dbg.value(metadata !DIArgList(i32 %x, i32 %late), metadata !54, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !68
  call void @llvm.dbg.label(metadata !69), !dbg !68
  %late = add i32 %twice, 1, !dbg !70
  ret i32 %late, !dbg !70
}

attributes #0 = { "bss-section"="zeros" }
attributes #1 = { alwaysinline }
attributes #2 = { argmemonly }
attributes #3 = { cold }
attributes #4 = { convergent }
attributes #5 = { disable_sanitizer_instrumentation }
attributes #6 = { hot }
attributes #7 = { inaccessiblememonly }
attributes #8 = { inaccessiblemem_or_argmemonly }
attributes #9 = { inlinehint }
attributes #10 = { minsize }
attributes #11 = { mustprogress }
attributes #12 = { naked }
attributes #13 = { nobuiltin }
attributes #14 = { nocallback }
attributes #15 = { nocf_check }
attributes #16 = { noduplicate }
attributes #17 = { nofree }
attributes #18 = { noimplicitfloat }
attributes #19 = { noinline }
attributes #20 = { nomerge }
attributes #21 = { noprofile }
attributes #22 = { norecurse }
attributes #23 = { noredzone }
attributes #24 = { noreturn }
attributes #25 = { nosanitize_coverage }
attributes #26 = { nosync }
attributes #27 = { nounwind }
attributes #28 = { nonlazybind }
attributes #29 = { null_pointer_is_valid }
attributes #30 = { optforfuzzing }
attributes #31 = { optsize }
attributes #32 = { readnone }
attributes #33 = { readonly }
attributes #34 = { returns_twice }
attributes #35 = { safestack }
attributes #36 = { sanitize_address }
attributes #37 = { sanitize_hwaddress }
attributes #38 = { sanitize_memtag }
attributes #39 = { sanitize_memory }
attributes #40 = { sanitize_thread }
attributes #41 = { shadowcallstack }
attributes #42 = { speculatable }
attributes #43 = { speculative_load_hardening }
attributes #44 = { ssp }
attributes #45 = { sspreq }
attributes #46 = { sspstrong }
attributes #47 = { strictfp }
attributes #48 = { willreturn }
attributes #49 = { writeonly }
attributes #50 = { jumptable }
attributes #51 = { noinline optnone }
attributes #52 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #53 = { allocsize(1,0) }
attributes #54 = { alignstack=16 }
attributes #55 = { uwtable }
attributes #56 = { "bare" "key"="va\22lue" }
attributes #57 = { vscale_range(2,16) }
attributes #58 = { builtin }

!named = !{!0, !20}
!llvm.dbg.cu = !{!21}
!llvm.module.flags = !{!46}
!nodes = !{!47, !49, !50, !56, !57, !58, !59}

!0 = distinct !{!0, null, !"s\00", [4 x i8]* @text, double 2.500000e+00}
!1 = !DIGlobalVariableExpression(var: !2, expr: !DIExpression(DW_OP_constu, 4294967296, DW_OP_minus))
!2 = distinct !DIGlobalVariable(name: "counter", linkageName: "_Z7counter", scope: !3, file: !6, line: 21, type: !7, isLocal: false, isDefinition: true, declaration: !8, templateParams: !19, align: 128, annotations: !17)
!3 = !DINamespace(name: "space", scope: !4, exportSymbols: true)
!4 = !DIModule(scope: null, name: "unit", configMacros: "-DX", includePath: "/include", apinotes: "notes", file: !5, line: 9, isDecl: true)
!5 = !DIFile(filename: "tour.h", directory: "", source: "int y;")
!6 = !DIFile(filename: "tour.c", directory: "/src", checksumkind: CSK_MD5, checksum: "0123456789abcdef0123456789abcdef", source: "int x;")
!7 = !DIBasicType(name: "int", size: 32, align: 16, encoding: DW_ATE_signed, flags: DIFlagBigEndian)
!8 = !DIDerivedType(tag: DW_TAG_member, name: "bits", scope: !9, file: !5, line: 12, baseType: !7, size: 3, align: 32, offset: 65, flags: DIFlagBitField, extraData: i64 64, annotations: !17)
!9 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "shape", scope: !3, file: !5, line: 11, size: 192, align: 64, offset: 8, flags: DIFlagPublic | DIFlagSingleInheritance, elements: !10, runtimeLang: DW_LANG_ObjC, vtableHolder: !9, templateParams: !14, identifier: "_ZTS5shape", annotations: !17)
!10 = !{!8, !11}
!11 = !DISubprogram(name: "described", scope: !9, file: !5, line: 13, type: !12, containingType: !9, virtualIndex: 2, thisAdjustment: -8, spFlags: DISPFlagPureVirtual | DISPFlagLocalToUnit)
!12 = !DISubroutineType(flags: DIFlagLValueReference, cc: DW_CC_BORLAND_pascal, types: !13)
!13 = !{null, !7}
!14 = !{!15, !16}
!15 = !DITemplateTypeParameter(name: "T", type: !7, defaulted: true)
!16 = !DITemplateValueParameter(name: "N", type: !7, defaulted: true, value: i32 4)
!17 = !{!18}
!18 = !{!"btf_decl_tag", !"note"}
!19 = !{!15}
!20 = !{}
!21 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !6, producer: "tour", isOptimized: true, flags: "-O2", runtimeVersion: 2, splitDebugFilename: "tour.dwo", emissionKind: FullDebug, enums: !22, retainedTypes: !27, globals: !28, imports: !29, macros: !42, dwoId: 81985529216486895, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: GNU, rangesBaseAddress: true, sysroot: "/root", sdk: "kit")
!22 = !{!23}
!23 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "kind", baseType: !7, size: 128, elements: !24)
!24 = !{!25, !26}
!25 = !DIEnumerator(name: "low", value: -3)
!26 = !DIEnumerator(name: "high", value: 18446744073709551616, isUnsigned: true)
!27 = !{!9}
!28 = !{!1}
!29 = !{!30, !32, !39, !41}
!30 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "alias", scope: !21, entity: !3, file: !6, line: 3, elements: !31)
!31 = !{!32}
!32 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !33, entity: !7)
!33 = !DILexicalBlockFile(scope: !34, file: !5, discriminator: 6)
!34 = distinct !DILexicalBlock(scope: !35, file: !6, line: 32, column: 5)
!35 = distinct !DISubprogram(name: "described", linkageName: "_Z9described", scope: !9, file: !6, line: 30, type: !12, scopeLine: 31, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !21, templateParams: !38, declaration: !11, retainedNodes: !36, thrownTypes: !22, annotations: !17)
!36 = !{!37}
!37 = !DILocalVariable(name: "x", arg: 1, scope: !35, file: !6, line: 30, type: !7, flags: DIFlagArtificial, align: 256, annotations: !17)
!38 = !{!16}
!39 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !40, entity: !23)
!40 = distinct !DISubprogram(name: "inlined", scope: null, file: !5, type: !12, spFlags: DISPFlagDefinition, unit: !21)
!41 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !35, entity: !9)
!42 = !{!43}
!43 = !DIMacroFile(line: 1, file: !5, nodes: !44)
!44 = !{!45}
!45 = !DIMacro(type: DW_MACINFO_define, line: 2, name: "ONE", value: "1")
!46 = !{i32 2, !"Debug Info Version", i32 3}
!47 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!48, null})
!48 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64, dwarfAddressSpace: 0)
!49 = !DIObjCProperty(name: "p", file: !5, line: 51, setter: "set", getter: "get", attributes: 7, type: !7)
!50 = !DICompositeType(tag: DW_TAG_array_type, baseType: !7, elements: !51, dataLocation: !54, associated: !37, allocated: !DIExpression(DW_OP_constu, 1), rank: 2)
!51 = !{!52, !53, !55}
!52 = !DISubrange(count: 4, lowerBound: -1)
!53 = !DISubrange(count: !54)
!54 = !DILocalVariable(name: "y", scope: !34, type: !7)
!55 = !DISubrange(lowerBound: !37, upperBound: !54, stride: !DIExpression(DW_OP_constu, 8))
!56 = !DICompositeType(tag: DW_TAG_variant_part, discriminator: !8)
!57 = !DICommonBlock(scope: !35, declaration: !2, name: "block", file: !5, line: 54)
!58 = !DIGenericSubrange(count: !54, lowerBound: 1, stride: !37)
!59 = !DIStringType(name: "line", stringLength: !54, stringLengthExpression: !DIExpression(DW_OP_constu, 2), stringLocationExpression: !DIExpression(DW_OP_deref), size: 80, align: 8, encoding: DW_ATE_ASCII)
!60 = !{i32 1}
!61 = !{!62, !62, i64 0}
!62 = !{!"int", !63, i64 0}
!63 = !{!"root"}
!64 = !{i32 -1, i32 9}
!65 = !{!"branch_weights", i32 1, i32 99}
!66 = distinct !{!66, !67}
!67 = !{!"llvm.loop.unroll.disable"}
!68 = !DILocation(line: 70000, column: 2, scope: !33)
!69 = !DILabel(scope: !35, name: "here", file: !6, line: 35)
!70 = !DILocation(line: 5, scope: !40, inlinedAt: !71, isImplicitCode: true)
!71 = distinct !DILocation(line: 36, column: 3, scope: !35)
