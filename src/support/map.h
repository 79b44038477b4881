// Maps from numbers to non-zero 32-bit values; 0 means absent. All zeros is an empty map.
#ifndef IRK_SUPPORT_MAP_H
#define IRK_SUPPORT_MAP_H

#include "support/array.h"
#include "support/hash.h"

// For keys that are ids, and so are small and close together: a plain array that grows.
typedef struct DenseMap {
  uint32_t *values;
  uint32_t capacity;
} DenseMap;

void dense_grow(Arena *arena, DenseMap *map, uint32_t key);

static inline uint32_t dense_get(const DenseMap *map, uint32_t key) {
  return key < map->capacity ? map->values[key] : 0;
}

// The pointer is valid until the map next grows.
static inline uint32_t *dense_slot(Arena *arena, DenseMap *map, uint32_t key) {
  if (UNLIKELY(key >= map->capacity))
    dense_grow(arena, map, key);
  return &map->values[key];
}

// For any keys. Clearing takes constant time, so one map can serve function after function.
typedef struct HashMap {
  struct HashEntry *entries;
  uint32_t capacity;
  uint32_t count;
  uint32_t generation;
} HashMap;

uint32_t hash_map_get(const HashMap *map, uint64_t key);
// Adds the key with the value 0 if it is new. The pointer is valid until the next key is added.
uint32_t *hash_map_slot(Arena *arena, HashMap *map, uint64_t key);
void hash_map_clear(HashMap *map);

// To map longer keys, pass their hash, and if the slot's value stands for another key, try this one.
static inline uint64_t hash_map_next_key(uint64_t key) { return key + (1ULL << 32); }

#endif
