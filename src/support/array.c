#include "support/array.h"

void *array_grow(Arena *arena, void *items, uint32_t *capacity, uint64_t needed, size_t item_size) {
  enum { SMALLEST = 8 };
  const uint64_t grown = min_u64(max_u64(max_u64(needed, SMALLEST), 2ULL * *capacity), UINT32_MAX);
  if (needed > grown || grown > SIZE_MAX / item_size)
    guard_no_memory();
  void *const moved = arena_grow(arena, items, *capacity * item_size, grown * item_size);
  *capacity = (uint32_t)grown;
  return moved;
}
