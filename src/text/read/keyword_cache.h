// What a keyword can mean, looked up in the language's tables once and then remembered.
// A file uses a few hundred keywords, so this is as fast as a perfect hash and needs no table of its own.
#ifndef IRK_TEXT_READ_KEYWORD_CACHE_H
#define IRK_TEXT_READ_KEYWORD_CACHE_H

#include "ir/attribute.h"
#include "ir/constant.h"

enum { MEANING_SLOTS = 2048, MEANING_LIMIT = MEANING_SLOTS / 2 };

typedef struct Meaning {
  uint64_t prefix[2];
  Str text;
  uint64_t groups;         // a bit for each KeywordGroup that has it
  const Keyword *words[2]; // its rows in the first two of those
  TypeId type;             // for a simple type, an integer or byte type, or `ptr`
  uint32_t flag;           // InstFlag
  uint8_t opcode;          // Opcode
  uint8_t attribute;       // AttrKind
} Meaning;

typedef struct Meanings {
  uint16_t slots[MEANING_SLOTS]; // index in `known` plus one
  ARRAY(Meaning) known;
} Meanings;

// The meaning of every token that is no keyword.
extern const Meaning no_meaning;

// The text must lie in the input. The result is valid until the next call.
const Meaning *meaning_of(Meanings *meanings, const Module *module, Arena *arena, Str text);

static inline uint32_t meaning_slot(const uint64_t prefix[2]) {
  return (uint32_t)((prefix[0] + 3 * prefix[1]) * 0x9E3779B97F4A7C15 >> 53) % MEANING_SLOTS;
}

// The quick way for a keyword that is known and in its first slot; otherwise null.
static ALWAYS_INLINE const Meaning *meaning_at_hand(const Meanings *meanings, Str text) {
  uint64_t prefix[2];
  load_prefix(text, prefix);
  const uint32_t place = meanings->slots[meaning_slot(prefix)];
  if (UNLIKELY(!place))
    return NULL;
  const Meaning *const known = &meanings->known.items[place - 1];
  const bool starts_alike = known->prefix[0] == prefix[0] && known->prefix[1] == prefix[1];
  return starts_alike && (LIKELY(text.size < PREFIX_SIZE) || keys_equal(known->text, text)) ? known : NULL;
}

// Null unless the group has the keyword.
static inline const Keyword *meaning_in(const Meaning *meaning, KeywordGroup group) {
  if (!(meaning->groups >> group & 1))
    return NULL;
  if (meaning->words[0]->group == group)
    return meaning->words[0];
  return meaning->words[1]->group == group ? meaning->words[1] : keyword_named(group, meaning->text);
}

#endif
