; ModuleID = '<stdin>'
source_filename = "tour.c"
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "powerpc64le-unknown-linux-gnu"

module asm ".set one, 1"

%0 = type <{ i8, [2 x i16] }>
%list = type { i32, ptr, <2 x half> }
%hidden = type opaque

$any = comdat any

$largest = comdat largest

$exact = comdat exactmatch

$single = comdat nodeduplicate

$sized = comdat samesize

@head = internal constant %list { i32 -7, ptr @head, <2 x half> <half 0xH3C00, half 0xH8000> }, section "data", align 16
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
@watched = global i8 0, no_sanitize_address, no_sanitize_hwaddress
@tagged = global i8 0, sanitize_memtag, sanitize_address_dyninit
@poisoned = global i8 poison
@brain = global [2 x bfloat] [bfloat 0xR3F80, bfloat 0xRC000]
@wide = global { i128, x86_fp80, fp128, ppc_fp128 } { i128 -170141183460469231731687303715884105727, x86_fp80 0xK4000C000000000000001, fp128 0xL00000000000000014000000000000000, ppc_fp128 0xM3FF00000000000000000000000000001 }
@llvm.used = appending global [1 x ptr] [ptr @absent], section "llvm.metadata"
@label = global ptr blockaddress(@branches, %again)
@near = global ptr dso_local_equivalent @plain
@unchecked = global ptr no_cfi @plain
@inside = global ptr getelementptr inbounds ([4 x i8], ptr @text, i64 0, i64 2)
@slot = global ptr getelementptr (%0, ptr @0, i32 0, inrange i32 1, i32 1)
@moved = global ptr addrspacecast (ptr addrspace(3) @far to ptr)
@fixed = global ptr inttoptr (i64 4096 to ptr)
@distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr @absent to i64), i64 ptrtoint (ptr @imported to i64)) to i32)
@mixed = global i64 xor (i64 add nuw (i64 ptrtoint (ptr @absent to i64), i64 1), i64 5)
@product = global i64 mul (i64 ptrtoint (ptr @absent to i64), i64 3)
@shifted = global i64 shl (i64 ptrtoint (ptr @absent to i64), i64 3)
@compared = global i1 icmp ult (ptr @absent, ptr @imported)
@masked = global i128 sext (i64 and (i64 ashr exact (i64 ptrtoint (ptr @absent to i64), i64 3), i64 5) to i128)
@lane = global i32 extractelement (<2 x i32> bitcast (i64 ptrtoint (ptr @absent to i64) to <2 x i32>), i64 ptrtoint (ptr @imported to i64))
@lanes = global <2 x i32> insertelement (<2 x i32> <i32 1, i32 2>, i32 3, i64 ptrtoint (ptr @imported to i64))
@counter = global i32 0, !dbg !1

@other = protected unnamed_addr alias [4 x i8], ptr @text

@chosen = ifunc void (), ptr @resolver

declare !custom !0 void @plain()

declare void @take_lanes(<vscale x 2 x ptr>, <vscale x 4 x ptr>)

define void @shuffles() {
  call void @take_lanes(<vscale x 2 x ptr> shufflevector (<vscale x 2 x ptr> insertelement (<vscale x 2 x ptr> undef, ptr @absent, i32 0), <vscale x 2 x ptr> undef, <vscale x 2 x i32> zeroinitializer), <vscale x 4 x ptr> shufflevector (<vscale x 2 x ptr> insertelement (<vscale x 2 x ptr> undef, ptr @imported, i32 0), <vscale x 2 x ptr> undef, <vscale x 4 x i32> zeroinitializer))
  ret void
}

declare void @take_mmx(x86_mmx)

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)

declare void @take_image(target("spirv.Image", float, 1, 0, 0, 0, 0, 0, 0))

