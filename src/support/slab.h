// Memory for many records that are kept to the end. Unlike an arena it packs large ones too, and once it has
// grown it asks for huge pages, which saves most of the page faults of a large module.
#ifndef IRK_SUPPORT_SLAB_H
#define IRK_SUPPORT_SLAB_H

#include "support/arena.h"

// All zeros is empty. It is freed with its arena, and one thread uses it at a time.
typedef struct Slab {
  Arena arena;
  char *next;
  size_t room;
  size_t total;
} Slab;

void *slab_alloc(Slab *slab, size_t size);

#endif
