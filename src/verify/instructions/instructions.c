// The one walk over a body's instructions, which hands each to the rules for its kind.
#include "verify/code.h"

// Bitcode has a place for a block only where one is expected.
static bool expects_block(const CodeState *code, const Inst *inst, uint32_t index) {
  if (!opcode_is_call((Opcode)inst->opcode))
    return inst->opcode == OP_PHI
               ? index % 2
               : opcode_is_terminator((Opcode)inst->opcode) && (index || inst->opcode != OP_RESUME);
  const uint32_t first_block = 1 + inst->call.argument_count;
  return index <= type_at(code->module, inst->element_type)->member_count ||
         index - first_block < call_blocks(code->body, inst).count;
}

// Bitcode tells metadata from other arguments by the types of the parameters.
static void check_metadata_operand(CodeState *code, const Inst *inst, uint32_t index) {
  const ValueId operand = inst_operands(code->body, inst)[index];
  if (value_kind(operand) == VALUE_MD_CONSTANT)
    check_constant(code, md_unwrap(operand_as_md(operand)));
  if (opcode_is_call((Opcode)inst->opcode) && index <= inst->call.argument_count &&
      index > type_at(code->module, inst->element_type)->member_count)
    refuse(code, RULE_NOT_IN_BITCODE, ALL_RELEASES,
           "bitcode cannot hold metadata among the variable arguments of a call");
}

static NOINLINE void check_operand(CodeState *code, const Inst *inst, uint32_t block, uint32_t index) {
  const ValueId operand = inst_operands(code->body, inst)[index];
  const ValueKind kind = value_kind(operand);
  if (kind == VALUE_INST) {
    check_dominance(code, block, index);
  } else if (kind == VALUE_GLOBAL) {
    code->notable->intrinsic_uses += global_is(code, operand, NAMED_AS_INTRINSIC);
    if (UNLIKELY(global_is(code, operand, SPECIAL_LIST)))
      check_new_constant(code, operand);
  } else if (kind == VALUE_CONSTANT) {
    if (index || !opcode_is_call((Opcode)inst->opcode) ||
        constant_kind(code->module, operand) != CONSTANT_ASM)
      check_new_constant(code, operand);
  } else if (value_is_metadata(operand)) {
    check_metadata_operand(code, inst, index);
  } else if (kind == VALUE_BLOCK && inst->opcode != OP_BR && !expects_block(code, inst, index)) {
    refuse(code, RULE_NOT_IN_BITCODE, ALL_RELEASES,
           "bitcode cannot hold the label %V as an operand of this `%s`", operand, inst_keyword(inst));
  }
}

// Most operands are defined earlier in their block or in the entry block, and need no dominator tree.
typedef struct Place {
  uint32_t block;
  ValueId first;        // of its instructions
  uint32_t passed;      // how many of them come before the one at hand
  uint32_t entry_count; // how many of the entry block's come before this block
} Place;

static ALWAYS_INLINE void check_operand_at(CodeState *code, const Inst *inst, Place place,
                                           const ValueId *operands, uint32_t index) {
  const ValueId operand = operands[index];
  if (operand - place.first >= place.passed && operand - value_make(VALUE_INST, 0) >= place.entry_count &&
      dense_get(&code->constant_visits, operand) != SOUND_CONSTANT)
    check_operand(code, inst, place.block, index);
}

static ALWAYS_INLINE void check_operands(CodeState *code, const Inst *inst, Place place,
                                         const ValueId *operands) {
  for (uint32_t i = 0, count = inst->operand_count; i < count; i++)
    check_operand_at(code, inst, place, operands, i);
}

// Most are, and break no rule.
static ALWAYS_INLINE bool is_plain_access(CodeState *code, const Inst *inst, ValueId pointer, TypeId type) {
  const TypeId address = type_of(code, pointer);
  if (code->module->opaque_pointers)
    return type >= TY_I1 && type <= TY_PTR && address == TY_PTR && !inst->memory.ordering;
  const Type *const typed = type_at(code->module, address);
  return typed->kind == TYPE_POINTER && typed->element == type && !inst->memory.ordering &&
         inst->memory.align <= OLD_ALIGNMENT_LOG2_LIMIT && type_has(code, type, IS_PLAINLY_SIZED);
}

static ALWAYS_INLINE void check_if_not_plain(CodeState *code, const Inst *inst, ValueId pointer,
                                             TypeId type) {
  if (UNLIKELY(!is_plain_access(code, inst, pointer, type)))
    check_access(code, inst, pointer, type);
}

static void check_result(CodeState *code, const Inst *inst) {
  const Releases impossible = inst->type == TY_METADATA ? ALL_RELEASES : is_no_value_type(code, inst->type);
  refuse(code, RULE_OPERAND_TYPE, impossible, "`%s` cannot give a value of type %T", inst_keyword(inst),
         inst->type);
}

static void check_phi_types(CodeState *code, const Inst *phi) {
  code->later_checks |= LATER_PHIS;
  if (!type_has(code, phi->type, IS_INTEGER | IS_FLOAT | IS_POINTER)) {
    check_result(code, phi);
    refuse(code, RULE_TOKEN, is_token_like(code, phi->type), "a `phi` cannot merge tokens");
  }
}

