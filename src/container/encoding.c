// Text as editors and PowerShell save it: with a byte order mark, in UTF-8 or UTF-16.
#include "container/unwrap.h"

#include "ir/limits.h"
#include "support/buffer.h"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_BITS = 10, FIRST_PAIRED = 0x10000 };

static bool is_surrogate(uint64_t unit, uint64_t half) {
  return unit >> SURROGATE_BITS == half >> SURROGATE_BITS;
}

static void put_utf8(Buffer *out, uint64_t code) {
  static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
  uint32_t followers = (uint32_t)((code >= 0x80) + (code >= 0x800) + (code >= FIRST_PAIRED));
  put_char(out, (char)(leads[followers] | code >> 6 * followers));
  while (followers--)
    put_char(out, (char)(0x80 | (code >> 6 * followers & 0x3F)));
}

static Payload decode_utf16(Arena *arena, Str file, bool big_endian) {
  Box units = {.bytes = file, .big_endian = big_endian};
  Buffer text = {.arena = arena};
  for (size_t at = 2; at < file.size && !units.damaged; at += 2) {
    uint64_t code = box_number(&units, at, 2);
    units.damaged |= is_surrogate(code, LOW_SURROGATE);
    if (is_surrogate(code, HIGH_SURROGATE)) {
      at += 2;
      const uint64_t low = box_number(&units, at, 2);
      units.damaged |= !is_surrogate(low, LOW_SURROGATE);
      code = FIRST_PAIRED + ((code - HIGH_SURROGATE) << SURROGATE_BITS | (low & low_bits(SURROGATE_BITS)));
    }
    put_utf8(&text, code);
  }
  memset(buffer_reserve(&text, INPUT_PADDING), 0, INPUT_PADDING);
  Payload payload = {.bytes = buffer_str(&text), .is_text = true, .container = "UTF-16"};
  if (units.damaged)
    payload.problem = "this UTF-16 text is damaged or cut short";
  else if (str_starts_with(payload.bytes, STR("BC")))
    payload.problem =
        "this bitcode was ruined by being saved as UTF-16 text, as PowerShell's `>` does; use -o";
  return payload;
}

Payload decode_text(Arena *arena, Str file) {
  Payload payload = {.bytes = file, .is_text = true, .container = ""};
  if (str_starts_with(file, STR("\xFF\xFE\0\0")) || str_starts_with(file, STR("\0\0\xFE\xFF")))
    payload.problem = "this text is in UTF-32; save it as UTF-8";
  else if (str_starts_with(file, STR("\xFF\xFE")) || str_starts_with(file, STR("\xFE\xFF")))
    return decode_utf16(arena, file, file.data[0] == '\xFE');
  else if (file.size >= 4 && !file.data[0] != !file.data[1] && !file.data[2] == !file.data[0] &&
           !file.data[3] == !file.data[1])
    payload.problem = "this looks like UTF-16 text without a byte order mark; save it as UTF-8";
  str_consume(&payload.bytes, STR("\xEF\xBB\xBF"));
  return payload;
}
