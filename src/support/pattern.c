#include "support/pattern.h"

typedef struct Matcher {
  Str name;
  bool whole;
  PatternMatch match;
} Matcher;

static bool match_from(Matcher *matcher, const char *pattern, size_t at);

static bool match_choices(Matcher *matcher, const char *choices, size_t at) {
  const char *const rest = strchr(choices, '}') + 1;
  const Str name = at ? str_after(matcher->name, at) : matcher->name; // an empty one may be null
  for (uint32_t index = 0; choices < rest; index++) {
    const Str choice = {choices, strcspn(choices, ",}")};
    matcher->match.choice = index;
    if (str_starts_with(name, choice) && match_from(matcher, rest, at + choice.size))
      return true;
    choices += choice.size + 1;
  }
  return false;
}

static bool match_from(Matcher *matcher, const char *pattern, size_t at) {
  const Str name = matcher->name;
  for (; *pattern && *pattern != '*'; pattern++, at++) {
    if (*pattern == '{')
      return match_choices(matcher, pattern + 1, at);
    if (at == name.size || name.data[at] != *pattern)
      return false;
  }
  matcher->match.size = *pattern ? name.size : at;
  return matcher->match.size == name.size || (!matcher->whole && name.data[at] == '.');
}

// Tables of patterns are searched row by row, and most rows differ at once.
static bool may_match(const char *pattern, Str name) {
  return !name.size || name.data[0] == *pattern || *pattern == '{' || *pattern == '*' || !*pattern;
}

bool pattern_is(const char *pattern, Str name) {
  return may_match(pattern, name) && match_from(&(Matcher){.name = name, .whole = true}, pattern, 0);
}

bool pattern_starts(const char *pattern, Str name, PatternMatch *match) {
  Matcher matcher = {.name = name};
  const bool found = may_match(pattern, name) && match_from(&matcher, pattern, 0);
  *match = matcher.match;
  return found;
}

void pattern_expand(Buffer *out, const char *pattern, uint32_t choice) {
  for (Str rest = str_of(pattern); rest.size;) {
    put_str(out, str_split(&rest, '{'));
    Str choices = str_split(&rest, '}');
    for (uint32_t i = 0; i < choice; i++)
      str_split(&choices, ',');
    put_str(out, str_split(&choices, ','));
  }
}
