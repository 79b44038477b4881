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

static void check_operands(CodeState *code, const Inst *inst, uint32_t place, uint32_t block) {
  const Body *const body = code->body;
  const ValueId *const operands = inst_operands(body, inst);
  // Most operands are defined earlier in their block or in the entry block, and need no dominator tree.
  const uint32_t local_first = body->blocks.items[block].first;
  const uint32_t local_count = inst->opcode == OP_PHI ? 0 : place - local_first;
  const uint32_t entry_count = block ? body->blocks.items[0].count - 1 : 0;
  const bool calls_asm =
      opcode_is_call((Opcode)inst->opcode) && constant_kind(code->module, operands[0]) == CONSTANT_ASM;
  for (uint32_t i = calls_asm; i < inst->operand_count; i++) {
    const uint32_t index = value_index(operands[i]);
    if (value_kind(operands[i]) == VALUE_INST) {
      if (index - local_first >= local_count && index >= entry_count)
        check_dominance(code, block, i);
    } else if (value_is_constant(operands[i])) {
      check_constant(code, operands[i]);
    } else if (value_is_metadata(operands[i])) {
      check_metadata_operand(code, inst, i);
    } else if (value_kind(operands[i]) == VALUE_BLOCK && inst->opcode != OP_BR &&
               !expects_block(code, inst, i)) {
      refuse(code, RULE_NOT_IN_BITCODE, ALL_RELEASES,
             "bitcode cannot hold the label %V as an operand of this `%s`", operands[i], inst_keyword(inst));
    }
  }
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

static void check_by_opcode(CodeState *code, const Inst *inst) {
  switch ((Opcode)inst->opcode) {
  case OP_ALLOCA: check_alloca(code, inst); break;
  case OP_LOAD: check_load(code, inst); break;
  case OP_STORE: check_store(code, inst); break;
  case OP_FENCE: check_fence(code, inst); break;
  case OP_CMPXCHG: check_cmpxchg(code, inst); break;
  case OP_ATOMICRMW: check_atomicrmw(code, inst); break;
  case OP_CALL: check_call(code, inst); break;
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
  case OP_CATCHSWITCH:
  case OP_INVOKE:
  case OP_CALLBR: check_terminator(code, inst); break;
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

void check_instructions(CodeState *code, U32Array *notable) {
  const Body *const body = code->body;
  const Inst *inst = body->insts.items;
  notable->count = 0;
  ARRAY_RESERVE(code->arena, notable, body->insts.count);
  for (uint32_t block = 0, index = 0; block < body->blocks.count; block++) {
    for (const Inst *const end = inst + body->blocks.items[block].count; inst < end; inst++, index++) {
      const bool is_record = opcode_is_debug_record((Opcode)inst->opcode);
      notable->items[notable->count] = index;
      notable->count += (is_record | opcode_is_call((Opcode)inst->opcode) | inst->location |
                         (inst->flags & FLAG_ATTACHED)) != 0;
      code->inst = inst;
      if (is_record) {
        check_record_constants(code, inst);
        continue;
      }
      check_operands(code, inst, index, block);
      check_by_opcode(code, inst);
      if (UNLIKELY(inst->flags & FLAGS_FAST))
        check_fast_math(code, inst);
    }
  }
}
