// In LLVM 2.0 the quoted name of a local value or a type had no `%`, and so looks like a string.
#include "text/old/old_text.h"

static bool is_true_string(const OldText *old, uint32_t at) {
  static const char leaders[][12] = {"c", "section", "asm", "sideeffect", "alignstack", "gc", "!", "="};
  for (size_t i = 0; i < COUNT_OF(leaders); i++) {
    if (word_at(old, at - 1, leaders[i]))
      return true;
  }
  const bool is_constraint =
      kind_at(old, at - 1) == ',' && kind_at(old, at - 2) == TOKEN_STRING && kind_at(old, at + 1) == '(';
  const uint32_t list = token_at(old, at)->parent;
  return is_constraint || (list >= 2 && word_at(old, list - 2, "deplibs"));
}

// Since LLVM 3.3 a string may be an attribute, so the text must show that it is earlier.
static bool shows_bare_names(const OldText *old) {
  for (uint32_t at = 1; at < old->tokens.count && !old->counts_uses; at++) {
    const bool is_defined =
        token_at(old, at)->starts_line && kind_at(old, at + 1) == '=' && kind_at(old, at + 2) == TOKEN_WORD;
    if (kind_at(old, at) == TOKEN_STRING && (is_defined || word_at(old, at - 1, "label")))
      return true;
  }
  return old->counts_uses;
}

void find_bare_names(OldText *old) {
  if (!old_allows(old, OLD_BARE_NAME) || !shows_bare_names(old))
    return;
  for (uint32_t at = 1; at < old->tokens.count; at++) {
    const Str text = source_at(old, at);
    if (kind_at(old, at) != TOKEN_STRING || text.data[0] != '"' || is_true_string(old, at) ||
        !old_uses(old, OLD_BARE_NAME, at))
      continue;
    old->tokens.items[at].kind = TOKEN_LOCAL;
    old->tokens.items[at].number = module_intern(old->module, (Str){text.data + 1, text.size - 2});
  }
}
