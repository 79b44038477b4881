// The bounds within which the model keeps every module, so that code may recurse and loop over it freely.
#ifndef IRK_IR_LIMITS_H
#define IRK_IR_LIMITS_H

#include "support/guard.h"

enum {
  INPUT_PADDING = 64,      // readable bytes after the end of every input; after text they are all NUL
  INPUT_LIMIT = INT32_MAX, // bytes
  NESTING_LIMIT = 2048,

  EXPANSION_LIMIT = 1 << 26,
  CONSTANT_PARTS_LIMIT = 1 << 28, // the text of any more would be past INPUT_LIMIT
  SPLAT_LIMIT = 1 << 20,          // elements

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

// What a module has of its input.
typedef struct InputShare {
  size_t bytes;
  bool is_unlimited;
} InputShare;

// A limit that grows with the module, so that only a small one that stands for something huge meets it.
static inline uint64_t allowance(InputShare share, uint64_t fixed, uint64_t per_byte) {
  return share.is_unlimited ? INT64_MAX : fixed + per_byte * share.bytes;
}

static inline uint64_t table_limit(InputShare share) { return allowance(share, 128 << 20, 32); }

static inline Budget work_limit(InputShare share) {
  return (Budget){allowance(share, 128 << 20, 128),
                  "diagnostics, and parts that are used over and over, may cost at most 2^27 steps and 128 "
                  "for each byte of input" UNLESS_LIFTED};
}

static inline Budget text_limit(InputShare share) {
  return (Budget){
      allowance(share, 128 << 20, 256),
      "printed text may take at most 128 MiB plus 256 times the input, and 2 GiB for arrays" UNLESS_LIFTED};
}

static inline Budget insertion_limit(InputShare share) {
  return (Budget){
      allowance(share, 1 << 20, 2),
      "conversion may add at most 1,048,576 instructions and 2 for each byte of input" UNLESS_LIFTED};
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
  if (UNLIKELY(whole->parts > CONSTANT_PARTS_LIMIT))
    guard_over_limit("a constant may have at most 268,435,456 parts, and a type 67,108,864");
}

#endif
