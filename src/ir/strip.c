#include "ir/strip.h"

static bool keeps_address(const Module *module, const Constant *expression) {
  for (uint32_t i = 1; i < expression->operand_count; i++) {
    if (!constant_is_zero(module, expression->operands[i]))
      return false;
  }
  return type_is_pointer(module, expression->type) &&
         (expression->opcode == OP_BITCAST || expression->opcode == OP_ADDRSPACECAST ||
          expression->opcode == OP_GETELEMENTPTR);
}

ValueId strip_constant_casts(const Module *module, ValueId value, bool through_aliases) {
  for (uint32_t steps = 0; steps < NESTING_LIMIT; steps++) {
    const GlobalId global = value_global(value);
    if (through_aliases && global && global_at(module, global)->kind == GLOBAL_ALIAS)
      value = global_at(module, global)->initializer;
    else if (constant_kind(module, value) == CONSTANT_EXPR &&
             keeps_address(module, constant_at(module, value)))
      value = constant_at(module, value)->operands[0];
    else
      break;
  }
  return value;
}
