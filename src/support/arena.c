#include "support/arena.h"

#include "support/pages.h"

#include <stdlib.h>

typedef struct ArenaBlock {
  struct ArenaBlock *previous;
  struct ArenaBlock *next;
  size_t mapped_size; // 0 for a block from malloc
} ArenaBlock;

enum { FIRST_CHUNK = 2 * ARENA_LARGE, LARGEST_CHUNK = 64 << 10, SMALLEST_MAPPED = 1 << 20 };

static size_t block_size(size_t size) {
  if (size > SIZE_MAX / 2)
    guard_no_memory();
  return sizeof(ArenaBlock) + size;
}

static void link_block(Arena *arena, ArenaBlock *block) {
  block->previous = NULL;
  block->next = arena->blocks;
  if (arena->blocks)
    arena->blocks->previous = block;
  arena->blocks = block;
}

static void *adopt(Arena *arena, ArenaBlock *block) {
  if (!block)
    guard_no_memory();
  block->mapped_size = 0;
  link_block(arena, block);
  return block + 1;
}

static void begin_chunk(Arena *arena, ArenaBlock *block, size_t size) {
  arena->next = adopt(arena, block);
  arena->room = size;
  POISON(arena->next, size);
}

void *arena_alloc_slowly(Arena *arena, size_t size) {
  if (size >= ARENA_LARGE)
    return adopt(arena, malloc(block_size(size)));
  const uint32_t chunk_size = arena->chunk_size ? min_u32(2 * arena->chunk_size, LARGEST_CHUNK) : FIRST_CHUNK;
  begin_chunk(arena, malloc(block_size(chunk_size)), chunk_size);
  arena->chunk_size = chunk_size;
  return arena_take(arena, size);
}

void *arena_alloc_in_bulk(Arena *arena, size_t size) {
  enum { ENOUGH = HUGE_PAGE / 4 };
  if (size + POISON_GAP < arena->room)
    return arena_take(arena, size);
  if (arena->bulk_size < ENOUGH || size > ENOUGH) {
    arena->bulk_size +=
        (uint32_t)min_u64(size + LARGEST_CHUNK / 2, ENOUGH - min_u32(arena->bulk_size, ENOUGH));
    return arena_alloc_slowly(arena, size);
  }
  begin_chunk(arena, huge_page_new(), HUGE_PAGE - sizeof(ArenaBlock));
  return arena_take(arena, size);
}

void *arena_zeroed(Arena *arena, size_t count, size_t item_size) {
  size_t size = 0;
  if (__builtin_mul_overflow(count, item_size, &size))
    guard_no_memory();
  // Not calloc: tables are read before they are written, and its fresh pages would then fault twice.
  void *const memory = arena_alloc(arena, size);
  if (size >= ARENA_LARGE)
    prefault(memory, size);
  return memset(memory, 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *const copy = arena_alloc(arena, size);
  copy_bytes(copy, data, size);
  return copy;
}

// A large array gets pages of its own. They move without being copied, and its spare room costs nothing.
static ArenaBlock *resize(ArenaBlock *block, size_t old_size, size_t new_size) {
  if (new_size < SMALLEST_MAPPED || !pages_can_move())
    return realloc(block, new_size);
  const size_t mapped_size = block->mapped_size;
  ArenaBlock *const moved = pages_resize(mapped_size ? block : NULL, mapped_size, new_size);
  if (moved && !mapped_size) {
    memcpy(moved, block, old_size);
    free(block);
  }
  if (moved)
    moved->mapped_size = new_size;
  return moved;
}

void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size) {
  if (old_size < ARENA_LARGE) {
    void *const moved = arena_alloc(arena, new_size);
    copy_bytes(moved, memory, old_size);
    return moved;
  }
  ArenaBlock *const block = resize((ArenaBlock *)memory - 1, block_size(old_size), block_size(new_size));
  if (!block)
    guard_no_memory();
  *(block->previous ? &block->previous->next : &arena->blocks) = block;
  if (block->next)
    block->next->previous = block;
  return block + 1;
}

static void free_block(ArenaBlock *block) {
  if (block->mapped_size)
    pages_free(block, block->mapped_size);
  else
    free(block);
}

void arena_release(Arena *arena, void *memory, size_t size) {
  if (size < ARENA_LARGE)
    return;
  ArenaBlock *const block = (ArenaBlock *)memory - 1;
  *(block->previous ? &block->previous->next : &arena->blocks) = block->next;
  if (block->next)
    block->next->previous = block->previous;
  free_block(block);
}

Str arena_str(Arena *arena, Str text) {
  char *const copy = arena_alloc(arena, text.size + 1);
  copy_bytes(copy, text.data, text.size);
  copy[text.size] = '\0';
  return (Str){copy, text.size};
}

void arena_absorb(Arena *arena, Arena *other) {
  for (ArenaBlock *block = other->blocks; block;) {
    ArenaBlock *const next = block->next;
    link_block(arena, block);
    block = next;
  }
  *other = (Arena){0};
}

void arena_free(Arena *arena) {
  for (ArenaBlock *block = arena->blocks; block;) {
    ArenaBlock *const next = block->next;
    free_block(block);
    block = next;
  }
  *arena = (Arena){0};
}

static void free_scratch(void *arena) { arena_free(arena); }

Arena *scratch_open(Scratch *scratch) {
  scratch->arena = (Arena){.next = scratch->first_chunk, .room = sizeof scratch->first_chunk};
  cleanup_push(&scratch->cleanup, free_scratch, &scratch->arena);
  return &scratch->arena;
}

void scratch_close(Scratch *scratch) { cleanup_pop(&scratch->cleanup); }
