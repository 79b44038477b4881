// What the writers of the kinds of container share.
#ifndef IRK_CONTAINER_REPACKER_H
#define IRK_CONTAINER_REPACKER_H

#include "container/repack.h"
#include "container/unwrap.h"

typedef struct Repacker {
  Arena *arena;
  const Replacement *next;
  const Replacement *end;
  const char *problem; // or null
} Repacker;

static inline bool has_replacement_in(const Repacker *repacker, Str bytes) {
  return repacker->next != repacker->end &&
         (uintptr_t)repacker->next->payload.data - (uintptr_t)bytes.data < bytes.size;
}

// Over bytes that have been written.
void store_number(Buffer *out, uint64_t at, uint64_t number, uint32_t size, bool big_endian);
// Appends the part, with the replacements that lie in it.
void repack_part(Repacker *repacker, Str bytes, Buffer *out);

void repack_archive(Repacker *repacker, Box *box, Buffer *out);
void repack_elf(Repacker *repacker, Box *box, Buffer *out);
// The global ones that it defines.
void add_elf_symbols(Arena *arena, Box *box, StrArray *symbols);

#endif
