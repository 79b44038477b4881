// Where and how often each value is used. The model has no use lists, so the few who ask have it worked out.
// As in LLVM, a constant that holds a value is one use of it however often the constant is used itself,
// and metadata is none.
#ifndef IRK_ANALYSIS_USE_COUNTS_H
#define IRK_ANALYSIS_USE_COUNTS_H

#include "ir/body.h"

typedef struct Use {
  GlobalId function; // of the value or the user, if one is local
  ValueId value;
  ValueId user;
  uint32_t operand; // for a global, a GlobalOperand
} Use;

// Tells the values of a module apart.
static inline uint64_t use_key(GlobalId function, ValueId value) {
  return (uint64_t)(value_is_constant(value) ? GLOBAL_NONE : function) << 32 | value;
}

// Returns whether this is the first use of the value. If it is, the uses that a constant makes come next.
typedef bool UseVisitor(void *context, const Use *use);

// Goes through the globals in order, and the bodies that are loaded.
void walk_uses(const Module *module, UseVisitor *visit, void *context);

typedef struct UseCounts {
  HashMap counts; // by use_key
} UseCounts;

const UseCounts *count_uses(const Module *module, Arena *arena);
// `function` matters only for an argument, instruction or block.
uint32_t use_count(const UseCounts *uses, GlobalId function, ValueId value);

#endif