static void check_as_operation(CodeState *code, const Inst *inst) {
  const Operation operation = {(Opcode)inst->opcode,
                               inst->type,
                               inst->element_type,
                               inst->operand_count,
                               inst_operands(code->body, inst),
                               false};
  check_operation(code, &operation);
}

static inline void note_call(const CodeState *code, const Inst *call) {
  ARRAY_PUSH(code->arena, &code->notable->calls, call);
}

static ALWAYS_INLINE void check_by_opcode(CodeState *code, const Inst *inst) {
  switch ((Opcode)inst->opcode) {
  case OP_ALLOCA: check_alloca(code, inst); break;
  case OP_LOAD:
  case OP_STORE: break; // see check_inst
  case OP_FENCE: check_fence(code, inst); break;
  case OP_CMPXCHG: check_cmpxchg(code, inst); break;
  case OP_ATOMICRMW: check_atomicrmw(code, inst); break;
  case OP_CALL:
    note_call(code, inst);
    check_call(code, inst);
    break;
  case OP_PHI: check_phi_types(code, inst); break;
  case OP_VA_ARG: check_result(code, inst); break;
  case OP_LANDINGPAD:
  case OP_CATCHPAD:
  case OP_CLEANUPPAD: code->later_checks |= LATER_PADS; break;
  case OP_RET:
  case OP_BR:
  case OP_SWITCH:
  case OP_INDIRECTBR:
  case OP_RESUME:
  case OP_UNREACHABLE:
  case OP_CLEANUPRET:
  case OP_CATCHRET:
  case OP_CATCHSWITCH: check_terminator(code, inst); break;
  case OP_INVOKE:
  case OP_CALLBR:
    note_call(code, inst);
    check_terminator(code, inst);
    break;
#include "lang/uniform_opcode_cases.def"
  case OP_FNEG:
  case OP_FREEZE:
  case OP_SELECT:
  case OP_ICMP:
  case OP_FCMP:
  case OP_GETELEMENTPTR:
  case OP_EXTRACTELEMENT:
  case OP_INSERTELEMENT:
  case OP_SHUFFLEVECTOR:
  case OP_EXTRACTVALUE:
  case OP_INSERTVALUE: check_as_operation(code, inst); break;
  }
}

static void check_fast_math(CodeState *code, const Inst *inst) {
  if (inst->opcode == OP_CALL || inst->opcode == OP_PHI || inst->opcode == OP_SELECT)
    refuse(code, RULE_FAST_MATH, lacks_float_semantics(code, inst->type),
           "fast-math flags need a floating-point result, but this `%s` gives %T", inst_keyword(inst),
           inst->type);
}

// Only its value and its address can be one.
static inline void check_record_constants(CodeState *code, const Inst *record) {
  const ValueId *const operands = inst_operands(code->body, record);
  if (record->operand_count &&
      (value_kind(operands[0]) == VALUE_MD_CONSTANT || record->opcode == OP_DBG_ASSIGN))
    check_constants_in_metadata(code, operands, record->operand_count);
}

static ALWAYS_INLINE void check_inst(CodeState *code, const Inst *inst, Place place,
                                     const ValueId *operands) {
  if (inst->opcode == OP_LOAD) {
    check_operand_at(code, inst, place, operands, 0);
    check_if_not_plain(code, inst, operands[0], inst->type);
    return;
  }
  if (inst->opcode == OP_STORE) {
    check_operand_at(code, inst, place, operands, 0);
    check_operand_at(code, inst, place, operands, 1);
    check_if_not_plain(code, inst, operands[1], type_of(code, operands[0]));
    return;
  }
  if (inst->opcode == OP_PHI) {
    place.passed = 0;
    for (uint32_t i = 0; i < inst->operand_count; i += 2)
      check_operand_at(code, inst, place, operands, i);
  } else if (inst->opcode != OP_BR) {
    check_operands(code, inst, place, operands);
  } else if (inst->operand_count > 1) {
    check_operand_at(code, inst, place, operands, 0);
  }
  check_by_opcode(code, inst);
  if (UNLIKELY(inst->flags & FLAGS_FAST))
    check_fast_math(code, inst);
}

static void check_block(CodeState *code, uint32_t block) {
  const Body *const body = code->body;
  const Block *const blocks = body->blocks.items;
  const ValueId *const operands = body->operands.items;
  const Inst *inst = body->insts.items + blocks[block].first;
  Place place = {block, value_make(VALUE_INST, blocks[block].first), 0, block ? blocks[0].count - 1 : 0};
  for (const uint32_t count = blocks[block].count; place.passed < count; place.passed++, inst++) {
    code->inst = inst;
    if (opcode_is_debug_record((Opcode)inst->opcode))
      check_record_constants(code, inst);
    else
      check_inst(code, inst, place, operands + inst->first_operand);
  }
}

void check_instructions(CodeState *code) {
  Notable *const notable = code->notable;
  notable->calls.count = notable->intrinsic_uses = 0;
  for (uint32_t block = 0; block < code->body->blocks.count; block++)
    check_block(code, block);
}
