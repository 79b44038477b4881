#include "support/interner.h"

#include "support/hash.h"
#include "support/lock.h"

// Open addressing. A slot holds the key's hash above its id plus one, or 0 if it is free.
typedef struct InternerIndex {
  uint32_t mask;
  struct InternerIndex *outgrown;
  Str *entries; // half as many as there are slots
  _Atomic uint64_t slots[];
} InternerIndex;

typedef enum Ownership { KEY_BORROWED, KEY_COPIED } Ownership;

void interner_init(Interner *interner) {
  memset(interner, 0, sizeof *interner);
  pthread_mutex_init(&interner->mutex, NULL);
}

void interner_free(Interner *interner) {
  arena_free(&interner->arena);
  pthread_mutex_destroy(&interner->mutex);
}

static size_t index_size(size_t capacity) { return sizeof(InternerIndex) + 2 * capacity * sizeof(uint64_t); }

void interner_trim(Interner *interner) {
  InternerIndex *const index = interner->index;
  for (InternerIndex *old = NULL; index && (old = index->outgrown);) {
    const size_t capacity = old->mask / 2 + 1;
    index->outgrown = old->outgrown;
    arena_release(&interner->arena, old->entries, capacity * sizeof(Str));
    arena_release(&interner->arena, old, index_size(capacity));
  }
}

static ALWAYS_INLINE uint32_t find(const Interner *interner, Str key, uint32_t hash) {
  const InternerIndex *const index = atomic_load_explicit(&interner->index, memory_order_acquire);
  if (UNLIKELY(!index))
    return INTERNER_ABSENT;
  for (uint32_t at = hash;; at++) {
    const uint64_t slot = atomic_load_explicit(&index->slots[at & index->mask], memory_order_acquire);
    if (!slot)
      return INTERNER_ABSENT;
    if (slot >> 32 == hash && keys_equal(interner_at(interner, (uint32_t)slot - 1), key))
      return (uint32_t)slot - 1;
  }
}

static inline void place(InternerIndex *index, uint64_t slot) {
  uint32_t at = (uint32_t)(slot >> 32);
  while (atomic_load_explicit(&index->slots[at & index->mask], memory_order_relaxed))
    at++;
  atomic_store_explicit(&index->slots[at & index->mask], slot, memory_order_release);
}

static void grow(Interner *interner, uint64_t needed) {
  enum { SMALLEST = 128 };
  if (needed >= INTERNER_ABSENT)
    guard_over_limit("a module may have at most 134,217,727 different strings, types or constants");
  const uint32_t capacity = max_u32(1U << bit_length(needed - 1), SMALLEST);
  Str *const entries = arena_alloc(&interner->arena, capacity * sizeof(Str));
  InternerIndex *const index = arena_zeroed(&interner->arena, 1, index_size(capacity));
  index->mask = 2 * capacity - 1;
  copy_bytes(entries, interner->entries, interner->count * sizeof(Str));
  index->entries = entries;
  const InternerIndex *const old = index->outgrown = interner->index;
  for (uint32_t i = 0; old && i <= old->mask; i++) {
    const uint64_t slot = atomic_load_explicit(&old->slots[i], memory_order_relaxed);
    if (slot)
      place(index, slot);
  }
  interner->capacity = capacity;
  interner->entries = entries;
  interner->index = index;
}

static Str copy_of(Interner *interner, Str key) {
  interner->copied += key.size;
  if (UNLIKELY(interner->copy_limit && interner->copied > interner->copy_limit))
    guard_over_limit("a module's constants, types or attributes may take at most 128 MiB plus 32 times the "
                     "input" UNLESS_LIFTED);
  return (Str){arena_copy(&interner->arena, key.data, key.size), key.size};
}

static inline uint32_t append(Interner *interner, Str key, Ownership ownership) {
  const uint32_t id = interner->count;
  if (id == interner->capacity)
    grow(interner, id + 1ULL);
  interner->entries[id] = ownership == KEY_COPIED ? copy_of(interner, key) : key;
  atomic_store_explicit(&interner->count, id + 1, memory_order_release);
  return id;
}

// With the lock held.
static ALWAYS_INLINE uint32_t find_or_add(Interner *interner, Str key, uint32_t hash, Ownership ownership) {
  uint32_t id = find(interner, key, hash);
  if (id == INTERNER_ABSENT) {
    id = append(interner, key, ownership);
    place(interner->index, (uint64_t)hash << 32 | (id + 1));
  }
  return id;
}

static NOINLINE uint32_t add(Interner *interner, Str key, uint32_t hash, Ownership ownership) {
  Cleanup held;
  lock_acquire(&held, &interner->mutex);
  const uint32_t id = find_or_add(interner, key, hash, ownership); // another thread may have come first
  cleanup_pop(&held);
  return id;
}

static uint32_t intern(Interner *interner, Str key, Ownership ownership) {
  const uint32_t hash = hash_bytes(key.data, key.size);
  const uint32_t id = find(interner, key, hash);
  return id != INTERNER_ABSENT ? id : add(interner, key, hash, ownership);
}

uint32_t intern_copy(Interner *interner, Str key) { return intern(interner, key, KEY_COPIED); }
uint32_t intern_borrowed(Interner *interner, Str key) { return intern(interner, key, KEY_BORROWED); }

void intern_batch(Interner *interner, const Str *keys, uint32_t count, uint32_t *ids) {
  const InternerIndex *const index = atomic_load_explicit(&interner->index, memory_order_acquire);
  uint32_t hashes[INTERNER_BATCH];
  for (uint32_t i = 0; i < count; i++) {
    hashes[i] = hash_bytes(keys[i].data, keys[i].size);
    if (index)
      __builtin_prefetch((const void *)&index->slots[hashes[i] & index->mask]);
  }
  Cleanup held;
  lock_acquire(&held, &interner->mutex);
  for (uint32_t i = 0; i < count; i++)
    ids[i] = find_or_add(interner, keys[i], hashes[i], KEY_BORROWED);
  cleanup_pop(&held);
}

uint32_t intern_unique(Interner *interner, Str record) {
  Cleanup held;
  lock_acquire(&held, &interner->mutex);
  const uint32_t id = append(interner, record, KEY_COPIED);
  cleanup_pop(&held);
  return id;
}

void interner_reserve(Interner *interner, uint32_t extra) {
  Cleanup held;
  lock_acquire(&held, &interner->mutex);
  if (extra > interner->capacity - interner->count)
    grow(interner, (uint64_t)interner->count + extra);
  cleanup_pop(&held);
}

void interner_replace(Interner *interner, uint32_t id, Str record) {
  Cleanup held;
  lock_acquire(&held, &interner->mutex);
  interner->entries[id] = copy_of(interner, record);
  cleanup_pop(&held);
}

uint32_t interner_find(const Interner *interner, Str key) {
  return find(interner, key, hash_bytes(key.data, key.size));
}
