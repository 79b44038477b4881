#include "support/hash_index.h"

enum { FEWEST_SLOTS = 64, MOST_EXPECTED = 1 << 20 };

static void make_slots(Arena *arena, HashIndex *index, uint64_t least) {
  const uint64_t count = 1ULL << bit_length(max_u64(least, FEWEST_SLOTS) - 1);
  ARRAY_RESERVE(arena, &index->slots, count);
  memset(index->slots.items, 0, count * sizeof(HashSlot));
  index->slots.count = (uint32_t)count;
}

void hash_index_grow(Arena *arena, HashIndex *index, uint64_t expected) {
  const HashIndex old = *index;
  if (!old.slots.count) {
    make_slots(arena, index, 2 * min_u64(expected, MOST_EXPECTED));
    return;
  }
  *index = (HashIndex){.used = old.used};
  make_slots(arena, index, 2ULL * old.slots.count);
  for (const HashSlot *slot = old.slots.items; slot < old.slots.items + old.slots.count; slot++) {
    if (!slot->item)
      continue;
    uint32_t at = slot->hash;
    while (index->slots.items[at & (index->slots.count - 1)].item)
      at++;
    index->slots.items[at & (index->slots.count - 1)] = *slot;
  }
  arena_release(arena, old.slots.items, old.slots.capacity * sizeof(HashSlot));
}
