#include "text/read/keyword_cache.h"

const Meaning no_meaning;

static TypeId type_named(const Module *module, Str text) {
  uint64_t bits = 0;
  if ((text.data[0] == 'i' || text.data[0] == 'b') && str_to_u64(str_after(text, 1), &bits)) {
    if (!bits || bits > INTEGER_BITS_LIMIT)
      return TY_NONE;
    return (text.data[0] == 'i' ? type_integer : type_byte)(module, (uint32_t)bits);
  }
  for (uint32_t type = TYPE_VOID; type < TYPE_INTEGER; type++) {
    if (str_is(text, simple_types[type].name))
      return (TypeId)type;
  }
  return str_is(text, "ptr") ? TY_PTR : TY_NONE;
}

static void find_words(Meaning *meaning) {
  const KeywordRange all = keywords_all();
  for (const Keyword *word = all.first; word < all.end; word++) {
    if (!str_equal(keyword_str(word), meaning->text))
      continue;
    meaning->groups |= 1ULL << word->group;
    if (!meaning->words[1])
      meaning->words[meaning->words[0] != NULL] = word;
  }
}

static Meaning look_up(const Module *module, Str text) {
  Meaning meaning = {.text = text, .type = type_named(module, text)};
  load_prefix(text, meaning.prefix);
  if (meaning.type)
    return meaning;
  for (uint32_t opcode = OP_NONE + 1; opcode < OPCODE_COUNT; opcode++) {
    if (str_equal(text, (Str){opcode_info[opcode].keyword, opcode_info[opcode].length}))
      meaning.opcode = (uint8_t)opcode;
  }
  for (uint32_t kind = ATTR_NONE + 1; kind < ATTR_STRING; kind++) {
    if (str_equal(text, (Str){attr_info[kind].keyword, attr_info[kind].length}))
      meaning.attribute = (uint8_t)kind;
  }
  for (uint32_t bit = 0; bit < FLAG_KEYWORD_COUNT; bit++) {
    if (str_is(text, flag_info[bit].keyword))
      meaning.flag = 1U << bit;
  }
  if (str_is(text, "fast"))
    meaning.flag = FLAGS_FAST;
  find_words(&meaning);
  return meaning;
}

static const Meaning *learn(Meanings *meanings, const Module *module, Arena *arena, Str text) {
  if (meanings->known.count == MEANING_LIMIT) {
    memset(meanings->slots, 0, sizeof meanings->slots);
    meanings->known.count = 0;
  }
  const Meaning meaning = look_up(module, text);
  ARRAY_PUSH(arena, &meanings->known, meaning);
  uint32_t slot = meaning_slot(meaning.prefix);
  while (meanings->slots[slot])
    slot = (slot + 1) % MEANING_SLOTS;
  meanings->slots[slot] = (uint16_t)meanings->known.count;
  return &ARRAY_LAST(&meanings->known);
}

const Meaning *meaning_of(Meanings *meanings, const Module *module, Arena *arena, Str text) {
  uint64_t prefix[2];
  load_prefix(text, prefix);
  for (uint32_t slot = meaning_slot(prefix); meanings->slots[slot]; slot = (slot + 1) % MEANING_SLOTS) {
    const Meaning *const known = &meanings->known.items[meanings->slots[slot] - 1];
    if (known->prefix[0] == prefix[0] && str_equal(known->text, text))
      return known;
  }
  return learn(meanings, module, arena, text);
}
