// Finds items that are kept elsewhere by their hash. Unlike a HashMap it can start each use at a size that
// suits it, and so stay in the cache. The caller probes, and compares the items.
#ifndef IRK_SUPPORT_HASH_INDEX_H
#define IRK_SUPPORT_HASH_INDEX_H

#include "support/array.h"

typedef struct HashSlot {
  uint32_t hash;
  uint32_t item; // 0 if the slot is free
} HashSlot;

// All zeros is empty.
typedef struct HashIndex {
  ARRAY(HashSlot) slots;
  uint32_t used;
} HashIndex;

static inline void hash_index_clear(HashIndex *index) { index->slots.count = index->used = 0; }

void hash_index_grow(Arena *arena, HashIndex *index, uint64_t expected);

// Makes room for one more item. `expected` is a guess at how many will come in all.
static inline void hash_index_reserve(Arena *arena, HashIndex *index, uint64_t expected) {
  if (UNLIKELY(index->used >= index->slots.count / 2))
    hash_index_grow(arena, index, expected);
}

// The next slot that is free or has the hash. `*at` starts as the hash. There must have been a reservation.
static inline HashSlot *hash_index_probe(const HashIndex *index, uint32_t hash, uint32_t *at) {
  for (;;) {
    HashSlot *const slot = &index->slots.items[(*at)++ & (index->slots.count - 1)];
    if (!slot->item || slot->hash == hash)
      return slot;
  }
}

static inline void hash_index_fill(HashIndex *index, HashSlot *free_slot, uint32_t hash, uint32_t item) {
  *free_slot = (HashSlot){hash, item};
  index->used++;
}

#endif