define internal ptr @resolver() section "early" comdat($any) align 32 gc "shadow-stack" prefix i32 1 prologue i8 2 {
  ret ptr null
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

define void @atomics(ptr %p, ptr %q) {
  %xchg = atomicrmw xchg ptr %p, i32 1 monotonic, align 4
  %add = atomicrmw add ptr %p, i32 1 acquire, align 4
  %sub = atomicrmw sub ptr %p, i32 1 release, align 4
  %and = atomicrmw and ptr %p, i32 1 acq_rel, align 4
  %nand = atomicrmw nand ptr %p, i32 1 seq_cst, align 4
  %or = atomicrmw or ptr %p, i32 1 monotonic, align 4
  %xor = atomicrmw xor ptr %p, i32 1 acquire, align 4
  %max = atomicrmw max ptr %p, i32 1 release, align 4
  %min = atomicrmw min ptr %p, i32 1 acq_rel, align 4
  %umax = atomicrmw umax ptr %p, i32 1 seq_cst, align 4
  %umin = atomicrmw umin ptr %p, i32 1 monotonic, align 4
  %fadd = atomicrmw fadd ptr %q, float 1.000000e+00 monotonic, align 4
  %fsub = atomicrmw fsub ptr %q, float 1.000000e+00 monotonic, align 4
  %fmax = atomicrmw fmax ptr %q, float 1.000000e+00 monotonic, align 4
  %fmin = atomicrmw fmin ptr %q, float 1.000000e+00 monotonic, align 4
  %uinc_wrap = atomicrmw volatile uinc_wrap ptr %p, i32 1 monotonic, align 8
  %udec_wrap = atomicrmw volatile udec_wrap ptr %p, i32 1 monotonic, align 8
  %seen = load atomic i32, ptr %p syncscope("agent") unordered, align 4
  store atomic volatile i32 %seen, ptr %p release, align 8
  %swapped = cmpxchg weak ptr %p, i32 %seen, i32 0 acq_rel monotonic, align 16
  fence syncscope("singlethread") seq_cst
  ret void
}

define <4 x float> @values(i32 %a, <4 x float> %v, ptr %p, i1 %c) {
  %trunc = trunc i32 %a to i8
  %zext = zext i32 %a to i64
  %sext = sext i32 %a to i64
  %uitofp = uitofp i32 %a to float
  %sitofp = sitofp i32 %a to double
  %fptoui = fptoui float %uitofp to i16
  %fptosi = fptosi float %uitofp to i16
  %fptrunc = fptrunc double %sitofp to half
  %fpext = fpext float %uitofp to fp128
  %ptrtoint = ptrtoint ptr %p to i64
  %inttoptr = inttoptr i64 %sext to ptr
  %bitcast = bitcast <4 x float> %v to i128
  %addrspacecast = addrspacecast ptr %p to ptr addrspace(1)
  %one = extractelement <4 x float> %v, i64 %zext
  %put = insertelement <4 x float> undef, float %one, i32 0
  %mixed = shufflevector <4 x float> %put, <4 x float> %v, <4 x i32> <i32 0, i32 poison, i32 5, i32 0>
  %picked = select ninf i1 %c, <4 x float> %mixed, <4 x float> <float 2.000000e+00, float 2.000000e+00, float 2.000000e+00, float 2.000000e+00>
  %pair = insertvalue { i32, [2 x i64] } undef, i64 %zext, 1, 1
  %part = extractvalue { i32, [2 x i64] } %pair, 1
  %next = va_arg ptr %p, double
  %frozen = freeze <4 x float> %picked
  ret <4 x float> %picked
}

define fastcc void @memory(ptr %p, i32 %n) {
  %slots = alloca %list, i32 %n, align 4294967296
  %error = alloca swifterror ptr, align 8
  %arguments = alloca inalloca i32, align 4
  %field = getelementptr inbounds %list, ptr %slots, i32 %n, i32 1
  store volatile ptr %p, ptr %field, align 8, !nontemporal !58, !custom !0
  %count = load volatile i32, ptr %arguments, align 2, !tbaa !59, !range !62
  ret void
}

define i32 @branches(i32 %n, ptr %target) {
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
  br i1 %stop, label %done, label %again, !prof !63, !llvm.loop !64

jump:                                             ; preds = %entry
  indirectbr ptr %target, [label %again, label %done]

done:                                             ; preds = %jump, %again, %entry
  ret i32 %n
}

define void @assembly() {
  callbr void asm sideeffect "b ${0:l}", "!i"()
          to label %on [label %away]

on:                                               ; preds = %0
  ret void

away:                                             ; preds = %0
  unreachable
}

declare i32 @personality(...)

declare float @variadic(ptr, ...)

declare i32 @llvm.ctpop.i32(i32)

define void @calls(ptr %p, ptr %q) personality ptr @personality {
  %1 = notail call nnan float (ptr, ...) @variadic(ptr nonnull @imported, i8 signext 1) [ "deopt"(i32 1), "own"() ]
  %2 = tail call i32 @llvm.ctpop.i32(i32 6)
  call void @plain() #67
  call void asm sideeffect alignstack inteldialect unwind "inc $0", "=*m"(ptr elementtype(i32) %q)
  invoke fastcc void @memory(ptr %p, i32 %2)
          to label %returned unwind label %thrown

returned:                                         ; preds = %0
  musttail call void @calls(ptr %p, ptr %q)
  ret void

thrown:                                           ; preds = %0
  %3 = landingpad { ptr, i32 }
          cleanup
          catch ptr @absent
          filter [1 x ptr] [ptr @imported]
  resume { ptr, i32 } %3
}

define void @funclets() personality ptr @personality {
  invoke void @chosen()
          to label %out unwind label %dispatch

dispatch:                                         ; preds = %0
  %choice = catchswitch within none [label %handler] unwind label %tidy

handler:                                          ; preds = %dispatch
  %caught = catchpad within %choice [i32 64, ptr null]
  call void @plain() [ "funclet"(token %caught) ]
  catchret from %caught to label %out

tidy:                                             ; preds = %dispatch
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller

out:                                              ; preds = %handler, %0
  unreachable
}

declare void @allocalign(i64 allocalign)

declare void @allocptr(ptr allocptr)

; Function Attrs: alwaysinline
declare void @alwaysinline() #1

; Function Attrs: memory(argmem: readwrite)
declare void @argmemonly() #2

; Function Attrs: cold
declare void @cold() #3

; Function Attrs: convergent
declare void @convergent() #4

; Function Attrs: disable_sanitizer_instrumentation
declare void @disable_sanitizer_instrumentation() #5

; Function Attrs: fn_ret_thunk_extern
declare void @fn_ret_thunk_extern() #6

; Function Attrs: hot
declare void @hot() #7

declare void @inreg(ptr inreg)

; Function Attrs: memory(inaccessiblemem: readwrite)
declare void @inaccessiblememonly() #8

; Function Attrs: memory(argmem: readwrite, inaccessiblemem: readwrite)
declare void @inaccessiblemem_or_argmemonly() #9

; Function Attrs: inlinehint
declare void @inlinehint() #10

; Function Attrs: minsize
declare void @minsize() #11

; Function Attrs: mustprogress
declare void @mustprogress() #12

; Function Attrs: naked
declare void @naked() #13

declare void @nest(ptr nest)

declare void @noalias(ptr noalias)

; Function Attrs: nobuiltin
declare void @nobuiltin() #14

; Function Attrs: nocallback
declare void @nocallback() #15

declare void @nocapture(ptr nocapture)

; Function Attrs: nocf_check
declare void @nocf_check() #16

; Function Attrs: noduplicate
declare void @noduplicate() #17

; Function Attrs: nofree
declare void @nofree() #18

declare void @nofree.parameter(ptr nofree)

; Function Attrs: noimplicitfloat
declare void @noimplicitfloat() #19

; Function Attrs: noinline
declare void @noinline() #20

; Function Attrs: nomerge
declare void @nomerge() #21

; Function Attrs: noprofile
declare void @noprofile() #22

; Function Attrs: norecurse
declare void @norecurse() #23

; Function Attrs: noredzone
declare void @noredzone() #24

; Function Attrs: noreturn
declare void @noreturn() #25

; Function Attrs: nosanitize_bounds
declare void @nosanitize_bounds() #26

; Function Attrs: nosanitize_coverage
declare void @nosanitize_coverage() #27

; Function Attrs: nosync
declare void @nosync() #28

declare void @noundef(ptr noundef)

; Function Attrs: nounwind
declare void @nounwind() #29

; Function Attrs: nonlazybind
declare void @nonlazybind() #30

declare void @nonnull(ptr nonnull)

; Function Attrs: null_pointer_is_valid
declare void @null_pointer_is_valid() #31

; Function Attrs: optforfuzzing
declare void @optforfuzzing() #32

; Function Attrs: optsize
declare void @optsize() #33

; Function Attrs: presplitcoroutine
declare void @presplitcoroutine() #34

; Function Attrs: memory(none)
declare void @readnone() #35

declare void @readnone.parameter(ptr readnone)

; Function Attrs: memory(read)
declare void @readonly() #36

declare void @readonly.parameter(ptr readonly)

; Function Attrs: returns_twice
declare void @returns_twice() #37

declare void @signext(i8 signext)

; Function Attrs: safestack
declare void @safestack() #38

; Function Attrs: sanitize_address
declare void @sanitize_address() #39

; Function Attrs: sanitize_hwaddress
declare void @sanitize_hwaddress() #40

; Function Attrs: sanitize_memtag
declare void @sanitize_memtag() #41

; Function Attrs: sanitize_memory
declare void @sanitize_memory() #42

; Function Attrs: sanitize_thread
declare void @sanitize_thread() #43

; Function Attrs: shadowcallstack
declare void @shadowcallstack() #44

; Function Attrs: skipprofile
declare void @skipprofile() #45

; Function Attrs: speculatable
declare void @speculatable() #46

; Function Attrs: speculative_load_hardening
declare void @speculative_load_hardening() #47

; Function Attrs: ssp
declare void @ssp() #48

; Function Attrs: sspreq
declare void @sspreq() #49

; Function Attrs: sspstrong
declare void @sspstrong() #50

; Function Attrs: strictfp
declare void @strictfp() #51

declare void @swiftasync(ptr swiftasync)

declare void @swifterror(ptr swifterror)

declare void @swiftself(ptr swiftself)

; Function Attrs: willreturn
declare void @willreturn() #52

; Function Attrs: memory(write)
declare void @writeonly() #53

declare void @writeonly.parameter(ptr writeonly)

declare void @zeroext(i8 zeroext)

; Function Attrs: jumptable
declare void @jumptable() unnamed_addr #54

; Function Attrs: noinline optnone
declare void @optnone() #55

declare ptr @returned(ptr returned)

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctlz.i32(i32, i1 immarg) #56

declare void @byval(ptr byval(%list) align 8)

declare void @sret(ptr sret(%list))

declare void @inalloca(ptr inalloca(%list))

declare void @byref(ptr byref(%list))

declare void @preallocated(ptr preallocated(%list))

declare dereferenceable(8) ptr @dereferenceable(ptr dereferenceable_or_null(4294967296))

; Function Attrs: allocsize(1,0)
declare noalias ptr @allocsize(i64, i64) #57

; Function Attrs: alignstack(16)
declare void @alignstack(i8 alignstack(4)) #58

; Function Attrs: uwtable
declare void @uwtable() #59

declare void @strings(i8 "on"="parameter") #60

; Function Attrs: vscale_range(2,16)
declare void @vscale_range() #61

; Function Attrs: uwtable(sync)
declare void @uwtable.sync() #62

; Function Attrs: allockind("alloc,zeroed")
declare ptr @allockind.alloc() #63

; Function Attrs: allockind("realloc,uninitialized,aligned")
declare ptr @allockind.realloc(ptr) #64

; Function Attrs: allockind("free")
declare void @allockind.free(ptr) #65

; Function Attrs: memory(read, argmem: readwrite, inaccessiblemem: write)
declare void @memory.places() #66

declare nofpclass(snan) float @nofpclass(float nofpclass(qnan), float nofpclass(ninf), float nofpclass(pinf nzero), float nofpclass(pzero nsub), float nofpclass(psub nnorm), float nofpclass(pnorm))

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

declare aarch64_sme_preservemost_from_x0 void @cc102()

declare aarch64_sme_preservemost_from_x2 void @cc103()

declare amdgpu_cs_chain void @cc104()

declare amdgpu_cs_chain_preserve void @cc105()

declare cc1023 void @cc1023()

declare void @llvm.dbg.declare(metadata, metadata, metadata)

declare void @llvm.dbg.value(metadata, metadata, metadata)

declare void @llvm.dbg.label(metadata)

declare void @llvm.dbg.assign(metadata, metadata, metadata, metadata, metadata, metadata)

define i32 @described(i32 %x) !dbg !35 {
  %slot = alloca i32, align 4, !DIAssignID !66
  call void @llvm.dbg.declare(metadata ptr %slot, metadata !37, metadata !DIExpression(DW_OP_plus_uconst, 4, DW_OP_deref)), !dbg !67
  call void @llvm.dbg.assign(metadata i32 %x, metadata !52, metadata !DIExpression(), metadata !66, metadata ptr %slot, metadata !DIExpression()), !dbg !67
  %twice = shl i32 %x, 1, !dbg !67
  call void @llvm.dbg.value(metadata i32 %twice, metadata !52, metadata !DIExpression(DW_OP_LLVM_fragment, 8, 16)), !dbg !67
  call void @llvm.dbg.value(metadata i32 3, metadata !52, metadata !DIExpression()), !dbg !67
  call void @llvm.dbg.value(metadata !DIArgList(i32 %x, i32 %late), metadata !52, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !67
  call void @llvm.dbg.label(metadata !68), !dbg !67
  %late = add i32 %twice, 1, !dbg !69
  ret i32 %late, !dbg !69
}

attributes #0 = { "bss-section"="zeros" }
attributes #1 = { alwaysinline }
attributes #2 = { memory(argmem: readwrite) }
attributes #3 = { cold }
attributes #4 = { convergent }
attributes #5 = { disable_sanitizer_instrumentation }
attributes #6 = { fn_ret_thunk_extern }
attributes #7 = { hot }
attributes #8 = { memory(inaccessiblemem: readwrite) }
attributes #9 = { memory(argmem: readwrite, inaccessiblemem: readwrite) }
attributes #10 = { inlinehint }
attributes #11 = { minsize }
attributes #12 = { mustprogress }
attributes #13 = { naked }
attributes #14 = { nobuiltin }
attributes #15 = { nocallback }
attributes #16 = { nocf_check }
attributes #17 = { noduplicate }
attributes #18 = { nofree }
attributes #19 = { noimplicitfloat }
attributes #20 = { noinline }
attributes #21 = { nomerge }
attributes #22 = { noprofile }
attributes #23 = { norecurse }
attributes #24 = { noredzone }
attributes #25 = { noreturn }
attributes #26 = { nosanitize_bounds }
attributes #27 = { nosanitize_coverage }
attributes #28 = { nosync }
attributes #29 = { nounwind }
attributes #30 = { nonlazybind }
attributes #31 = { null_pointer_is_valid }
attributes #32 = { optforfuzzing }
attributes #33 = { optsize }
attributes #34 = { presplitcoroutine }
attributes #35 = { memory(none) }
attributes #36 = { memory(read) }
attributes #37 = { returns_twice }
attributes #38 = { safestack }
attributes #39 = { sanitize_address }
attributes #40 = { sanitize_hwaddress }
attributes #41 = { sanitize_memtag }
attributes #42 = { sanitize_memory }
attributes #43 = { sanitize_thread }
attributes #44 = { shadowcallstack }
attributes #45 = { skipprofile }
attributes #46 = { speculatable }
attributes #47 = { speculative_load_hardening }
attributes #48 = { ssp }
attributes #49 = { sspreq }
attributes #50 = { sspstrong }
attributes #51 = { strictfp }
attributes #52 = { willreturn }
attributes #53 = { memory(write) }
attributes #54 = { jumptable }
attributes #55 = { noinline optnone }
attributes #56 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #57 = { allocsize(1,0) }
attributes #58 = { alignstack=16 }
attributes #59 = { uwtable }
attributes #60 = { "bare" "key"="va\22lue" }
attributes #61 = { vscale_range(2,16) }
attributes #62 = { uwtable(sync) }
attributes #63 = { allockind("alloc,zeroed") }
attributes #64 = { allockind("realloc,uninitialized,aligned") }
attributes #65 = { allockind("free") }
attributes #66 = { memory(read, argmem: readwrite, inaccessiblemem: write) }
attributes #67 = { builtin }

!named = !{!0, !20}
!llvm.dbg.cu = !{!21}
!llvm.module.flags = !{!44}
!nodes = !{!45, !47, !48, !54, !55, !56, !57}

!0 = distinct !{!0, null, !"s\00", ptr @text, double 2.500000e+00}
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
!21 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !6, producer: "tour", isOptimized: true, flags: "-O2", runtimeVersion: 2, splitDebugFilename: "tour.dwo", emissionKind: FullDebug, enums: !22, retainedTypes: !27, globals: !28, imports: !29, macros: !40, dwoId: 81985529216486895, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: GNU, rangesBaseAddress: true, sysroot: "/root", sdk: "kit")
!22 = !{!23}
!23 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "kind", baseType: !7, size: 128, elements: !24)
!24 = !{!25, !26}
!25 = !DIEnumerator(name: "low", value: -3)
!26 = !DIEnumerator(name: "high", value: 18446744073709551616, isUnsigned: true)
!27 = !{!9}
!28 = !{!1}
!29 = !{!30}
!30 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "alias", scope: !21, entity: !3, file: !6, line: 3, elements: !31)
!31 = !{!32}
!32 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !33, entity: !7)
!33 = !DILexicalBlockFile(scope: !34, file: !5, discriminator: 6)
!34 = distinct !DILexicalBlock(scope: !35, file: !6, line: 32, column: 5)
!35 = distinct !DISubprogram(name: "described", linkageName: "_Z9described", scope: !9, file: !6, line: 30, type: !12, scopeLine: 31, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !21, templateParams: !39, declaration: !11, retainedNodes: !36, thrownTypes: !22, annotations: !17, targetFuncName: "target")
!36 = !{!37, !32, !38}
!37 = !DILocalVariable(name: "x", arg: 1, scope: !35, file: !6, line: 30, type: !7, flags: DIFlagArtificial, align: 256, annotations: !17)
!38 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !35, entity: !9)
!39 = !{!16}
!40 = !{!41}
!41 = !DIMacroFile(line: 1, file: !5, nodes: !42)
!42 = !{!43}
!43 = !DIMacro(type: DW_MACINFO_define, line: 2, name: "ONE", value: "1")
!44 = !{i32 2, !"Debug Info Version", i32 3}
!45 = !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!46, null})
!46 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64, dwarfAddressSpace: 0)
!47 = !DIObjCProperty(name: "p", file: !5, line: 51, setter: "set", getter: "get", attributes: 7, type: !7)
!48 = !DICompositeType(tag: DW_TAG_array_type, baseType: !7, elements: !49, dataLocation: !52, associated: !37, allocated: !DIExpression(DW_OP_constu, 1), rank: 2)
!49 = !{!50, !51, !53}
!50 = !DISubrange(count: 4, lowerBound: -1)
!51 = !DISubrange(count: !52)
!52 = !DILocalVariable(name: "y", scope: !34, type: !7)
!53 = !DISubrange(lowerBound: !37, upperBound: !52, stride: !DIExpression(DW_OP_constu, 8))
!54 = !DICompositeType(tag: DW_TAG_variant_part, discriminator: !8)
!55 = !DICommonBlock(scope: !35, declaration: !2, name: "block", file: !5, line: 54)
!56 = !DIGenericSubrange(count: !52, lowerBound: 1, stride: !37)
!57 = !DIStringType(name: "line", stringLength: !52, stringLengthExpression: !DIExpression(DW_OP_constu, 2), stringLocationExpression: !DIExpression(DW_OP_deref), size: 80, align: 8, encoding: DW_ATE_ASCII)
!58 = !{i32 1}
!59 = !{!60, !60, i64 0}
!60 = !{!"int", !61, i64 0}
!61 = !{!"root"}
!62 = !{i32 -1, i32 9}
!63 = !{!"branch_weights", i32 1, i32 99}
!64 = distinct !{!64, !65}
!65 = !{!"llvm.loop.unroll.disable"}
!66 = distinct !DIAssignID()
!67 = !DILocation(line: 70000, column: 2, scope: !33)
!68 = !DILabel(scope: !35, name: "here", file: !6, line: 35)
!69 = !DILocation(line: 5, scope: !70, inlinedAt: !73, isImplicitCode: true)
!70 = distinct !DISubprogram(name: "inlined", scope: null, file: !5, type: !12, spFlags: DISPFlagDefinition, unit: !21, retainedNodes: !71)
!71 = !{!72}
!72 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !70, entity: !23)
!73 = distinct !DILocation(line: 36, column: 3, scope: !35)
