#include "support/heap.h"

#include "support/lock.h"
#include "support/pages.h"
#include "support/poison.h"

#include <stdlib.h>

enum {
  GRAIN = 512,
  REGION_GRAINS = HUGE_PAGE / GRAIN,
  SMALLEST_CUT = 4 * GRAIN,
  SMALLEST_MAPPED =
      HUGE_PAGE / 2 + GRAIN, // such a block has pages of its own, which move without being copied
};

typedef enum Origin { FROM_MALLOC, FROM_REGION, FROM_PAGES } Origin;

typedef struct Block {
  uint64_t size; // this head included
  uint64_t origin;
} Block;

_Static_assert(sizeof(Block) == BLOCK_OVERHEAD, "the head is all that a block adds");

// The head of a huge page.
typedef struct Region {
  Heap *heap;
  struct Region *next;
  struct Region *next_open;
  uint32_t longest; // no run of free grains is longer
  uint64_t used[REGION_GRAINS / 64];
} Region;

struct Heap {
  pthread_mutex_t mutex;
  Region *regions;
  Region *open; // those that may have room for SMALLEST_CUT
  bool is_growing;
  uint64_t holders; // its blocks, and its owner
};

Heap *heap_new(void) {
  Heap *const heap = calloc(1, sizeof(Heap));
  if (heap) {
    pthread_mutex_init(&heap->mutex, NULL);
    heap->holders = 1;
  }
  return heap;
}

// With the lock held, which it releases.
static void let_go(Heap *heap) {
  const bool is_last = !--heap->holders;
  pthread_mutex_unlock(&heap->mutex);
  if (!is_last)
    return;
  for (Region *region = heap->regions, *next = NULL; region; region = next) {
    next = region->next;
    UNPOISON(region, HUGE_PAGE);
    huge_page_free(region);
  }
  pthread_mutex_destroy(&heap->mutex);
  free(heap);
}

void heap_release(Heap *heap) {
  if (!heap)
    return;
  lock_soon(&heap->mutex);
  let_go(heap);
}

static uint32_t grains_for(uint64_t size) { return (uint32_t)((size + GRAIN - 1) / GRAIN); }
static bool is_open(const Region *region) { return region->longest >= SMALLEST_CUT / GRAIN; }

// The first grain from `at` on that is in that state, or REGION_GRAINS.
static uint32_t next_grain(const Region *region, uint32_t at, bool used) {
  for (; at < REGION_GRAINS; at = at / 64 * 64 + 64) {
    const uint64_t bits = (used ? region->used[at / 64] : ~region->used[at / 64]) >> at % 64;
    if (bits)
      return at + lowest_bit(bits);
  }
  return REGION_GRAINS;
}

static void flip_grains(Region *region, uint32_t at, uint32_t count) {
  for (uint32_t step = 0; count; at += step, count -= step) {
    step = min_u32(count, 64 - at % 64);
    region->used[at / 64] ^= low_bits(step) << at % 64;
  }
}

static Block *cut_from(Region *region, uint32_t count) {
  if (region->longest < count)
    return NULL;
  uint32_t longest = 0;
  for (uint32_t at = 0, end = 0; (at = next_grain(region, end, false)) < REGION_GRAINS;) {
    end = next_grain(region, at, true);
    if (end - at >= count) {
      flip_grains(region, at, count);
      return (Block *)((char *)region + (size_t)at * GRAIN);
    }
    longest = max_u32(longest, end - at);
  }
  region->longest = longest;
  return NULL;
}

// A new region is the last on the list, so that gaps are filled before it is used up.
static Block *cut(Heap *heap, uint32_t count) {
  for (Region **link = &heap->open; *link;) {
    Block *const block = cut_from(*link, count);
    if (block)
      return block;
    if (is_open(*link))
      link = &(*link)->next_open;
    else
      *link = (*link)->next_open;
  }
  return NULL;
}

// The lock is given up while the system clears the page, so that other threads can go on.
static Region *add_region(Heap *heap) {
  heap->is_growing = true;
  pthread_mutex_unlock(&heap->mutex);
  Region *const region = huge_page_new();
  if (region) {
    *region =
        (Region){.heap = heap, .longest = REGION_GRAINS, .used = {low_bits(grains_for(sizeof(Region)))}};
    POISON(region + 1, HUGE_PAGE - sizeof(Region));
  }
  lock_soon(&heap->mutex);
  heap->is_growing = false;
  if (!region)
    return NULL;
  Region **last = &heap->open;
  while (*last)
    last = &(*last)->next_open;
  region->next = heap->regions;
  return heap->regions = *last = region;
}

// Null also if it would have to wait for another thread's new region.
static Block *take_from_heap(Heap *heap, size_t size) {
  lock_soon(&heap->mutex);
  Block *block = cut(heap, grains_for(size));
  Region *const region = block || heap->is_growing ? NULL : add_region(heap);
  block = region ? cut_from(region, grains_for(size)) : block;
  heap->holders += block != NULL;
  pthread_mutex_unlock(&heap->mutex);
  if (block)
    UNPOISON(block, size);
  return block;
}

static void return_to_heap(Block *block) {
  const size_t offset = (uintptr_t)block % HUGE_PAGE;
  Region *const region = (Region *)((char *)block - offset);
  Heap *const heap = region->heap;
  const uint32_t count = grains_for(block->size);
  POISON(block, (size_t)count * GRAIN);
  lock_soon(&heap->mutex);
  flip_grains(region, (uint32_t)(offset / GRAIN), count);
  if (!is_open(region)) {
    region->next_open = heap->open;
    heap->open = region;
  }
  region->longest = REGION_GRAINS;
  let_go(heap);
}

static Origin origin_for(const Heap *heap, size_t size) {
  if (size >= SMALLEST_MAPPED)
    return pages_can_move() ? FROM_PAGES : FROM_MALLOC;
  return heap && size >= SMALLEST_CUT ? FROM_REGION : FROM_MALLOC;
}

static void *contents_of(Block *block, size_t size, Origin origin) {
  if (!block)
    return NULL;
  *block = (Block){size, origin};
  return block + 1;
}

void *block_new(Heap *heap, size_t size) {
  size += sizeof(Block);
  const Origin origin = origin_for(heap, size);
  if (origin == FROM_PAGES)
    return contents_of(pages_resize(NULL, 0, size), size, origin);
  Block *const block = origin == FROM_REGION ? take_from_heap(heap, size) : NULL;
  return block ? contents_of(block, size, origin) : contents_of(malloc(size), size, FROM_MALLOC);
}

void *block_resize(Heap *heap, void *block, size_t new_size) {
  Block *const old = (Block *)block - 1;
  const size_t size = sizeof(Block) + new_size;
  const Origin origin = origin_for(heap, size);
  if (origin == old->origin && origin != FROM_REGION)
    return contents_of(origin == FROM_MALLOC ? realloc(old, size) : pages_resize(old, old->size, size), size,
                       origin);
  void *const moved = block_new(heap, new_size);
  if (moved) {
    memcpy(moved, block, min_u64(new_size, old->size - sizeof(Block)));
    block_free(block);
  }
  return moved;
}

void block_free(void *block) {
  Block *const head = (Block *)block - 1;
  if (head->origin == FROM_REGION)
    return_to_heap(head);
  else if (head->origin == FROM_PAGES)
    pages_free(head, head->size);
  else
    free(head);
}
