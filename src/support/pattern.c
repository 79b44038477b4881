#include "support/pattern.h"

typedef struct Matcher {
  Str name;
  bool whole;
  PatternMatch match;
} Matcher;

static bool match_from(Matcher *matcher, const char *pattern, size_t at);

static bool ends_choice(char c) { return c == ',' || c == '}'; }

static bool match_choices(Matcher *matcher, const char *choice, size_t start) {
  const Str name = matcher->name;
  for (uint32_t index = 0;; index++) {
    size_t at = start;
    for (; !ends_choice(*choice) && at < name.size && name.data[at] == *choice; at++)
      choice++;
    matcher->match.choice = index;
    if (ends_choice(*choice) && match_from(matcher, strchr(choice, '}') + 1, at))
      return true;
    while (!ends_choice(*choice))
      choice++;
    if (*choice++ == '}')
      return false;
  }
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
