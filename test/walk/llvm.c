// usage: walk_llvm [--uses] FILE
// Prints all of a module through the C API of LLVM 22, as irkit.c does through ours.
#include <llvm-c/Comdat.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Target.h>

#include "llvm_names.h"
#include "print.h"

static LLVMContextRef context;
static LLVMModuleRef m;

static const char *attribute_names[256]; // by kind

// NOLINTNEXTLINE(performance-no-int-to-ptr)
static void *pointer(uint64_t handle) { return (void *)(uintptr_t)handle; }

// Room for an array of handles. Pass it to `release`.
static void *room(void **small, size_t small_count, size_t count) {
  void *const memory = count <= small_count ? small : calloc(count, sizeof(void *));
  if (!memory)
    abort();
  return memory;
}

#define ROOM(small, count) room(small, sizeof(small) / sizeof(*(small)), count)

static void release(void **small, void *memory) {
  if (memory != small)
    free(memory);
}

static void string_if(const char *label, const char *text) { bytes_if(label, text, text ? strlen(text) : 0); }
static void type(LLVMTypeRef it) { mention('t', &types, (uintptr_t)it); }
static void value(LLVMValueRef it);

static void wrapped_metadata(LLVMValueRef it) {
  LLVMValueRef inner = NULL;
  unsigned size = 0;
  const LLVMMetadataKind kind = LLVMGetMetadataKind(LLVMValueAsMetadata(it));
  if (kind == LLVMMDStringMetadataKind) {
    const char *const text = LLVMGetMDString(it, &size);
    bytes(text, size);
  } else if (kind == LLVMConstantAsMetadataMetadataKind || kind == LLVMLocalAsMetadataMetadataKind) {
    LLVMGetMDNodeOperands(it, &inner);
    value(inner);
  } else if (kind == LLVMDIExpressionMetadataKind) {
    word("expression");
  } else if (kind == LLVMMDTupleMetadataKind && !LLVMGetMDNodeNumOperands(it)) {
    word("{}");
  } else {
    mention('!', &nodes, (uintptr_t)LLVMValueAsMetadata(it));
  }
}

static void metadata(LLVMMetadataRef it) { value(it ? LLVMMetadataAsValue(context, it) : NULL); }

static void value(LLVMValueRef it) {
  if (!it) {
    word("null");
    return;
  }
  switch (LLVMGetValueKind(it)) {
  case LLVMFunctionValueKind:
  case LLVMGlobalVariableValueKind:
  case LLVMGlobalAliasValueKind:
  case LLVMGlobalIFuncValueKind: mention('@', &globals, (uintptr_t)it); break;
  case LLVMArgumentValueKind:
  case LLVMBasicBlockValueKind: mention('%', &locals, (uintptr_t)it); break;
  case LLVMMetadataAsValueValueKind: wrapped_metadata(it); break;
  default: // no_cfi and dso_local_equivalent have no kind of their own, and pass for instructions
    if (LLVMIsAInstruction(it))
      mention('%', &locals, (uintptr_t)it);
    else
      mention('c', &constants, (uintptr_t)it);
  }
}

static void label(LLVMBasicBlockRef it) { value(LLVMBasicBlockAsValue(it)); }

static void operands(LLVMValueRef it) {
  for (unsigned i = 0, count = (unsigned)LLVMGetNumOperands(it); i < count; i++)
    value(LLVMGetOperand(it, i));
}

// In the order of the text, where a catchswitch names its handlers first.
static void successors(LLVMValueRef it) {
  const unsigned first = LLVMIsACatchSwitchInst(it) && LLVMGetUnwindDest(it);
  for (unsigned i = 0, count = LLVMGetNumSuccessors(it); i < count; i++)
    label(LLVMGetSuccessor(it, (first + i) % count));
}

static void attribute(LLVMAttributeRef it) {
  unsigned size = 0;
  if (LLVMIsStringAttribute(it)) {
    const char *text = LLVMGetStringAttributeKind(it, &size);
    bytes(text, size);
    text = LLVMGetStringAttributeValue(it, &size);
    bytes(text, size);
    return;
  }
  string_if("", attribute_names[LLVMGetEnumAttributeKind(it)]);
  if (LLVMIsTypeAttribute(it))
    type(LLVMGetTypeAttributeValue(it));
  else if (LLVMIsEnumAttribute(it))
    number_if('=', LLVMGetEnumAttributeValue(it));
}

