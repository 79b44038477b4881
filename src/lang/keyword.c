#include "lang/keyword.h"

// In the order of KeywordGroup.
static const Keyword words[] = {
#define KEYWORD(group, id, keyword, value, releases)                                                         \
  {keyword, value, releases, GROUP_##group, sizeof(keyword) - 1},
#include "lang/keywords.def"
#define CONVENTION(id, keyword, value, releases)                                                             \
  {keyword, value, releases, GROUP_CONVENTION, sizeof(keyword) - 1},
#include "lang/conventions.def"
#define DWARF(group, name, value, releases)                                                                  \
  {"DW_" #group "_" #name, value, releases, GROUP_DW_##group, sizeof("DW_" #group "_" #name) - 1},
#include "lang/dwarf.def"
};

#define FORMERLY(group, keyword, value, releases)                                                            \
  { keyword, value, releases, GROUP_##group, sizeof(keyword) - 1 }

// These were renamed before LLVM 14, so they are only printed: text that has one is old text.
static const Keyword former_words[] = {
    FORMERLY(SELECTION, "noduplicates", SELECTION_NO_DEDUPLICATE, UNTIL(12)),
    FORMERLY(DI_FLAG, "DIFlagFixedEnum", DI_FLAG_ENUM_CLASS, ONLY(7)),
};

static const Keyword *first_from(uint32_t group) {
  const Keyword *first = words;
  if (group <= first->group)
    return first;

  for (size_t count = COUNT_OF(words); count > 1; count -= count / 2)
    first += first[count / 2 - 1].group < group ? count / 2 : 0;
  return first + (first->group < group);
}

KeywordRange keywords_all(void) { return (KeywordRange){words, words + COUNT_OF(words)}; }
KeywordRange keywords_in(KeywordGroup group) {
  return (KeywordRange){first_from(group), first_from(group + 1U)};
}

const Keyword *keyword_for(KeywordGroup group, uint64_t value, Releases releases) {
  for (const Keyword *word = first_from(group); word < words + COUNT_OF(words) && word->group == group;
       word++) {
    if (word->value == value && (word->releases & releases))
      return word;
  }
  for (const Keyword *word = former_words; word < former_words + COUNT_OF(former_words); word++) {
    if (word->group == group && word->value == value && (word->releases & releases))
      return word;
  }
  return NULL;
}

const Keyword *keyword_named(KeywordGroup group, Str text) {
  for (const Keyword *word = first_from(group); word < words + COUNT_OF(words) && word->group == group;
       word++) {
    if (text.size && str_equal(keyword_str(word), text))
      return word;
  }
  return NULL;
}

const char *keyword_text(KeywordGroup group, uint64_t value) {
  const Keyword *const word = keyword_for(group, value, ALL_RELEASES);
  return word ? word->text : "";
}
