#include "support/slab.h"

#include <sys/mman.h>

enum {
  HUGE_PAGE = 2 << 20,
  SMALLEST_CHUNK = 4 << 10,
  LAST_SMALL_TOTAL = 512 << 10,
  HUGE_CHUNK = 8 * HUGE_PAGE
};

static void ask_for_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
  madvise(memory, size, MADV_HUGEPAGE);
#else
  (void)memory, (void)size;
#endif
}

// What a chunk leaves untouched costs no memory.
static void add_chunk(Slab *slab, size_t least) {
  const bool huge = slab->total + least > LAST_SMALL_TOTAL;
  const size_t size = max_u64(least, huge ? HUGE_CHUNK : max_u64(slab->total, SMALLEST_CHUNK));
  char *chunk = arena_alloc(&slab->arena, size + (huge ? HUGE_PAGE : 0));
  if (huge) {
    chunk += (0 - (uintptr_t)chunk) % HUGE_PAGE;
    ask_for_huge_pages(chunk, size);
  }
  slab->next = chunk;
  slab->room = size;
  slab->total += size;
}

void *slab_alloc(Slab *slab, size_t size) {
  size = round_up(size, ARENA_ALIGNMENT);
  if (size > slab->room)
    add_chunk(slab, size);
  void *const memory = slab->next;
  slab->next += size;
  slab->room -= size;
  return memory;
}
