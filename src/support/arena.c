#include "support/arena.h"

#include "support/heap.h"
#include "support/pages.h"

typedef struct ArenaBlock {
  struct ArenaBlock *previous;
  struct ArenaBlock *next;
} ArenaBlock;

enum { FIRST_CHUNK = 2 * ARENA_LARGE, LARGEST_CHUNK = 64 << 10 };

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

static void *add_block(Arena *arena, size_t size) {
  ArenaBlock *const block = block_new(guard_heap(), block_size(size));
  if (!block)
    guard_no_memory();
  link_block(arena, block);
  return block + 1;
}

void *arena_alloc_slowly(Arena *arena, size_t size) {
  if (size >= ARENA_LARGE)
    return add_block(arena, size);
  const uint32_t chunk_size = arena->chunk_size ? min_u32(2 * arena->chunk_size, LARGEST_CHUNK) : FIRST_CHUNK;
  const size_t room = chunk_size - sizeof(ArenaBlock) - BLOCK_OVERHEAD;
  arena->next = add_block(arena, room);
  arena->room = room;
  arena->chunk_size = chunk_size;
  POISON(arena->next, room);
  return arena_take(arena, size);
}

void *arena_zeroed(Arena *arena, size_t count, size_t item_size) {
  size_t size = 0;
  if (__builtin_mul_overflow(count, item_size, &size))
    guard_no_memory();
  // Not calloc: tables are read before they are written, and its fresh pages would then fault twice.
  void *const memory = arena_alloc(arena, size);
  if (size >= (guard_heap() ? HUGE_PAGE / 2 : ARENA_LARGE))
    prefault(memory, size);
  return memset(memory, 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *const copy = arena_alloc(arena, size);
  copy_bytes(copy, data, size);
  return copy;
}

void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size) {
  if (old_size < ARENA_LARGE) {
    void *const moved = arena_alloc(arena, new_size);
    copy_bytes(moved, memory, old_size);
    return moved;
  }
  ArenaBlock *const block = block_resize(guard_heap(), (ArenaBlock *)memory - 1, block_size(new_size));
  if (!block)
    guard_no_memory();
  *(block->previous ? &block->previous->next : &arena->blocks) = block;
  if (block->next)
    block->next->previous = block;
  return block + 1;
}

void arena_release(Arena *arena, void *memory, size_t size) {
  if (size < ARENA_LARGE)
    return;
  ArenaBlock *const block = (ArenaBlock *)memory - 1;
  *(block->previous ? &block->previous->next : &arena->blocks) = block->next;
  if (block->next)
    block->next->previous = block->previous;
  block_free(block);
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
    block_free(block);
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
