// What a function may do to memory: the `memory` attribute, and the keywords from before it.
#ifndef IRK_IR_MEMORY_EFFECTS_H
#define IRK_IR_MEMORY_EFFECTS_H

#include "ir/attribute.h"

// The ACCESS_* that a `memory` attribute allows to a PLACE_*. A place that the module's release cannot name
// has the access of PLACE_OTHER.
static inline uint32_t memory_access(uint64_t effects, uint32_t place) { return effects >> 2 * place & 3; }

static inline uint64_t memory_with_access(uint64_t effects, uint32_t place, uint32_t access) {
  return (effects & ~(3ULL << 2 * place)) | (uint64_t)access << 2 * place;
}

enum { MEMORY_OF_TARGET = 15 << 2 * PLACE_TARGET0 }; // both of its places

// The same access to every place.
static inline uint64_t memory_everywhere(uint32_t access) {
  return access * (low_bits(2 * PLACE_TARGET1 + 2) / 3);
}

// What a keyword still allows.
typedef struct MemoryKeyword {
  AttrKind kind;
  uint8_t access;
  uint8_t places; // a bit for each
} MemoryKeyword;

enum { MEMORY_KEYWORD_COUNT = 6 };
extern const MemoryKeyword memory_keywords[MEMORY_KEYWORD_COUNT];

uint64_t memory_of_keyword(const MemoryKeyword *keyword);
// What a set allows, in either spelling.
uint64_t memory_of_attributes(const AttrSet *set);

#endif
