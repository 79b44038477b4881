#include "ir/memory_effects.h"

enum {
  ARGUMENTS = 1 << PLACE_ARGUMENT,
  INACCESSIBLE = 1 << PLACE_INACCESSIBLE,
  EVERYWHERE = (2 << PLACE_TARGET1) - 1,
};

const MemoryKeyword memory_keywords[MEMORY_KEYWORD_COUNT] = {
    {ATTR_READNONE, ACCESS_NONE, EVERYWHERE},
    {ATTR_READONLY, ACCESS_READ, EVERYWHERE},
    {ATTR_WRITEONLY, ACCESS_WRITE, EVERYWHERE},
    {ATTR_ARGMEMONLY, ACCESS_READ_WRITE, ARGUMENTS},
    {ATTR_INACCESSIBLEMEMONLY, ACCESS_READ_WRITE, INACCESSIBLE},
    {ATTR_INACCESSIBLEMEM_OR_ARGMEMONLY, ACCESS_READ_WRITE, ARGUMENTS | INACCESSIBLE},
};

uint64_t memory_of_keyword(const MemoryKeyword *keyword) {
  uint64_t effects = 0;
  for (uint32_t place = 0; place <= PLACE_TARGET1; place++) {
    if (keyword->places >> place & 1)
      effects = memory_with_access(effects, place, keyword->access);
  }
  return effects;
}

uint64_t memory_of_attributes(const AttrSet *set) {
  const Attr *const memory = attr_set_find(set, ATTR_MEMORY);
  uint64_t effects = memory ? memory->number : memory_everywhere(ACCESS_READ_WRITE);
  for (size_t i = 0; i < MEMORY_KEYWORD_COUNT; i++) {
    if (attr_set_has(set, memory_keywords[i].kind))
      effects &= memory_of_keyword(&memory_keywords[i]);
  }
  return effects;
}
