// The blocks that arenas are made of. For a large module, page faults would take a fifth of the time, so its
// blocks are cut from huge pages, which are several times cheaper. Others come from malloc.
#ifndef IRK_SUPPORT_HEAP_H
#define IRK_SUPPORT_HEAP_H

#include "support/base.h"

// Any threads may use one at once.
typedef struct Heap Heap;

// Null for lack of memory.
Heap *heap_new(void);
// It lasts until its last block has been freed too. Null is allowed.
void heap_release(Heap *heap);

// What a block takes beyond its size. A heap wastes least on sizes that come to whole kilobytes with it.
enum { BLOCK_OVERHEAD = 16 };

// As malloc, realloc and free, but none takes a null block. The heap may be null.
void *block_new(Heap *heap, size_t size);
void *block_resize(Heap *heap, void *block, size_t new_size);
void block_free(void *block);

#endif
