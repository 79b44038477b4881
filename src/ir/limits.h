// The bounds within which the model keeps every module, so that code may recurse and loop over it freely.
#ifndef IRK_IR_LIMITS_H
#define IRK_IR_LIMITS_H

#include "support/guard.h"

enum {
  INPUT_PADDING = 64,      // readable bytes after the end of every input; after text they are all NUL
  INPUT_LIMIT = INT32_MAX, // bytes
  NESTING_LIMIT = 2048,
  TABLE_LIMIT = 128 << 20, // bytes in one interned table, besides so many for each byte of input
  TABLE_BYTES_PER_INPUT_BYTE = 32,
  EXPANSION_LIMIT = 1 << 26,

  // These are LLVM's own.
  INTEGER_BITS_LIMIT = 1 << 23,
  ADDRESS_SPACE_LIMIT = (1 << 24) - 1,
  ALIGNMENT_LOG2_LIMIT = 32,
  CONVENTION_LIMIT = 1023,
};

static inline void limit_nesting(uint32_t depth) {
  if (UNLIKELY(depth > NESTING_LIMIT))
    guard_over_limit("types and constants may be nested at most 2,048 deep");
}

// For work that an input can ask for over and over, by naming something large in few bytes.
typedef struct Budget {
  uint64_t left;
  const char *limit; // the sentence for guard_over_limit
} Budget;

static inline void budget_spend(Budget *budget, uint64_t amount) {
  if (UNLIKELY(amount > budget->left))
    guard_over_limit(budget->limit);
  budget->left -= amount;
}

// The size of a type or constant once it is written out as a tree. Shared parts count each time.
typedef struct Extent {
  uint32_t depth;
  uint32_t parts;
} Extent;

static inline void extent_include(Extent *whole, Extent part) {
  whole->depth = max_u32(whole->depth, part.depth + 1);
  whole->parts += part.parts + 1;
  limit_nesting(whole->depth);
  if (UNLIKELY(whole->parts > EXPANSION_LIMIT))
    guard_over_limit("a type or constant may have at most 67,108,864 parts");
}

#endif
