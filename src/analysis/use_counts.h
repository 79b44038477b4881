// How often each value is used. The model has no use lists, so the few who ask have it counted.
// As in LLVM, a constant that holds a value is one use of it however often the constant is used itself,
// and metadata is none.
#ifndef IRK_ANALYSIS_USE_COUNTS_H
#define IRK_ANALYSIS_USE_COUNTS_H

#include "ir/body.h"

typedef struct UseCounts {
  HashMap counts; // by function and value
} UseCounts;

// Counts in the bodies that are loaded.
const UseCounts *count_uses(const Module *module, Arena *arena);
// `function` matters only for an argument, instruction or block.
uint32_t use_count(const UseCounts *uses, GlobalId function, ValueId value);

#endif
