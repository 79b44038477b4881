#include "text/read/spelling_hint.h"

#include "ir/attribute.h"
#include "ir/constant.h"

Guess guess_for(Str written) {
  enum { LETTERS_PER_SLIP = 3, MOST_SLIPS = 2 };
  const uint32_t slips = (uint32_t)min_u64((written.size + 1) / LETTERS_PER_SLIP, MOST_SLIPS);
  return (Guess){written, STR(""), slips + 1};
}

static bool is_transposition(Str a, Str b) {
  size_t same = 0;
  while (same < a.size && same < b.size && a.data[same] == b.data[same])
    same++;
  return a.size == b.size && same + 1 < a.size && a.data[same] == b.data[same + 1] &&
         a.data[same + 1] == b.data[same] && str_equal(str_after(a, same + 2), str_after(b, same + 2));
}

void guess_offer(Guess *guess, Str candidate) {
  const Str written = guess->written;
  if (max_u64(candidate.size, written.size) - min_u64(candidate.size, written.size) >= guess->distance)
    return;
  const uint32_t distance = is_transposition(written, candidate) ? 1 : str_edit_distance(written, candidate);
  if (distance < guess->distance) {
    guess->distance = distance;
    guess->best = distance ? candidate : STR("");
  }
}

// The keywords that are in no table.
#define GRAMMAR_KEYWORDS                                                                                     \
  "addrspace alias asm atomic attributes blockaddress caller catch cleanup comdat constant datalayout "      \
  "declare define distinct dso_local dso_preemptable fast filter from gc global i1 i8 i16 i32 i64 ifunc "    \
  "module null opaque partition personality poison prefix prologue ptr section source_filename splat "       \
  "syncscope target thread_local to triple type undef vscale within x zeroinitializer"

Str similar_keyword(Str word) {
  Guess guess = guess_for(word);
  for (uint32_t opcode = OP_NONE + 1; opcode < OPCODE_COUNT; opcode++)
    guess_offer(&guess, str_of(opcode_info[opcode].keyword));
  for (Str rest = STR(GRAMMAR_KEYWORDS); rest.size;)
    guess_offer(&guess, str_split(&rest, ' '));
  for (uint32_t type = TYPE_VOID; type < TYPE_INTEGER; type++)
    guess_offer(&guess, str_of(simple_types[type].name));
  for (uint32_t bit = 0; bit < FLAG_KEYWORD_COUNT; bit++)
    guess_offer(&guess, str_of(flag_info[bit].keyword));
  for (uint32_t kind = ATTR_NONE + 1; kind < ATTR_STRING; kind++)
    guess_offer(&guess, str_of(attr_info[kind].keyword));
  const KeywordRange words = keywords_all();
  for (const Keyword *row = words.first; row < words.end; row++)
    guess_offer(&guess, keyword_str(row));
  return guess.best;
}
