// Memory that is freed all at once. One thread uses an arena at a time.
// No function here returns null: running out of memory leaves through the guard.
#ifndef IRK_SUPPORT_ARENA_H
#define IRK_SUPPORT_ARENA_H

#include "support/guard.h"
#include "support/poison.h"
#include "support/str.h"

// All zeros is an empty arena.
typedef struct Arena {
  char *next;
  size_t room;
  uint32_t chunk_size;
  struct ArenaBlock *blocks;
} Arena;

enum {
  ARENA_ALIGNMENT = 8,
  ARENA_LARGE = 16 << 10, // from this size on, an allocation is a block of its own, and can be given back
};

void *arena_alloc_slowly(Arena *arena, size_t size);

// The chunk at hand must have room.
static inline void *arena_take(Arena *arena, size_t size) {
  const size_t taken = round_up(size + POISON_GAP, ARENA_ALIGNMENT);
  void *const memory = arena->next;
  arena->next += taken;
  arena->room -= taken;
  UNPOISON(memory, size);
  return memory;
}

// The memory is not cleared.
static inline void *arena_alloc(Arena *arena, size_t size) {
  if (UNLIKELY(size >= ARENA_LARGE || size + POISON_GAP >= arena->room))
    return arena_alloc_slowly(arena, size);
  return arena_take(arena, size);
}

void *arena_zeroed(Arena *arena, size_t count, size_t item_size);
void *arena_copy(Arena *arena, const void *data, size_t size);
// old_size must be the size that the memory was allocated or last grown with.
void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size);
// Frees an allocation early, if it is large. The size must be that which it was allocated or last grown with.
void arena_release(Arena *arena, void *memory, size_t size);
// The copy has a NUL after its end.
Str arena_str(Arena *arena, Str text);
// Moves all that has been allocated from `other`, which is then empty.
void arena_absorb(Arena *arena, Arena *other);
void arena_free(Arena *arena);

// `count` cleared items.
#define ARENA_NEW(arena, T, count) ((T *)arena_zeroed(arena, count, sizeof(T)))

// An arena for the length of a function, freed also when the job leaves through its guard.
// Its first bytes are on the stack, so a small use costs no call to malloc.
typedef struct Scratch {
  Arena arena;
  Cleanup cleanup;
  _Alignas(ARENA_ALIGNMENT) char first_chunk[512];
} Scratch;

Arena *scratch_open(Scratch *scratch);
void scratch_close(Scratch *scratch);

#endif