static unsigned kind_named(const char *name) { return LLVMGetEnumAttributeKindForName(name, strlen(name)); }

// The order means nothing. irkit has that of LLVM 23, which puts `dead_on_return` before `dereferenceable`.
static void reorder(LLVMAttributeRef *all, unsigned count) {
  static unsigned moved, anchor;
  if (!moved)
    moved = kind_named("dead_on_return"), anchor = kind_named("dereferenceable");
  for (unsigned i = 1; i < count && !LLVMIsStringAttribute(all[i]); i++) {
    LLVMAttributeRef before = all[i - 1];
    if (LLVMGetEnumAttributeKind(before) == moved && LLVMGetEnumAttributeKind(all[i]) < anchor)
      all[i - 1] = all[i], all[i] = before;
  }
}

static void attributes(LLVMValueRef it, unsigned arguments) {
  const bool is_function = LLVMIsAFunction(it);
  for (unsigned slot = 0; slot < 2 + arguments; slot++) {
    const unsigned count =
        (is_function ? LLVMGetAttributeCountAtIndex : LLVMGetCallSiteAttributeCount)(it, slot - 1);
    if (!count)
      continue;
    void *small[32];
    LLVMAttributeRef *const all = ROOM(small, count);
    (is_function ? LLVMGetAttributesAtIndex : LLVMGetCallSiteAttributes)(it, slot - 1, all);
    reorder(all, count);
    number('[', slot);
    for (unsigned i = 0; i < count; i++)
      attribute(all[i]);
    release(small, all);
  }
}

static void attachments(LLVMValueRef it, LLVMValueMetadataEntry *(*list)(LLVMValueRef, size_t *)) {
  size_t count = 0;
  LLVMValueMetadataEntry *const all = list(it, &count);
  for (unsigned i = 0; i < count; i++) {
    if (!LLVMValueMetadataEntriesGetKind(all, i) && LLVMIsAInstruction(it))
      continue; // its location, which the list has in spite of its name
    mention('k', &kinds, LLVMValueMetadataEntriesGetKind(all, i));
    metadata(LLVMValueMetadataEntriesGetMetadata(all, i));
  }
  LLVMDisposeValueMetadataEntries(all);
}

static void location(LLVMMetadataRef it) {
  if (!it)
    return;
  number(':', LLVMDILocationGetLine(it));
  number(':', LLVMDILocationGetColumn(it));
  mention('!', &nodes, (uintptr_t)LLVMDILocationGetScope(it));
  if (LLVMDILocationGetInlinedAt(it))
    mention('!', &nodes, (uintptr_t)LLVMDILocationGetInlinedAt(it));
}

static void definition(LLVMValueRef it) {
  size_t size = 0;
  const char *const name = LLVMGetValueName2(it, &size);
  bytes_if("", name, size);
  type(LLVMTypeOf(it));
  if (!with_uses)
    return;
  uint32_t count = 0;
  for (LLVMUseRef use = LLVMGetFirstUse(it); use; use = LLVMGetNextUse(use))
    count++;
  number('u', count);
}

static void local(LLVMValueRef it) { mention('%', &locals, (uintptr_t)it), definition(it); }

static void flags(LLVMValueRef it, LLVMOpcode op) {
  switch (op) {
  case LLVMGetElementPtr:
    word_if(LLVMGEPGetNoWrapFlags(it) & LLVMGEPFlagInBounds, "inbounds");
    word_if(LLVMGEPGetNoWrapFlags(it) & LLVMGEPFlagNUSW, "nusw");
    word_if(LLVMGEPGetNoWrapFlags(it) & LLVMGEPFlagNUW, "nuw");
    break;
  case LLVMAdd:
  case LLVMSub:
  case LLVMMul:
  case LLVMShl:
  case LLVMTrunc: word_if(LLVMGetNUW(it), "nuw"), word_if(LLVMGetNSW(it), "nsw"); break;
  case LLVMUDiv:
  case LLVMSDiv:
  case LLVMLShr:
  case LLVMAShr: word_if(LLVMGetExact(it), "exact"); break;
  case LLVMOr: word_if(LLVMGetIsDisjoint(it), "disjoint"); break;
  case LLVMZExt:
  case LLVMUIToFP: word_if(LLVMGetNNeg(it), "nneg"); break;
  case LLVMICmp: word_if(LLVMGetICmpSameSign(it), "samesign"); break;
  case LLVMAtomicCmpXchg: word_if(LLVMGetWeak(it), "weak"), word_if(LLVMGetVolatile(it), "volatile"); break;
  case LLVMLoad:
  case LLVMStore:
  case LLVMAtomicRMW: word_if(LLVMGetVolatile(it), "volatile"); break;
  case LLVMLandingPad: word_if(LLVMIsCleanup(it), "cleanup"); break;
  case LLVMCatchSwitch: word_if(LLVMGetUnwindDest(it), "unwinds"); break;
  default:
    for (unsigned rest = LLVMCanValueUseFastMathFlags(it) ? LLVMGetFastMathFlags(it) : 0; rest;
         rest &= rest - 1)
      word(fast_math_names[__builtin_ctz(rest)]);
  }
}

