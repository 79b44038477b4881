#include "text/read/spelling_hint.h"

#include "ir/attribute.h"
#include "ir/constant.h"

Guess guess_for(Str written) {
  enum { LETTERS_PER_SLIP = 3, MOST_SLIPS = 2 };
  const uint32_t slips = (uint32_t)min_u64((written.size + 1) / LETTERS_PER_SLIP, MOST_SLIPS);
  return (Guess){.written = written, .distance = slips};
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
  if (max_u64(candidate.size, written.size) - min_u64(candidate.size, written.size) > guess->distance)
    return;
  const uint32_t distance = is_transposition(written, candidate) ? 1 : str_edit_distance(written, candidate);
  if (distance < guess->distance)
    *guess = (Guess){.written = written, .distance = distance};
  if (distance > guess->distance || !distance || guess->count == MOST_GUESSES)
    return;
  for (uint32_t i = 0; i < guess->count; i++) {
    if (str_equal(guess->best[i], candidate))
      return;
  }
  guess->best[guess->count++] = candidate;
}

void guess_in_group(Guess *guess, KeywordGroup group) {
  const KeywordRange words = keywords_in(group);
  for (const Keyword *row = words.first; row < words.end; row++)
    guess_offer(guess, keyword_str(row));
}

// For the keywords that are in no table.
static void offer_each(Guess *guess, const char *words) {
  for (Str rest = str_of(words); rest.size;)
    guess_offer(guess, str_split(&rest, ' '));
}

static void offer_opcodes(Guess *guess, bool of_constants) {
  for (uint32_t opcode = OP_NONE + 1; opcode < OPCODE_COUNT; opcode++) {
    if (of_constants ? opcode_info[opcode].constant_releases : !opcode_is_debug_record((Opcode)opcode))
      guess_offer(guess, str_of(opcode_info[opcode].keyword));
  }
}

static void offer_modifiers(Guess *guess) {
  static const KeywordGroup groups[] = {GROUP_LINKAGE,      GROUP_VISIBILITY, GROUP_DLL,       GROUP_ASM,
                                        GROUP_UNNAMED_ADDR, GROUP_SANITIZER,  GROUP_CONVENTION};
  offer_each(guess,
             "addrspace alias atomic comdat constant distinct dso_local dso_preemptable fast gc global "
             "ifunc partition personality prefix prologue section syncscope thread_local");
  for (uint32_t bit = 0; bit < FLAG_KEYWORD_COUNT; bit++)
    guess_offer(guess, str_of(flag_info[bit].keyword));
  for (uint32_t kind = ATTR_NONE + 1; kind < ATTR_STRING; kind++)
    guess_offer(guess, str_of(attr_info[kind].keyword));
  for (size_t i = 0; i < COUNT_OF(groups); i++)
    guess_in_group(guess, groups[i]);
}

void guess_among(Guess *guess, Vocabulary vocabulary) {
  switch (vocabulary) {
  case WORDS_ENTITY:
    offer_each(guess, "attributes datalayout declare define module source_filename target triple");
    break;
  case WORDS_INSTRUCTION:
    offer_opcodes(guess, false);
    guess_in_group(guess, GROUP_TAIL);
    offer_each(guess, "catch cleanup filter");
    break;
  case WORDS_TYPE:
    offer_each(guess, "i1 i8 i16 i32 i64 opaque ptr target vscale");
    for (uint32_t type = TYPE_VOID; type < TYPE_INTEGER; type++)
      guess_offer(guess, str_of(simple_types[type].name));
    break;
  case WORDS_CONSTANT:
    offer_each(guess, "asm blockaddress false none null poison splat true undef zeroinitializer");
    offer_opcodes(guess, true);
    break;
  case WORDS_MODIFIER: offer_modifiers(guess); break;
  }
}

void report_guess(Findings *findings, const Guess *guess, const char *prefix, const char *suffix) {
  const char *list = "";
  for (uint32_t i = 0; i < guess->count; i++) {
    const char *const joint = !i ? "" : i + 1 < guess->count ? ", " : " or ";
    list = findings_format(findings, "%s%s%s%S%s", list, joint, prefix, guess->best[i], suffix);
  }
  if (guess->count)
    report_note(findings, site_at(POS_NONE), "did you mean %s?", list);
}
