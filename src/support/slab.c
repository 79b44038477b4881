#include "support/slab.h"

#include "support/system.h"

enum { SMALLEST_CHUNK = 4 << 10, LARGEST_CHUNK = 1 << 20, STEP = 128 << 10 };

static void add_chunk(Slab *slab, size_t least) {
  slab->room = max_u64(least, min_u64(max_u64(slab->total, SMALLEST_CHUNK), LARGEST_CHUNK));
  slab->next = arena_alloc(&slab->arena, slab->room);
  slab->total += slab->room;
  slab->ready = 0;
}

void *slab_alloc(Slab *slab, size_t size) {
  size = round_up(size, ARENA_ALIGNMENT);
  if (size > slab->room)
    add_chunk(slab, size);
  if (size > slab->ready) {
    const size_t ready = min_u64(size + STEP, slab->room);
    prefault(slab->next + slab->ready, ready - slab->ready);
    slab->ready = ready;
  }
  void *const memory = slab->next;
  slab->next += size;
  slab->room -= size;
  slab->ready -= size;
  return memory;
}