static void bundle(LLVMOperandBundleRef it) {
  size_t size = 0;
  const char *const tag = LLVMGetOperandBundleTag(it, &size);
  bytes(tag, size);
  for (unsigned i = 0; i < LLVMGetNumOperandBundleArgs(it); i++)
    value(LLVMGetOperandBundleArgAtIndex(it, i));
  LLVMDisposeOperandBundle(it);
}

static void call(LLVMValueRef it, LLVMOpcode op) {
  const unsigned count = LLVMGetNumArgOperands(it);
  word_if(op == LLVMCall, op == LLVMCall ? tail_names[LLVMGetTailCallKind(it)] : "");
  number_if('~', LLVMGetInstructionCallConv(it));
  type(LLVMGetCalledFunctionType(it));
  value(LLVMGetCalledValue(it));
  for (unsigned i = 0; i < count; i++)
    value(LLVMGetOperand(it, i));
  if (op != LLVMCall)
    successors(it);
  for (unsigned i = 0; i < LLVMGetNumOperandBundles(it); i++)
    bundle(LLVMGetOperandBundleAtIndex(it, i));
  attributes(it, count);
}

static void access(LLVMValueRef it, LLVMOpcode op) {
  enum { WHOLE_SYSTEM = 1 };
  number_if('a', op == LLVMFence ? 0 : LLVMGetAlignment(it));
  if (!LLVMIsAtomic(it))
    return;
  if (op == LLVMAtomicCmpXchg)
    word(ordering_names[LLVMGetCmpXchgSuccessOrdering(it)]),
        word(ordering_names[LLVMGetCmpXchgFailureOrdering(it)]);
  else
    word(ordering_names[LLVMGetOrdering(it)]);
  if (op == LLVMAtomicRMW)
    word(rmw_names[LLVMGetAtomicRMWBinOp(it)]);
  if (LLVMGetAtomicSyncScopeID(it) != WHOLE_SYSTEM)
    mention('s', &scopes, LLVMGetAtomicSyncScopeID(it));
}

static void operation(LLVMValueRef it, LLVMOpcode op) {
  switch (op) {
  case LLVMCall:
  case LLVMInvoke:
  case LLVMCallBr: call(it, op); return;
  case LLVMPHI:
    for (unsigned i = 0, count = LLVMCountIncoming(it); i < count; i++)
      value(LLVMGetIncomingValue(it, i)), label(LLVMGetIncomingBlock(it, i));
    return;
  case LLVMBr:
  case LLVMCatchSwitch:
    if (op != LLVMBr || LLVMIsConditional(it))
      value(LLVMGetOperand(it, 0));
    successors(it);
    return;
  case LLVMSwitch:
    for (unsigned i = 0, count = LLVMGetNumSuccessors(it); i < count; i++)
      value(i ? LLVMGetSwitchCaseValue(it, i) : LLVMGetOperand(it, 0)), label(LLVMGetSuccessor(it, i));
    return;
  case LLVMCatchPad:
  case LLVMCleanupPad: // the parent is last
    for (unsigned i = 0, count = (unsigned)LLVMGetNumOperands(it); i < count; i++)
      value(LLVMGetOperand(it, (i + count - 1) % count));
    return;
  case LLVMAlloca: type(LLVMGetAllocatedType(it)), access(it, op); break;
  case LLVMGetElementPtr: type(LLVMGetGEPSourceElementType(it)); break;
  case LLVMLoad:
  case LLVMStore:
  case LLVMFence:
  case LLVMAtomicCmpXchg:
  case LLVMAtomicRMW: access(it, op); break;
  case LLVMICmp: word(icmp_names[LLVMGetICmpPredicate(it) - LLVMIntEQ]); break;
  case LLVMFCmp: word(fcmp_names[LLVMGetFCmpPredicate(it)]); break;
  default: break;
  }
  operands(it);
  for (unsigned i = 0; op == LLVMShuffleVector && i < LLVMGetNumMaskElements(it); i++)
    number('#', (uint32_t)LLVMGetMaskValue(it, i));
  for (unsigned i = 0; (op == LLVMExtractValue || op == LLVMInsertValue) && i < LLVMGetNumIndices(it); i++)
    number('#', LLVMGetIndices(it)[i]);
}

