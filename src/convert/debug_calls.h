// The calls to `llvm.dbg.*` that say what debug records say.
#ifndef IRK_CONVERT_DEBUG_CALLS_H
#define IRK_CONVERT_DEBUG_CALLS_H

#include "ir/body.h"

// The operands of a record, and the arguments of its call.
enum {
  VALUE_OPERAND,
  VARIABLE_OPERAND,
  EXPRESSION_OPERAND,
  LOCATION_OPERANDS,
  ADDRESS_OPERAND = 4,
  ADDRESS_EXPRESSION_OPERAND,
  ASSIGN_OPERANDS,
};

// The record that a call to the global stands for, or OP_NONE.
Opcode debug_intrinsic_opcode(const Module *module, GlobalId id);

#endif
