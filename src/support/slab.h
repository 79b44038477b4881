// Memory for many records that are kept to the end. Unlike an arena it packs large ones too, and it takes its
// pages from the system many at a time.
#ifndef IRK_SUPPORT_SLAB_H
#define IRK_SUPPORT_SLAB_H

#include "support/arena.h"

// All zeros is empty. It is freed with its arena, and one thread uses it at a time.
typedef struct Slab {
  Arena arena;
  char *next;
  size_t room;
  size_t ready; // how much of the room has its pages
  size_t total;
} Slab;

void *slab_alloc(Slab *slab, size_t size);

#endif
