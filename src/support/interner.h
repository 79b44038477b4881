// Gives equal byte strings one id, counting from 0. Any number of threads may look up and add at once,
// and only adding takes a lock. Ids then depend on timing, so their order must never reach the output.
#ifndef IRK_SUPPORT_INTERNER_H
#define IRK_SUPPORT_INTERNER_H

#include "support/arena.h"

#include <pthread.h>
#include <stdatomic.h>

enum { INTERNER_ID_BITS = 27, INTERNER_ABSENT = 1 << INTERNER_ID_BITS, INTERNER_BATCH = 32 };

// Growing copies `entries` and `index` and keeps the old copies, which other threads may be reading.
typedef struct Interner {
  _Atomic(Str *) entries;
  _Atomic(struct InternerIndex *) index;
  char cache_line_gap[64]; // what follows changes with every addition
  _Atomic uint32_t count;
  uint32_t capacity;
  uint64_t copied;     // bytes
  uint64_t copy_limit; // 0 for none
  pthread_mutex_t mutex;
  Arena arena;
} Interner;

// Allocates nothing.
void interner_init(Interner *interner);
void interner_free(Interner *interner);
// Frees the old copies. No other thread may be using the interner.
void interner_trim(Interner *interner);
// Makes room for that many more entries, to save growing in steps.
void interner_reserve(Interner *interner, uint32_t extra);

// Copies the key if it is new. The copy is aligned for any record, and never moves.
uint32_t intern_copy(Interner *interner, Str key);
// The same for a key that will outlive the interner.
uint32_t intern_borrowed(Interner *interner, Str key);
// The same for up to INTERNER_BATCH keys, which is quicker if most are new.
void intern_batch(Interner *interner, const Str *keys, uint32_t count, uint32_t *ids);
// A new id that no lookup finds.
uint32_t intern_unique(Interner *interner, Str record);
// Gives an id another record. No other thread may be using that id.
void interner_replace(Interner *interner, uint32_t id, Str record);
// The id, or INTERNER_ABSENT.
uint32_t interner_find(const Interner *interner, Str key);

static inline Str interner_at(const Interner *interner, uint32_t id) {
  return atomic_load_explicit(&interner->entries, memory_order_acquire)[id];
}

static inline uint32_t interner_count(const Interner *interner) {
  return atomic_load_explicit(&interner->count, memory_order_acquire);
}

#endif
