#include "analysis/pointer_base.h"

static bool keeps_object(const Module *module, Opcode opcode, Operands operands, bool in_bounds) {
  if (opcode != OP_GETELEMENTPTR)
    return opcode == OP_BITCAST || opcode == OP_ADDRSPACECAST;
  for (uint32_t i = 1; !in_bounds && i < operands.count; i++) {
    if (!constant_is_zero(module, operands.items[i]))
      return false;
  }
  return true;
}

// In unreachable code an instruction may use itself, so the steps are counted.
static ValueId strip(const Module *module, const Body *body, ValueId pointer, uint32_t enough_flags) {
  for (uint32_t steps = 0; steps < NESTING_LIMIT; steps++) {
    Inst shape = {0};
    Operands operands = {0};
    if (body && value_kind(pointer) == VALUE_INST) {
      shape = *value_inst(body, pointer);
      operands = (Operands){inst_operands(body, &shape), shape.operand_count};
    } else if (constant_kind(module, pointer) == CONSTANT_EXPR) {
      const Constant *const constant = constant_at(module, pointer);
      shape = (Inst){.opcode = constant->opcode, .flags = constant->flags};
      operands = (Operands){constant->operands, constant->operand_count};
    }
    if (!operands.count || !keeps_object(module, (Opcode)shape.opcode, operands, shape.flags & enough_flags))
      break;
    pointer = operands.items[0];
  }
  return pointer;
}

ValueId strip_casts(const Module *module, const Body *body, ValueId pointer) {
  return strip(module, body, pointer, 0);
}

ValueId strip_offsets_in_bounds(const Module *module, const Body *body, ValueId pointer) {
  return strip(module, body, pointer, FLAG_INBOUNDS);
}

ValueId strip_constant_casts(const Module *module, ValueId value, bool through_aliases) {
  value = strip_casts(module, NULL, value);
  for (uint32_t steps = 0; through_aliases && steps < NESTING_LIMIT; steps++) {
    const Global *const global = global_at(module, value_global(value));
    if (global->kind != GLOBAL_ALIAS)
      break;
    value = strip_casts(module, NULL, global->initializer);
  }
  return value;
}
