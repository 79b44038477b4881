// A view of bytes that someone else owns. It may hold NULs and need not end in one.
#ifndef IRK_SUPPORT_STR_H
#define IRK_SUPPORT_STR_H

#include "support/base.h"

typedef struct Str {
  const char *data;
  size_t size;
} Str;

// STR is an expression, and STR_INIT the same for a static table.
// clang-format off
#define STR_INIT(literal) {"" literal, sizeof(literal) - 1}
// clang-format on
#define STR(literal) ((Str)STR_INIT(literal))

static inline Str str_of(const char *text) { return (Str){text, strlen(text)}; }
static inline Str str_between(const char *start, const char *end) {
  return (Str){start, (size_t)(end - start)};
}
static inline Str str_after(Str text, size_t count) { return (Str){text.data + count, text.size - count}; }

static inline bool str_starts_with(Str text, Str prefix) {
  return text.size >= prefix.size && (!prefix.size || !memcmp(text.data, prefix.data, prefix.size));
}

static inline bool str_equal(Str a, Str b) { return a.size == b.size && str_starts_with(a, b); }
static inline bool str_is(Str text, const char *other) { return str_equal(text, str_of(other)); }

static inline bool str_ends_with(Str text, Str suffix) {
  return text.size >= suffix.size && str_equal(str_after(text, text.size - suffix.size), suffix);
}

static inline bool str_has(Str text, char c) { return text.size && memchr(text.data, c, text.size); }

// Removes the prefix if it is there.
static inline bool str_consume(Str *text, Str prefix) {
  if (!str_starts_with(*text, prefix))
    return false;
  *text = str_after(*text, prefix.size);
  return true;
}

// Orders as memcmp does, with a prefix before the longer text.
int str_compare(Str a, Str b);
// Removes and returns what comes before the first separator, or all if there is none.
Str str_split(Str *text, char separator);
// False unless the text is one or more decimal digits whose value fits.
bool str_to_u64(Str text, uint64_t *value);
// The number of single-character edits between two texts, or UINT32_MAX if one is very long.
uint32_t str_edit_distance(Str a, Str b);

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Removes and returns the digits at the start.
static inline Str str_take_digits(Str *text) {
  Str digits = {text->data, 0};
  while (digits.size < text->size && is_digit(text->data[digits.size]))
    digits.size++;
  *text = str_after(*text, digits.size);
  return digits;
}

#endif
