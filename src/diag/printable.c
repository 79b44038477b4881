#include "diag/printable.h"

// Controls, and the characters that reorder or break the text around them.
static bool is_disruptive(uint32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x61C || code == 0x200E || code == 0x200F ||
         (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

// The length of the harmless, well-formed UTF-8 character that the text starts with, or 0.
static uint32_t harmless_length(Str text) {
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  const uint8_t lead = (uint8_t)text.data[0];
  if (lead < 0x80)
    return !is_disruptive(lead);
  const uint32_t length = 8 - bit_length((uint8_t)~lead);
  if (length < 2 || length > 4 || length > text.size)
    return 0;
  uint32_t code = lead & (0x7FU >> length);
  for (uint32_t i = 1; i < length; i++) {
    if ((text.data[i] & 0xC0) != 0x80)
      return 0;
    code = code << 6 | (text.data[i] & 0x3F);
  }
  const bool exists = code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  return exists && !is_disruptive(code) ? length : 0;
}

const char *printable(Arena *arena, Str text) {
  Buffer out = {.arena = arena};
  while (text.size) {
    const uint32_t length = harmless_length(text);
    if (length) {
      put_str(&out, (Str){text.data, length});
    } else if (text.data[0] == '\t') {
      put_char(&out, ' ');
    } else {
      put_char(&out, '\\');
      put_hex(&out, (uint8_t)text.data[0], 2);
    }
    text = str_after(text, max_u32(length, 1));
  }
  return buffer_text(&out);
}
