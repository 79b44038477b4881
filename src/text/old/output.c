// What respelling old text yields: the new text, where its parts came from, and the old forms that were met.
#include "text/old/old_text.h"

enum { LEAST_OUTPUT_LIMIT = 4 << 20, OUTPUT_PER_BYTE = 16 };

static const struct {
  Vintage last;
  TextAge sign;
  char description[72];
} forms[OLD_FORM_COUNT] = {
#define OLD_FORM(id, last, sign, description) {last, sign, description},
#include "text/old/forms.def"
};

// For the forms whose lifting changes more than the spelling.
static const char *const consequences[OLD_FORM_COUNT] = {
    [OLD_UNDEFINED_ALIASEE] = "the alias is dropped, and its users refer to its target instead",
    [OLD_HOTPATCH] = "it is dropped; no code generator ever heeded it",
    [OLD_MISFIT_ALIGN] = "it is dropped",
    [OLD_MODULE_SYSROOT] = "it is dropped",
    [OLD_BRANCH_WEIGHTS] = "they are dropped",
    [OLD_DEBUG_FLAG] = "it is dropped, unless it has only been renamed",
    [OLD_RECURSIVE_TYPE] = "an opaque struct takes the place of the inner reference",
};

bool old_allows(const OldText *old, OldForm form) { return old->earliest <= forms[form].last; }

bool old_uses(OldText *old, OldForm form, uint32_t at) {
  return old_uses_at(old, form, token_at(old, at)->start);
}

bool old_uses_at(OldText *old, OldForm form, Pos pos) {
  if (!old_allows(old, form))
    return false;
  const Pos use = pos + 1;
  old->first_uses[form] = old->first_uses[form] ? min_u32(old->first_uses[form], use) : use;
  return true;
}

TextAge old_age(const OldText *old) {
  TextAge age = OLD_UNLIKELY;
  for (uint32_t form = 0; form < OLD_FORM_COUNT; form++) {
    const TextAge sign = old->counts_uses ? OLD_FOR_CERTAIN : forms[form].sign;
    if (old->first_uses[form] && sign > age)
      age = sign;
  }
  return age;
}

void report_old_forms(const OldText *old, Findings *findings) {
  for (uint32_t form = 0; form < OLD_FORM_COUNT; form++) {
    if (!old->first_uses[form])
      continue;
    const Site site = site_at(old->first_uses[form] - 1);
    if (form == OLD_UNION) {
      report(
          findings, RULE_NO_MODERN_FORM, ALL_RELEASES, site,
          "only LLVM 2.7 had `union` types; write a struct of the largest member, and cast pointers to it");
      continue;
    }
    const uint32_t refusing = max_u32(forms[form].last / 10U + 1, RELEASE_OLDEST);
    report(findings, RULE_OLD_SYNTAX, SINCE(refusing), site, "syntax of LLVM %u.%u or earlier: %s",
           forms[form].last / 10U, forms[form].last % 10U, forms[form].description);
    if (consequences[form])
      report_note(findings, site_at(POS_NONE), "%s", consequences[form]);
  }
}

static void begin_piece(OldText *old, uint32_t at) {
  if (old->out.size >
      min_u64(allowance(module_share(old->module), LEAST_OUTPUT_LIMIT, OUTPUT_PER_BYTE), INPUT_LIMIT))
    guard_over_limit("old text may grow to at most 4 MiB and 16 times its size as it is respelt, and under 2 "
                     "GiB; --no-limits lifts the first");
  ARRAY_PUSH(old->arena, &old->origins, (TextOrigin){(Pos)old->out.size, token_at(old, at)->start});
}

// The parser finds its way after an error by the starts of lines.
static void begin_token(OldText *old, uint32_t at) {
  const OldToken *const token = token_at(old, at);
  if (token->starts_line)
    put_char(&old->out, '\n');
  else if (token->start > token_at(old, at - 1)->end)
    put_char(&old->out, ' ');
  begin_piece(old, at);
}

// In LLVM 2.0 a quoted name had no `%`, and one with an `@` had no escapes.
void put_token(OldText *old, uint32_t at) {
  Str text = source_at(old, at);
  if (kind_at(old, at) == TOKEN_LOCAL && text.data[0] == '"')
    put_char(&old->out, '%');
  while (kind_at(old, at) == TOKEN_GLOBAL && old->first_uses[OLD_BARE_NAME] && str_has(text, '\\')) {
    put_str(&old->out, str_split(&text, '\\'));
    put_text(&old->out, "\\5C");
  }
  put_str(&old->out, text);
}

uint32_t keep_token(OldText *old, uint32_t at) {
  begin_token(old, at);
  put_token(old, at);
  return at + 1;
}

uint32_t replace_token(OldText *old, uint32_t at, const char *text) {
  begin_token(old, at);
  put_text(&old->out, text);
  put_char(&old->out, ' ');
  return at + 1;
}

bool take_back_token(OldText *old, uint32_t at) {
  if (!old->origins.count || ARRAY_LAST(&old->origins).before != token_at(old, at)->start)
    return false;
  old->out.size = ARRAY_POP(&old->origins).now;
  return true;
}

void insert_text(OldText *old, uint32_t at, const char *text) {
  begin_piece(old, at);
  put_text(&old->out, text);
}

void insert_name(OldText *old, uint32_t at, const char *prefix) {
  insert_text(old, at, prefix);
  put_unsigned(&old->out, at);
  put_char(&old->out, ' ');
}

Pos old_position(const OldText *old, Pos now) {
  uint32_t low = 0;
  for (uint32_t high = old->origins.count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (old->origins.items[middle].now <= now)
      low = middle + 1;
    else
      high = middle;
  }
  return now == POS_NONE || !low ? now : old->origins.items[low - 1].before;
}