static void debug_record(LLVMDbgRecordRef it) {
  word(record_names[LLVMDbgRecordGetKind(it)]);
  if (LLVMDbgRecordGetKind(it) != LLVMDbgRecordLabel)
    value(LLVMDbgVariableRecordGetValue(it, 0)),
        mention('!', &nodes, (uintptr_t)LLVMDbgVariableRecordGetVariable(it));
  location(LLVMDbgRecordGetDebugLoc(it));
  end_line();
}

static void block(LLVMBasicBlockRef it) {
  local(LLVMBasicBlockAsValue(it));
  successors(LLVMGetBasicBlockTerminator(it));
  end_line();
  for (LLVMValueRef inst = LLVMGetFirstInstruction(it); inst; inst = LLVMGetNextInstruction(inst)) {
    for (LLVMDbgRecordRef record = LLVMGetFirstDbgRecord(inst); record; record = LLVMGetNextDbgRecord(record))
      debug_record(record);
    const LLVMOpcode op = LLVMGetInstructionOpcode(inst);
    local(inst);
    word(opcode_names[op]);
    flags(inst, op);
    operation(inst, op);
    location(LLVMInstructionGetDebugLoc(inst));
    if (LLVMHasMetadata(inst))
      attachments(inst, LLVMInstructionGetAllMetadataOtherThanDebugLoc);
    end_line();
  }
}

// An alias has no more than this, and an ifunc neither.
static void symbol(LLVMValueRef it) {
  value(it), definition(it);
  type(LLVMGlobalGetValueType(it));
  word(LLVMIsDeclaration(it) ? "declare" : "define");
  word(linkage_names[LLVMGetLinkage(it)]);
  word_if(true, visibility_names[LLVMGetVisibility(it)]);
  word_if(true, dll_names[LLVMGetDLLStorageClass(it)]);
  word_if(true, unnamed_addr_names[LLVMGetUnnamedAddress(it)]);
  if (!LLVMIsAGlobalAlias(it) && LLVMGetComdat(it))
    word(selection_names[LLVMGetComdatSelectionKind(LLVMGetComdat(it))]);
  number_if('T', LLVMGetThreadLocalMode(it));
}

static void part(unsigned index, LLVMValueRef it) {
  if (it)
    number('#', index), value(it);
}

static void variable(LLVMValueRef it) {
  symbol(it);
  number_if('a', LLVMGetAlignment(it));
  word_if(LLVMIsGlobalConstant(it), "constant");
  word_if(LLVMIsExternallyInitialized(it), "externally_initialized");
  string_if("section", LLVMGetSection(it));
  part(0, LLVMGetInitializer(it));
  attachments(it, LLVMGlobalCopyAllMetadata);
  end_line();
}

static void function(LLVMValueRef it) {
  symbol(it);
  number_if('a', LLVMGetAlignment(it));
  number_if('~', LLVMGetFunctionCallConv(it));
  string_if("section", LLVMGetSection(it));
  string_if("gc", LLVMGetGC(it));
  part(1, LLVMHasPersonalityFn(it) ? LLVMGetPersonalityFn(it) : NULL);
  part(2, LLVMHasPrefixData(it) ? LLVMGetPrefixData(it) : NULL);
  part(3, LLVMHasPrologueData(it) ? LLVMGetPrologueData(it) : NULL);
  size_t size = 0;
  const char *const name = LLVMGetValueName2(it, &size);
  if (shows_attributes(name, size))
    attributes(it, LLVMCountParams(it));
  attachments(it, LLVMGlobalCopyAllMetadata);
  for (LLVMValueRef argument = LLVMGetFirstParam(it); argument; argument = LLVMGetNextParam(argument))
    local(argument);
  end_line();
  for (LLVMBasicBlockRef each = LLVMGetFirstBasicBlock(it); each; each = LLVMGetNextBasicBlock(each))
    block(each);
  forget(&locals);
}

