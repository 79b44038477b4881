// What an instruction or a constant expression has besides its operands.
#include "api/walk/handle.h"
#include "api/walk/keyword.h"

// Any other value gives an instruction that has nothing.
static inline const Inst *inst_or_none(Found value) {
  static const Inst none = {0};
  return as_inst(value) ? as_inst(value) : &none;
}

// What instructions and expressions share.
typedef struct Operation {
  uint8_t opcode;
  uint8_t predicate;
  uint32_t flags;
} Operation;

static ALWAYS_INLINE Operation find_operation(const irk_module *module, irk_value value) {
  const Found found = find(module, value);
  const Constant *const constant = as_constant(module, found);
  if (constant && constant->kind == CONSTANT_EXPR)
    return (Operation){constant->opcode, (uint8_t)constant->predicate, constant->flags};
  const Inst *const inst = inst_or_none(found);
  return (Operation){inst->opcode, inst->predicate, inst->flags};
}

irk_op irk_op_of(const irk_module *module, irk_value value) {
  static const irk_op public_ops[OPCODE_COUNT] = {
#define OPCODE(id, keyword, class, flags, code, releases, constant_releases) [OP_##id] = IRK_OP_##id,
#include "lang/opcodes.def"
  };
  return public_ops[find_operation(module, value).opcode];
}

uint32_t irk_flags(const irk_module *module, irk_value value) {
  static const uint32_t public_flags[FLAG_KEYWORD_COUNT] = {
#define INST_FLAG(id, ...) [FLAG_BIT_##id] = IRK_FLAG_##id,
#include "lang/flags.def"
  };
  const uint32_t flags = find_operation(module, value).flags;
  uint32_t result = (flags & FLAG_INBOUNDS ? IRK_FLAG_NUSW : 0U) |
                    (flags & FLAG_CLEANUP ? IRK_FLAG_CLEANUP : 0U) |
                    (flags & FLAG_UNWINDS ? IRK_FLAG_UNWINDS : 0U);
  for (uint32_t rest = flags & FLAGS_WITH_KEYWORD; rest; rest &= rest - 1)
    result |= public_flags[lowest_bit(rest)];
  return result;
}

irk_predicate irk_predicate_of(const irk_module *module, irk_value comparison) {
  const Operation found = find_operation(module, comparison);
  if (found.opcode == OP_FCMP)
    return (irk_predicate)PUBLIC_KEYWORD(GROUP_FCMP, found.predicate);
  return found.opcode == OP_ICMP ? (irk_predicate)found.predicate : IRK_PREDICATE_NONE;
}

irk_rmw irk_rmw_of(const irk_module *module, irk_value atomicrmw) {
  const Inst *const inst = inst_or_none(find_inst(module, atomicrmw));
  return inst->opcode == OP_ATOMICRMW ? (irk_rmw)PUBLIC_KEYWORD(GROUP_RMW, inst->operation) : IRK_RMW_NONE;
}

irk_tail irk_tail_of(const irk_module *module, irk_value call) {
  const Inst *const inst = inst_or_none(find_inst(module, call));
  return inst->opcode == OP_CALL ? (irk_tail)inst->tail : IRK_TAIL_NONE;
}

// One whose `memory` can be read.
static inline const Inst *access_or_none(Found value) {
  const uint8_t opcode = inst_or_none(value)->opcode;
  return inst_or_none(opcode >= OP_ALLOCA && opcode <= OP_ATOMICRMW ? value : (Found){0});
}

irk_ordering irk_ordering_of(const irk_module *module, irk_value instruction) {
  return (irk_ordering)access_or_none(find_inst(module, instruction))->memory.ordering;
}

irk_ordering irk_failure_ordering_of(const irk_module *module, irk_value cmpxchg) {
  return (irk_ordering)access_or_none(find_inst(module, cmpxchg))->memory.failure_ordering;
}

irk_string irk_sync_scope(const irk_module *module, irk_value instruction) {
  return public_interned(module, access_or_none(find_inst(module, instruction))->memory.scope);
}

uint64_t irk_alignment(const irk_module *module, irk_value value) {
  const Found found = find(module, value);
  const Global *const global = as_global(module, found);
  return align_bytes(global ? global->align : access_or_none(found)->memory.align);
}

uint32_t irk_calling_convention(const irk_module *module, irk_value value) {
  const Found found = find(module, value);
  if (opcode_is_call((Opcode)inst_or_none(found)->opcode))
    return as_inst(found)->convention;
  return as_global(module, found) ? as_global(module, found)->convention : 0;
}

static inline uint32_t argument_count(const irk_module *module, Found value) {
  if (opcode_is_call((Opcode)inst_or_none(value)->opcode))
    return as_inst(value)->call.argument_count;
  return as_global(module, value) ? parameter_count(module_of(module), as_global(module, value)) : 0;
}

uint32_t irk_argument_count(const irk_module *module, irk_value value) {
  return argument_count(module, find(module, value));
}

irk_value irk_argument(const irk_module *module, irk_value value, uint32_t index) {
  const Found found = find(module, value);
  if (index >= argument_count(module, found))
    return (irk_value){0};
  if (as_inst(found))
    return public_value(module, found.function, call_arguments(found.body, as_inst(found))[index]);
  return public_value(module, value_global(found.id), value_make(VALUE_ARGUMENT, index));
}

uint32_t irk_incoming_count(const irk_module *module, irk_value phi) {
  const Inst *const inst = inst_or_none(find_inst(module, phi));
  return inst->opcode == OP_PHI ? inst->operand_count / 2 : 0;
}

irk_value irk_incoming_value(const irk_module *module, irk_value phi, uint32_t index) {
  return index < irk_incoming_count(module, phi) ? irk_operand(module, phi, 2 * index) : (irk_value){0};
}

irk_value irk_incoming_block(const irk_module *module, irk_value phi, uint32_t index) {
  return index < irk_incoming_count(module, phi) ? irk_operand(module, phi, 2 * index + 1) : (irk_value){0};
}
