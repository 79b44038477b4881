// The table of what takes how much room.
#ifndef IRK_BITCODE_DUMP_SIZES_H
#define IRK_BITCODE_DUMP_SIZES_H

#include "support/array.h"
#include "support/buffer.h"
#include "support/map.h"

// Start with {.arena = ...}.
typedef struct Sizes {
  Arena *arena;
  HashMap places; // in `rows`, plus one
  ARRAY(struct SizeRow) rows;
} Sizes;

// The bits of a block do not include those of the blocks within it.
void count_block(Sizes *sizes, uint32_t block, uint64_t bits);
void count_record(Sizes *sizes, uint32_t block, uint32_t code, uint64_t bits);
void put_sizes(Buffer *out, bool is_llvm2, Sizes *sizes);

// In a column of that width.
void put_aligned(Buffer *out, uint64_t number, uint32_t width);

#endif
