// A `swifterror` slot becomes a register, so its address may only be loaded from, stored to and passed on.
#include "analysis/pointer_base.h"
#include "verify/code.h"

static bool is_swifterror(const CodeState *code, ValueId value) {
  if (value_kind(value) == VALUE_ARGUMENT)
    return attr_set_has(
        attrs_in(code->module, current_function(code)->attrs, SLOT_FIRST_PARAM + value_index(value)),
        ATTR_SWIFTERROR);
  const Inst *const inst = value_inst(code->body, value);
  return inst && inst->opcode == OP_ALLOCA && (inst->flags & FLAG_SWIFTERROR);
}

void check_swifterror_argument(CodeState *code, ValueId argument) {
  const ValueId origin = strip_offsets_in_bounds(code->module, code->body, argument);
  if (!is_swifterror(code, value_kind(origin) == VALUE_INST ? origin : argument))
    refuse(code, RULE_SWIFTERROR, ALL_RELEASES,
           "the `swifterror` argument %V must be a `swifterror` alloca or parameter", argument);
}

static void check_use(CodeState *code, const Inst *user, uint32_t index, ValueId slot) {
  if (user->opcode == OP_CALL || user->opcode == OP_INVOKE) {
    if (index && index <= user->call.argument_count &&
        !argument_has_attr(code, user, index - 1, ATTR_SWIFTERROR))
      refuse(code, RULE_SWIFTERROR, ALL_RELEASES, "%V is `swifterror`, so argument %u must be marked so too",
             slot, index);
  } else if (user->opcode != OP_LOAD &&
             !(user->opcode == OP_STORE && inst_operands(code->body, user)[1] == slot)) {
    refuse(code, RULE_SWIFTERROR, ALL_RELEASES,
           "%V is `swifterror`, so it can only be loaded from, stored to or passed to a call", slot);
  }
}

void check_swifterror_uses(CodeState *code) {
  const Body *const body = code->body;
  for (code->inst = body->insts.items; code->inst < body->insts.items + body->insts.count; code->inst++) {
    const ValueId *const operands = inst_operands(body, code->inst);
    for (uint32_t i = 0; i < code->inst->operand_count; i++) {
      if (is_swifterror(code, operands[i]))
        check_use(code, code->inst, i, operands[i]);
    }
  }
}
