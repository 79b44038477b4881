// The types of results that a reader must work out, since neither text nor bitcode states them.
#ifndef IRK_IR_TYPING_H
#define IRK_IR_TYPING_H

#include "ir/body.h"

// The type that an index of getelementptr selects within `type`, or TY_NONE if it cannot.
TypeId gep_step(const Module *module, TypeId type, ValueId index);

// `operands` are the pointer and the indices, and `types` their types. TY_NONE if the first is no pointer
// or an index selects nothing. Only indices that are constants are looked at, so others may be pending.
TypeId gep_result_type(const Module *module, TypeId source, const ValueId *operands, const TypeId *types,
                       uint32_t count);

// The type that VALUE_LITERAL indices select in an aggregate, or TY_NONE.
TypeId extracted_type(const Module *module, TypeId aggregate, const ValueId *indices, uint32_t count);

static inline TypeId compare_result_type(const Module *module, TypeId operand) {
  return type_shaped_like(module, operand, TY_I1);
}

static inline TypeId cmpxchg_result_type(const Module *module, TypeId value) {
  return type_struct(module, (const TypeId[]){value, TY_I1}, 2, false);
}

#endif