static void indirect_symbol(LLVMValueRef it) {
  symbol(it);
  part(0, LLVMGetOperand(it, 0));
  if (LLVMIsAGlobalIFunc(it))
    attachments(it, LLVMGlobalCopyAllMetadata);
  end_line();
}

static bool is_scalable(LLVMTypeRef it) {
  const LLVMTypeKind kind = LLVMGetTypeKind(it);
  if (kind == LLVMStructTypeKind)
    return LLVMCountStructElementTypes(it) && is_scalable(LLVMStructGetTypeAtIndex(it, 0));
  if (kind == LLVMTargetExtTypeKind)
    return !strcmp(LLVMGetTargetExtTypeName(it), "aarch64.svcount") ||
           !strcmp(LLVMGetTargetExtTypeName(it), "riscv.vector.tuple");
  return kind == LLVMArrayTypeKind ? is_scalable(LLVMGetElementType(it)) : kind == LLVMScalableVectorTypeKind;
}

static void type_line(uint64_t handle) {
  enum { PACKED = 1, VARIADIC = 2, SCALABLE = 4, IDENTIFIED = 8, OPAQUE = 16 };
  LLVMTypeRef it = pointer(handle);
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(m);
  const LLVMTypeKind kind = LLVMGetTypeKind(it);
  word(type_names[kind]);
  switch (kind) {
  case LLVMStructTypeKind:
    string_if("", LLVMGetStructName(it));
    number_if('f', (LLVMIsPackedStruct(it) ? PACKED : 0U) | (LLVMIsLiteralStruct(it) ? 0U : IDENTIFIED) |
                       (LLVMIsOpaqueStruct(it) ? OPAQUE : 0U));
    break;
  case LLVMTargetExtTypeKind: string_if("", LLVMGetTargetExtTypeName(it)); break;
  case LLVMFunctionTypeKind: number_if('f', LLVMIsFunctionVarArg(it) ? VARIADIC : 0); break;
  case LLVMIntegerTypeKind: number('b', LLVMGetIntTypeWidth(it)); break;
  case LLVMArrayTypeKind: number_if('x', LLVMGetArrayLength2(it)); break;
  case LLVMScalableVectorTypeKind: number('f', SCALABLE), number('x', LLVMGetVectorSize(it)); break;
  case LLVMVectorTypeKind: number('x', LLVMGetVectorSize(it)); break;
  case LLVMPointerTypeKind: number_if('A', LLVMGetPointerAddressSpace(it)); break;
  default: break;
  }
  const bool is_shown = LLVMTypeIsSized(it) && !is_scalable(it); // asking for a scalable size is fatal
  void *small[32];
  LLVMTypeRef *const parts = ROOM(small, LLVMGetNumContainedTypes(it));
  LLVMGetSubtypes(it, parts);
  for (unsigned i = 0; i < LLVMGetNumContainedTypes(it); i++) {
    type(parts[i]);
    if (is_shown && kind == LLVMStructTypeKind)
      number('+', LLVMOffsetOfElement(layout, it, i));
  }
  release(small, parts);
  for (unsigned i = 0; kind == LLVMTargetExtTypeKind && i < LLVMGetTargetExtTypeNumIntParams(it); i++)
    number('#', LLVMGetTargetExtTypeIntParam(it, i));
  if (!is_shown)
    return;
  number('=', LLVMSizeOfTypeInBits(layout, it)), number('=', LLVMStoreSizeOfType(layout, it)),
      number('=', LLVMABISizeOfType(layout, it));
  number('a', LLVMABIAlignmentOfType(layout, it)), number('a', LLVMPreferredAlignmentOfType(layout, it));
}

