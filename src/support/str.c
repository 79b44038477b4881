#include "support/str.h"

int str_compare(Str a, Str b) {
  const size_t common = min_u64(a.size, b.size);
  const int order = common ? memcmp(a.data, b.data, common) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

Str str_split(Str *text, char separator) {
  const char *const found = text->size ? memchr(text->data, separator, text->size) : NULL;
  const Str head = found ? str_between(text->data, found) : *text;
  if (text->size)
    *text = str_after(*text, head.size + (found != NULL));
  return head;
}

bool str_to_u64(Str text, uint64_t *value) {
  uint64_t sum = 0;
  for (size_t i = 0; i < text.size; i++) {
    if (!is_digit(text.data[i]) || __builtin_mul_overflow(sum, 10, &sum) ||
        __builtin_add_overflow(sum, (uint64_t)(text.data[i] - '0'), &sum))
      return false;
  }
  *value = sum;
  return text.size > 0;
}

uint32_t str_edit_distance(Str a, Str b) {
  enum { LONGEST = 64 };
  if (a.size > LONGEST || b.size > LONGEST)
    return UINT32_MAX;
  uint32_t row[LONGEST + 1];
  for (uint32_t j = 0; j <= LONGEST; j++)
    row[j] = j;
  for (uint32_t i = 0; i < a.size; i++) {
    uint32_t diagonal = row[0]++;
    for (uint32_t j = 0; j < b.size; j++) {
      const uint32_t replaced = diagonal + (a.data[i] != b.data[j]);
      diagonal = row[j + 1];
      row[j + 1] = min_u32(replaced, min_u32(row[j], diagonal) + 1);
    }
  }
  return row[b.size];
}
