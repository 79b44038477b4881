// The part of folding that computes: operations on single integers and floating-point numbers.
#ifndef IRK_EDIT_FOLD_NUMBER_H
#define IRK_EDIT_FOLD_NUMBER_H

#include "ir/constant.h"

// The operands, one or two as the opcode asks, are each CONSTANT_INT or CONSTANT_FLOAT.
// VALUE_NONE if the types do not fit the opcode or are beyond what fold.h promises.
ValueId fold_numbers(const Module *module, const Constant *head, const ValueId *operands);

#endif
