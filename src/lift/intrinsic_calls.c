// Lifting the calls of the old intrinsics.
#include "lift/intrinsics.h"

#include "ir/attribute.h"
#include "ir/typing.h"

static ValueId converted(Rewriter *rewriter, ValueId value, TypeId from, TypeId to) {
  const Module *const module = rewriter->module;
  const bool is_plain = (type_is_integer(module, from) || type_is_pointer(module, from)) &&
                        (type_is_integer(module, to) || type_is_pointer(module, to));
  return is_plain || from == to ? lift_coerce(rewriter, value, from, to)
                                : rewrite_cast(rewriter, OP_BITCAST, value, to);
}

static ValueId argument_as(const OldCall *call, uint32_t index, TypeId type) {
  return converted(call->rewriter, call->arguments[index], call->signature->members[index], type);
}

static ValueId call_replacement(const OldCall *call) {
  const Module *const module = call->rewriter->module;
  const Type *const signature = type_at(module, call->replacement->type);
  ValueId arguments[LIFT_MOST_ARGUMENTS] = {VALUE_NONE};
  for (uint32_t i = 0; i < signature->member_count; i++) {
    const char letter = call->row->modern_prototype[i + 1];
    arguments[i] = is_digit(letter) ? constant_int(module, signature->members[i], letter - '0')
                                    : argument_as(call, i, signature->members[i]);
  }
  return lift_call(call->rewriter, call->replacement, arguments, signature->member_count);
}

static ValueId as_result(const OldCall *call, ValueId value) {
  return converted(call->rewriter, value, rewrite_type(call->rewriter, value), call->signature->element);
}

// An alignment of 0 meant 1, which is also what no attribute means.
static ValueId lift_transfer(const OldCall *call) {
  const Module *const module = call->rewriter->module;
  const ValueId value = call_replacement(call);
  uint64_t bytes = 0;
  if (constant_as_unsigned(module, call->arguments[call->signature->member_count - 1], &bytes) &&
      is_power_of_two(bytes) && bytes < 1ULL << ALIGNMENT_LOG2_LIMIT) {
    const AttrSetId aligned = attr_set_make(module, &(Attr){.kind = ATTR_ALIGN, .number = bytes}, 1);
    const bool has_source = type_is_pointer(module, call->signature->members[1]);
    const AttrSetId sets[] = {[SLOT_FIRST_PARAM] = aligned, has_source ? aligned : ATTR_SET_EMPTY};
    rewrite_inst(call->rewriter, value_index(value))->call.attrs =
        attr_list_make(module, sets, COUNT_OF(sets));
  }
  return call->signature->element == TY_VOID ? VALUE_NONE : argument_as(call, 0, call->signature->element);
}

static ValueId lift_root(const OldCall *call) {
  const Module *const module = call->rewriter->module;
  Global *const function = global_at(module, call->rewriter->work.function);
  if (!function->gc)
    function->gc = module_intern(module, STR("shadow-stack"));
  return call_replacement(call);
}

static ValueId lift_trampoline(const OldCall *call) {
  call_replacement(call);
  const ValueId memory = argument_as(call, 0, type_byte_pointer(call->rewriter->module));
  return as_result(call, lift_call(call->rewriter, call->runtime->adjust_trampoline, &memory, 1));
}

// They promised no ordering: that took a barrier.
static ValueId lift_atomic(const OldCall *call) {
  const Module *const module = call->rewriter->module;
  const TypeId type = call->signature->element;
  Inst inst = {.opcode = OP_ATOMICRMW,
               .operation = call->row->operation,
               .type = type,
               .memory = {.align = align_of_bytes(round_up(type_primitive_bits(module, type), 8) / 8),
                          .ordering = ORDERING_MONOTONIC}};
  if (call->row->lifting == AS_MODIFY)
    return rewrite_insert(call->rewriter, inst, call->arguments, 2);
  inst.opcode = OP_CMPXCHG;
  inst.type = cmpxchg_result_type(module, type);
  inst.memory.failure_ordering = ORDERING_MONOTONIC;
  const ValueId operands[] = {rewrite_insert(call->rewriter, inst, call->arguments, 3),
                              value_make(VALUE_LITERAL, 0)};
  return rewrite_emit(call->rewriter, OP_EXTRACTVALUE, type, operands, COUNT_OF(operands));
}

ValueId lift_intrinsic_call(const OldCall *call) {
  switch (call->row->lifting) {
  case AS_TRANSFER: return lift_transfer(call);
  case AS_ROOT: return lift_root(call);
  case AS_TRAMPOLINE: return lift_trampoline(call);
  case AS_EXCHANGE:
  case AS_MODIFY: return lift_atomic(call);
  case AS_FENCE:
    return rewrite_insert(call->rewriter,
                          (Inst){.opcode = OP_FENCE, .type = TY_VOID, .memory.ordering = ORDERING_SEQ_CST},
                          NULL, 0);
  case AS_PART_SELECT:
  case AS_PART_SET: return lift_bit_field(call);
  case AS_X86: return lift_x86(call);
  default: return as_result(call, call_replacement(call));
  }
}
