#include "support/utf8.h"

Character utf8_first(Str text) {
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  const uint8_t lead = (uint8_t)text.data[0];
  if (lead < 0x80)
    return (Character){lead, 1};
  const uint32_t size = 8 - bit_length((uint8_t)~lead);
  if (size < 2 || size > UTF8_LONGEST || size > text.size)
    return (Character){0};
  uint32_t code = lead & (0x7FU >> size);
  for (uint32_t i = 1; i < size; i++) {
    if ((text.data[i] & 0xC0) != 0x80)
      return (Character){0};
    code = code << 6 | (text.data[i] & 0x3F);
  }
  const bool exists = code >= least[size] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  return (Character){code, exists ? size : 0};
}
