// Patterns that stand for a family of dotted names. `{a,b}` is either of its choices, and `*` at the end of
// the pattern is all that remains. Braces do not nest.
#ifndef IRK_SUPPORT_PATTERN_H
#define IRK_SUPPORT_PATTERN_H

#include "support/buffer.h"

typedef struct PatternMatch {
  size_t size;     // of the text that matched
  uint32_t choice; // which one the last braces took
} PatternMatch;

// Whether the pattern stands for exactly this name.
bool pattern_is(const char *pattern, Str name);
// Whether it stands for the name, or for what comes before one of its dots. Earlier choices win.
bool pattern_starts(const char *pattern, Str name, PatternMatch *match);
// Appends the name that a pattern without `*` gives when all its braces take that choice.
void pattern_expand(Buffer *out, const char *pattern, uint32_t choice);

#endif