static uint64_t lowest_word(LLVMValueRef it) {
  const unsigned bits = (unsigned)LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(m), LLVMTypeOf(it));
  if (LLVMGetTypeKind(LLVMTypeOf(it)) == LLVMPPC_FP128TypeKind) // LLVM folds no bitcast of it
    it = LLVMConstReal(LLVMDoubleTypeInContext(context), LLVMConstRealGetDouble(it, &(LLVMBool){0}));
  if (LLVMIsAConstantFP(it))
    it = LLVMConstBitCast(
        it, LLVMIntTypeInContext(context, LLVMGetTypeKind(LLVMTypeOf(it)) == LLVMDoubleTypeKind ? 64 : bits));
  return LLVMConstIntGetZExtValue(bits > 64 ? LLVMConstTruncOrBitCast(it, LLVMInt64TypeInContext(context))
                                            : it);
}

static void inline_asm(LLVMValueRef it) {
  size_t size = 0;
  type(LLVMGetInlineAsmFunctionType(it));
  number('f', (LLVMGetInlineAsmHasSideEffects(it) ? 1U : 0) |
                  (LLVMGetInlineAsmNeedsAlignedStack(it) ? 2U : 0) |
                  (LLVMGetInlineAsmDialect(it) == LLVMInlineAsmDialectIntel ? 4U : 0) |
                  (LLVMGetInlineAsmCanUnwind(it) ? 8U : 0));
  const char *text = LLVMGetInlineAsmAsmString(it, &size);
  bytes(text, size);
  text = LLVMGetInlineAsmConstraintString(it, &size);
  bytes(text, size);
}

static void elements(LLVMValueRef it) {
  size_t size = 0;
  if (LLVMIsAConstantDataSequential(it) &&
      LLVMGetElementType(LLVMTypeOf(it)) == LLVMInt8TypeInContext(context)) {
    const char *const data = LLVMGetRawDataValues(it, &size);
    bytes(data, size);
    return;
  }
  LLVMValueRef element = NULL;
  for (unsigned i = 0; (element = LLVMGetAggregateElement(it, i)); i++)
    value(element);
}

static void constant_line(uint64_t handle) {
  LLVMValueRef it = pointer(handle);
  unsigned index = 0;
  type(LLVMTypeOf(it));
  switch (LLVMGetValueKind(it)) {
  case LLVMConstantIntValueKind:
  case LLVMConstantFPValueKind: number('=', lowest_word(it)); break;
  case LLVMConstantAggregateZeroValueKind:
  case LLVMConstantPointerNullValueKind:
  case LLVMConstantTokenNoneValueKind:
  case LLVMConstantTargetNoneValueKind: word("zero"); break;
  case LLVMUndefValueValueKind: word("undef"); break;
  case LLVMPoisonValueValueKind: word("poison"); break;
  case LLVMConstantDataArrayValueKind:
  case LLVMConstantDataVectorValueKind:
  case LLVMConstantArrayValueKind:
  case LLVMConstantStructValueKind:
  case LLVMConstantVectorValueKind: elements(it); break;
  case LLVMConstantExprValueKind:
    word(opcode_names[LLVMGetConstOpcode(it)]);
    if (LLVMGetConstOpcode(it) == LLVMGetElementPtr)
      flags(it, LLVMGetElementPtr), type(LLVMGetGEPSourceElementType(it));
    operands(it);
    break;
  case LLVMBlockAddressValueKind:
    for (LLVMBasicBlockRef each = LLVMGetBlockAddressBasicBlock(it);
         (each = LLVMGetPreviousBasicBlock(each));)
      index++;
    value(LLVMGetBlockAddressFunction(it)), number('#', index);
    break;
  case LLVMInlineAsmValueKind: inline_asm(it); break;
  default: operands(it);
  }
}

static void node_numbers(LLVMMetadataRef it, LLVMMetadataKind kind) {
  switch (kind) {
  case LLVMDIBasicTypeMetadataKind:
  case LLVMDIDerivedTypeMetadataKind:
  case LLVMDICompositeTypeMetadataKind:
    number('=', LLVMGetDINodeTag(it)), number('=', LLVMDITypeGetLine(it));
    number('=', LLVMDITypeGetSizeInBits(it)), number('=', LLVMDITypeGetOffsetInBits(it));
    number('=', LLVMDITypeGetAlignInBits(it)), number('=', LLVMDITypeGetFlags(it));
    break;
  case LLVMDISubprogramMetadataKind: number('=', LLVMDISubprogramGetLine(it)); break;
  case LLVMDIGlobalVariableMetadataKind:
  case LLVMDILocalVariableMetadataKind: number('=', LLVMDIVariableGetLine(it)); break;
  default: break;
  }
}

