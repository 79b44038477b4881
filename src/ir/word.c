#include "ir/word.h"

// In the order of WordGroup.
static const Word words[] = {
#define WORD(group, id, keyword, value, releases)                                                            \
  {keyword, value, releases, GROUP_##group, sizeof(keyword) - 1},
#include "ir/words.def"
#define CONVENTION(id, keyword, value, releases)                                                             \
  {keyword, value, releases, GROUP_CONVENTION, sizeof(keyword) - 1},
#include "ir/conventions.def"
#define DWARF(group, name, value, releases)                                                                  \
  {"DW_" #group "_" #name, value, releases, GROUP_DW_##group, sizeof("DW_" #group "_" #name) - 1},
#include "ir/dwarf.def"
};

static const Word *first_from(uint32_t group) {
  const Word *first = words;
  if (group <= first->group)
    return first;

  for (size_t count = COUNT_OF(words); count > 1; count -= count / 2)
    first += first[count / 2 - 1].group < group ? count / 2 : 0;
  return first + (first->group < group);
}

WordRange words_all(void) { return (WordRange){words, words + COUNT_OF(words)}; }
WordRange words_in(WordGroup group) { return (WordRange){first_from(group), first_from(group + 1U)}; }

const Word *word_for(WordGroup group, uint64_t value, Releases releases) {
  for (const Word *word = first_from(group); word < words + COUNT_OF(words) && word->group == group; word++) {
    if (word->value == value && (word->releases & releases))
      return word;
  }
  return NULL;
}

const Word *word_named(WordGroup group, Str text) {
  for (const Word *word = first_from(group); word < words + COUNT_OF(words) && word->group == group; word++) {
    if (text.size && str_equal(word_str(word), text))
      return word;
  }
  return NULL;
}

const char *word_text(WordGroup group, uint64_t value) {
  const Word *const word = word_for(group, value, ALL_RELEASES);
  return word ? word->text : "";
}
