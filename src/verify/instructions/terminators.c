// The instructions that end a block.
#include "verify/code.h"

static void check_return(CodeState *code, const Inst *inst) {
  const Body *const body = code->body;
  const TypeId expected = body_signature(code->module, body)->element;
  const TypeId found = inst->operand_count ? type_of(code, inst_operands(body, inst)[0]) : TY_VOID;
  if (found == expected)
    return;
  const Releases differ = types_differ(code, found, expected);
  refuse(code, mismatch_rule(differ, RULE_RETURN_TYPE), differ, "this `ret` gives %T, but %G returns %T",
         found, body->function, expected);
  report_note(code->findings, site_of_global(code->module, body->function), "%G is defined here",
              body->function);
}

static void check_branch(CodeState *code, const Inst *inst) {
  const ValueId condition = inst_operands(code->body, inst)[0];
  if (inst->operand_count > 1 && type_of(code, condition) != TY_I1)
    refuse(code, RULE_OPERAND_TYPE, ALL_RELEASES, "the condition of `br` must be an i1, but %V has type %T",
           condition, type_of(code, condition));
}

static void check_switch(CodeState *code, const Inst *inst) {
  const ValueId *const operands = inst_operands(code->body, inst);
  if (!expect_operand(code, "switch", operands[0], IS_INTEGER))
    return;
  const TypeId type = type_of(code, operands[0]);
  hash_map_clear(&code->seen);
  for (uint32_t i = 2; i < inst->operand_count; i += 2) {
    const ValueId value = folded(code, operands[i]);
    if (constant_kind(code->module, value) != CONSTANT_INT || type_of(code, value) != type) {
      refuse(code, RULE_SWITCH, ALL_RELEASES, "a case must be a number of type %T, like %V, not %T %V", type,
             operands[0], type_of(code, value), value);
      continue;
    }
    if (value != operands[i] && constant_at(code->module, operands[i])->opcode == OP_PTRTOINT &&
        constant_kind(code->module, constant_at(code->module, operands[i])->operands[0]) == CONSTANT_EXPR)
      refuse(code, RULE_SWITCH, SINCE(22), "a case must be a number, and %V is no longer worked out to one",
             operands[i]);
    uint32_t *const target = hash_map_slot(code->arena, &code->seen, value);
    if (*target)
      refuse(code, RULE_SWITCH, ALL_RELEASES, "the case %V stands twice, for %V and for %V", value,
             (ValueId)*target, operands[i + 1]);
    *target = operands[i + 1];
  }
}

static void check_successors(CodeState *code, const Inst *inst) {
  const Operands successors = successor_operands(code->body, inst);
  for (uint32_t i = 0; i < successors.count; i++) {
    if (successors.items[i] != block_value(0))
      continue;
    refuse(code, RULE_ENTRY_BLOCK, ALL_RELEASES,
           "this `%s` leads to %V, but nothing may jump to the entry block of %G", inst_keyword(inst),
           successors.items[i], code->body->function);
    report_note(code->findings, site_of_block(code->body, 0), "the entry block starts here");
    return;
  }
}

void check_terminator(CodeState *code, const Inst *inst) {
  switch (inst->opcode) {
  case OP_RET: check_return(code, inst); return;
  case OP_UNREACHABLE: return;
  case OP_BR: check_branch(code, inst); break;
  case OP_SWITCH: check_switch(code, inst); break;
  case OP_INDIRECTBR:
    expect_operand(code, "indirectbr", inst_operands(code->body, inst)[0], IS_POINTER);
    break;
  case OP_CALLBR: check_callbr(code, inst); break;
  case OP_INVOKE:
    check_call(code, inst);
    code->later_checks |= LATER_PADS;
    break;
  default: code->later_checks |= LATER_PADS; break;
  }
  check_successors(code, inst);
}
