// Calls and parameters in the narrower forms that the releases before LLVM 14 have.
#include "convert/old/old.h"

static AttrListId without_in_slot(const Module *module, AttrListId list, uint32_t slot, AttrKind kind) {
  return attr_list_with(module, list, slot,
                        attr_set_without(module, attr_list_slot(attr_list_at(module, list), slot), kind));
}

// Before LLVM 11, a `musttail` call and its caller must agree even on an `align` that is only a promise.
static AttrListId without_promised_alignments(Conversion *conversion, AttrListId list) {
  const Module *const module = conversion->module;
  const uint32_t count = attr_list_at(module, list)->count;
  findings_spend(conversion->findings, (uint64_t)count * count);
  for (uint32_t slot = SLOT_FIRST_PARAM; slot < count; slot++) {
    if (!attr_set_has(attrs_in(module, list, slot), ATTR_BYVAL))
      list = without_in_slot(module, list, slot, ATTR_ALIGN);
  }
  return list;
}

static void fit_musttail(Conversion *conversion, const Body *body, Inst *call) {
  const Module *const module = conversion->module;
  Inst *next = call + 1;
  while (opcode_is_debug_record((Opcode)next->opcode))
    next++;
  if (next->opcode == OP_RET && next->operand_count) {
    ValueId *const returned = inst_operands(body, next);
    if (constant_is_undefined(module, *returned) && call->type == value_type(module, body, *returned))
      *returned = inst_value(body, call); // before LLVM 13 it may return nothing else
  }
  if (conversion->target >= 11)
    return;
  Global *const caller = global_at(module, body->function);
  caller->attrs = without_promised_alignments(conversion, caller->attrs);
  call->call.attrs = without_promised_alignments(conversion, call->call.attrs);
}

// Clang states where on AArch64's stack an array of floats goes. As a rule, it would go there anyway.
static AttrListId without_plain_stack_alignment(Conversion *conversion, Layout *layout, AttrListId list,
                                                uint32_t index, TypeId type) {
  const Module *const module = conversion->module;
  const Attr *const stated = attr_set_find(attrs_in(module, list, SLOT_FIRST_PARAM + index), ATTR_ALIGNSTACK);
  if (!stated || type_at(module, type)->kind != TYPE_ARRAY ||
      stated->number != (layout_of(layout, type).abi_align > 8 ? 16 : 8))
    return list;
  findings_spend(conversion->findings, attr_list_at(module, list)->count);
  return without_in_slot(module, list, SLOT_FIRST_PARAM + index, ATTR_ALIGNSTACK);
}

static bool lacks_stack_alignments(const Conversion *conversion) {
  return conversion->target < 13 && is_for(conversion, ON_AARCH64 | IF_ELF);
}

void fit_old_parameters(Conversion *conversion, Layout *layout, Global *function) {
  const Type *const signature = type_at(conversion->module, function->value_type);
  if (!lacks_stack_alignments(conversion))
    return;
  findings_spend(conversion->findings, signature->member_count);
  for (uint32_t i = 0; i < signature->member_count; i++)
    function->attrs =
        without_plain_stack_alignment(conversion, layout, function->attrs, i, signature->members[i]);
}

void fit_old_call(Conversion *conversion, Layout *layout, const Body *body, Inst *call) {
  const Module *const module = conversion->module;
  const Opcode opcode = (Opcode)call->opcode;
  if (opcode == OP_CALLBR && !target_in(conversion, opcode_info[opcode].releases))
    convert_refuse(conversion, call->type == TY_VOID ? opcode_info[opcode].releases : WITH_CALLBR_RESULTS,
                   "`callbr`");
  if (!target_in(conversion, WITH_CODE_SPACES) &&
      type_address_space(module, value_type(module, body, call_callee(body, call))))
    convert_refuse(conversion, WITH_CODE_SPACES, "a call through a pointer in another address space");
  if (opcode == OP_CALL && call->tail == TAIL_MUST)
    fit_musttail(conversion, body, call);
  for (uint32_t i = 0; lacks_stack_alignments(conversion) && i < call->call.argument_count; i++)
    call->call.attrs = without_plain_stack_alignment(conversion, layout, call->call.attrs, i,
                                                     value_type(module, body, call_arguments(body, call)[i]));
  if (constant_kind(module, call_callee(body, call)) != CONSTANT_ASM)
    return;
  const Releases unwinding = keyword_for(GROUP_ASM, ASM_UNWIND, ALL_RELEASES)->releases;
  if ((constant_at(module, call_callee(body, call))->flags & ASM_UNWIND) && !target_in(conversion, unwinding))
    convert_refuse(conversion, unwinding, "inline assembly that may `unwind`");
}
