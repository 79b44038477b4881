#include "diag/printable.h"

#include "support/utf8.h"

// Controls, and the characters that reorder or break the text around them.
static bool is_disruptive(uint32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x61C || code == 0x200E || code == 0x200F ||
         (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

const char *printable(Arena *arena, Str text) {
  Buffer out = {.arena = arena};
  while (text.size) {
    const Character character = utf8_first(text);
    const uint32_t length = is_disruptive(character.code) ? 0 : character.size;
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
