#include "support/map.h"

void dense_grow(Arena *arena, DenseMap *map, uint32_t key) {
  const uint32_t old_capacity = map->capacity;
  map->values = array_grow(arena, map->values, &map->capacity, key + 1ULL, sizeof(uint32_t));
  memset(map->values + old_capacity, 0, (map->capacity - old_capacity) * sizeof(uint32_t));
}

// An entry is in use when its generation is one more than the map's.
typedef struct HashEntry {
  uint64_t key;
  uint32_t value;
  uint32_t generation;
} HashEntry;

static bool in_use(const HashMap *map, const HashEntry *entry) {
  return entry->generation == map->generation + 1;
}

static HashEntry *probe(const HashMap *map, uint64_t key) {
  for (uint32_t at = hash_u64(key);; at++) {
    HashEntry *const entry = &map->entries[at & (map->capacity - 1)];
    if (!in_use(map, entry) || entry->key == key)
      return entry;
  }
}

static void grow(Arena *arena, HashMap *map) {
  enum { SMALLEST = 64 };
  if (map->capacity > UINT32_MAX / 2)
    guard_no_memory();
  const HashMap old = *map;
  const uint32_t capacity = max_u32(2 * old.capacity, SMALLEST);
  map->entries = ARENA_NEW(arena, HashEntry, capacity);
  map->capacity = capacity;
  for (uint32_t i = 0; i < old.capacity; i++) {
    if (in_use(map, &old.entries[i]))
      *probe(map, old.entries[i].key) = old.entries[i];
  }
  arena_release(arena, old.entries, old.capacity * sizeof(HashEntry));
}

uint32_t hash_map_get(const HashMap *map, uint64_t key) {
  if (!map->count)
    return 0;
  const HashEntry *const entry = probe(map, key);
  return in_use(map, entry) ? entry->value : 0;
}

uint32_t *hash_map_slot(Arena *arena, HashMap *map, uint64_t key) {
  if (UNLIKELY(map->count >= map->capacity / 2))
    grow(arena, map);
  HashEntry *const entry = probe(map, key);
  if (!in_use(map, entry)) {
    *entry = (HashEntry){key, 0, map->generation + 1};
    map->count++;
  }
  return &entry->value;
}

void hash_map_clear(HashMap *map) {
  map->generation += map->count != 0;
  map->count = 0;
}