static bool shows_operand(LLVMMetadataKind kind, unsigned index, LLVMValueRef it) {
  enum { NAME_OF_TYPE = 2, NAME_ONCE_MORE = 4 };
  if (kind == LLVMMDTupleMetadataKind || kind == LLVMDIEnumeratorMetadataKind)
    return true;
  if (kind == LLVMDIFixedPointTypeMetadataKind)
    return index == NAME_OF_TYPE;
  if (kind == LLVMDIGlobalVariableMetadataKind && index == NAME_ONCE_MORE)
    return false;
  return it && !(LLVMIsAConstantInt(it) && LLVMIsNull(it));
}

static void node_line(uint64_t handle) {
  LLVMMetadataRef it = pointer(handle);
  LLVMValueRef wrapper = LLVMMetadataAsValue(context, it);
  const LLVMMetadataKind kind = LLVMGetMetadataKind(it);
  word_if(true, node_names[kind]);
  if (kind == LLVMDILocationMetadataKind)
    location(it);
  if (kind == LLVMDILocationMetadataKind || kind == LLVMDIArgListMetadataKind)
    return;
  node_numbers(it, kind);
  const unsigned count = LLVMGetMDNodeNumOperands(wrapper);
  void *small[32];
  LLVMValueRef *const all = ROOM(small, count);
  LLVMGetMDNodeOperands(wrapper, all);
  for (unsigned i = 0; i < count; i++) {
    if (shows_operand(kind, i, all[i]))
      value(all[i]);
  }
  release(small, all);
}

static void named_metadata(LLVMNamedMDNodeRef it) {
  size_t size = 0;
  const char *const name = LLVMGetNamedMetadataName(it, &size);
  const unsigned count = LLVMGetNamedMetadataNumOperands(m, name);
  void *small[32];
  LLVMValueRef *const all = ROOM(small, count);
  LLVMGetNamedMetadataOperands(m, name, all);
  bytes(name, size);
  for (unsigned i = 0; i < count; i++)
    value(all[i]);
  release(small, all);
  end_line();
}

static void print_module(void) {
  size_t size = 0;
  const char *text = LLVMGetSourceFileName(m, &size);
  bytes(text, size);
  bytes(LLVMGetTarget(m), strlen(LLVMGetTarget(m)));
  bytes(LLVMGetDataLayoutStr(m), strlen(LLVMGetDataLayoutStr(m)));
  text = LLVMGetModuleInlineAsm(m, &size);
  bytes(text, size);
  end_line();
  for (LLVMValueRef it = LLVMGetFirstGlobal(m); it; it = LLVMGetNextGlobal(it))
    variable(it);
  for (LLVMValueRef it = LLVMGetFirstFunction(m); it; it = LLVMGetNextFunction(it))
    function(it);
  for (LLVMValueRef it = LLVMGetFirstGlobalAlias(m); it; it = LLVMGetNextGlobalAlias(it))
    indirect_symbol(it);
  for (LLVMValueRef it = LLVMGetFirstGlobalIFunc(m); it; it = LLVMGetNextGlobalIFunc(it))
    indirect_symbol(it);
  for (LLVMNamedMDNodeRef it = LLVMGetFirstNamedMetadata(m); it; it = LLVMGetNextNamedMetadata(it))
    named_metadata(it);
  print_lines('!', &nodes, node_line);
  print_lines('c', &constants, constant_line);
  print_lines('t', &types, type_line);
}

int main(int argc, char **argv) {
  with_uses = has_option(argc, argv, "--uses");
  // The C API finds a kind by its name, but no name by its kind.
#define ATTRIBUTE(id, keyword, ...)                                                                          \
  attribute_names[LLVMGetEnumAttributeKindForName(keyword, strlen(keyword))] = keyword;
#include "lang/attributes.def"
  context = LLVMContextCreate();
  LLVMMemoryBufferRef input = NULL;
  char *message = NULL;
  if (argc < 2 || LLVMCreateMemoryBufferWithContentsOfFile(argv[argc - 1], &input, &message) ||
      LLVMParseIRInContext2(context, input, &m, &message)) {
    fputs("cannot read the module\n", stderr);
    return 1;
  }
  print_module();
  return finish_output(); // taking the module apart would only add to LLVM's time
}
