#include "bitcode/stream/bit_writer.h"

enum { BYTES_AT_ONCE = 7 };

void bit_writer_grow(BitWriter *out, size_t extra) {
  enum { SMALLEST = 1024 };
  const size_t size = bytes_written(out);
  if (extra > SIZE_MAX / 4 || out->capacity > SIZE_MAX / 4)
    guard_no_memory();
  const size_t capacity = max_u64(2 * out->capacity, size + extra + SMALLEST);
  out->data = arena_grow(out->arena, out->data, out->capacity, capacity);
  out->capacity = capacity;
  out->end.next = out->data + size;
}

void emit_bits(BitWriter *out, uint64_t value, uint32_t width) {
  BitCursor cursor = bits_reserve(out, 0);
  bits_put(&cursor, value, width);
  out->end = cursor;
}

void emit_vbr(BitWriter *out, uint64_t value, uint32_t width) {
  BitCursor cursor = bits_reserve(out, 0);
  bits_put_vbr(&cursor, value, width);
  out->end = cursor;
}

void emit_padding(BitWriter *out) { emit_bits(out, 0, (uint32_t)(0 - bits_written(out)) % 32); }

void emit_bytes(BitWriter *out, Str bytes) {
  BitCursor cursor = bits_reserve(out, bytes.size);
  if (!cursor.count) {
    copy_bytes(cursor.next, bytes.data, bytes.size);
    out->end.next += bytes.size;
    return;
  }
  for (; bytes.size > BYTES_AT_ONCE; bytes = str_after(bytes, BYTES_AT_ONCE))
    bits_put(&cursor, load_le(bytes.data, 8) & low_bits(8 * BYTES_AT_ONCE), 8 * BYTES_AT_ONCE);
  for (size_t i = 0; i < bytes.size; i++)
    bits_put(&cursor, (unsigned char)bytes.data[i], 8);
  out->end = cursor;
}

void emit_stream(BitWriter *out, const BitWriter *other) {
  emit_bytes(out, bit_writer_str(other));
  emit_bits(out, other->end.bits, other->end.count);
}

void patch_word(BitWriter *out, uint64_t bit, uint32_t value) {
  enum { SPAN = WORD_BYTES + 1 };
  char *const place = out->data + bit / 8;
  store_le(place, load_le(place, SPAN) | (uint64_t)value << bit % 8, SPAN);
}

OpenBlock enter_block(BitWriter *out, BlockId id, uint32_t abbrev_width) {
  emit_bits(out, ABBREV_ENTER_BLOCK, out->abbrev_width);
  emit_vbr(out, id, WIDTH_BLOCK_ID);
  emit_vbr(out, abbrev_width, WIDTH_ABBREV_WIDTH);
  emit_padding(out);
  emit_bits(out, 0, WIDTH_BLOCK_SIZE);
  const OpenBlock block = {bytes_written(out), out->abbrev_width};
  out->abbrev_width = abbrev_width;
  return block;
}

void emit_block_end(BitWriter *out, OpenBlock block) {
  emit_bits(out, ABBREV_END_BLOCK, out->abbrev_width);
  emit_padding(out);
  out->abbrev_width = block.outer_width;
}

void patch_block_size(BitWriter *out, OpenBlock block, uint64_t bytes) {
  if (bytes / WORD_BYTES > UINT32_MAX)
    guard_over_limit("a block of bitcode may hold at most 16 GiB");
  store_le(out->data + block.start - WORD_BYTES, bytes / WORD_BYTES, WORD_BYTES);
}

void leave_block(BitWriter *out, OpenBlock block) {
  emit_block_end(out, block);
  patch_block_size(out, block, bytes_written(out) - block.start);
}

static void define_field(BitWriter *out, AbbrevOp field) {
  emit_bits(out, field.encoding == ENCODING_LITERAL, 1);
  if (field.encoding == ENCODING_LITERAL) {
    emit_vbr(out, field.value, WIDTH_ABBREV_LITERAL);
    return;
  }
  emit_bits(out, field.encoding, WIDTH_ENCODING);
  if (field.encoding == ENCODING_FIXED || field.encoding == ENCODING_VBR)
    emit_vbr(out, width_of(out, field), WIDTH_ENCODING_DATA);
}

void emit_abbrev(BitWriter *out, const Abbrev *abbrev) {
  emit_bits(out, ABBREV_DEFINE, out->abbrev_width);
  emit_vbr(out, abbrev->count + 1U, WIDTH_ABBREV_COUNT);
  define_field(out, (AbbrevOp){ENCODING_LITERAL, abbrev->code});
  for (uint32_t i = 0; i < abbrev->count; i++)
    define_field(out, abbrev->fields[i]);
}

void add_text_fields(BitWriter *out, Str text) {
  for (size_t i = 0; i < text.size; i++)
    add_field(out, (unsigned char)text.data[i]);
}

void end_record(BitWriter *out, uint32_t code) {
  const U64Array fields = out->fields;
  BitCursor cursor = bits_reserve(out, (size_t)fields.count * LONGEST_VBR_BYTES);
  bits_put(&cursor, ABBREV_NONE, out->abbrev_width);
  bits_put_vbr(&cursor, code, WIDTH_FIELD);
  bits_put_vbr(&cursor, fields.count, WIDTH_FIELD);
  for (uint32_t i = 0; i < fields.count; i++)
    bits_put_vbr(&cursor, fields.items[i], WIDTH_FIELD);
  out->end = cursor;
  out->fields.count = 0;
}

void emit_number_record(BitWriter *out, uint32_t code, uint64_t value) {
  add_field(out, value);
  end_record(out, code);
}

void emit_text_record(BitWriter *out, uint32_t code, Str text) {
  add_text_fields(out, text);
  end_record(out, code);
}

// Each byte's place in CHAR6_ALPHABET, or else the bit NOT_CHAR6.
enum { NOT_CHAR6 = 1 << WIDTH_CHAR6 };
#define CHAR6_IF(c, first, last, code) (c) >= (first) && (c) <= (last) ? (c) - (first) + (code)
#define CHAR6(c)                                                                                             \
  (uint8_t)(CHAR6_IF(c, 'a', 'z', 0)                                                                         \
            : CHAR6_IF(c, 'A', 'Z', 26)                                                                      \
            : CHAR6_IF(c, '0', '9', 52)                                                                      \
            : CHAR6_IF(c, '.', '.', 62)                                                                      \
            : CHAR6_IF(c, '_', '_', 63)                                                                      \
            : NOT_CHAR6)
#define CHAR6_4(c) CHAR6(c), CHAR6((c) + 1), CHAR6((c) + 2), CHAR6((c) + 3)
#define CHAR6_16(c) CHAR6_4(c), CHAR6_4((c) + 4), CHAR6_4((c) + 8), CHAR6_4((c) + 12)
#define CHAR6_64(c) CHAR6_16(c), CHAR6_16((c) + 16), CHAR6_16((c) + 32), CHAR6_16((c) + 48)
static const uint8_t char6_codes[256] = {CHAR6_64(0), CHAR6_64(64), CHAR6_64(128), CHAR6_64(192)};

// False if one is not in the alphabet. Eight at a time fit what bits_put takes.
static inline bool put_char6_array(BitCursor *cursor, Str text) {
  uint32_t codes = 0;
  for (size_t at = 0; at < text.size; at += 8) {
    const size_t count = min_u64(8, text.size - at);
    uint64_t packed = 0;
    for (size_t i = count; i-- > 0;) {
      const uint32_t code = char6_codes[(unsigned char)text.data[at + i]];
      packed = packed << WIDTH_CHAR6 | code;
      codes |= code;
    }
    bits_put(cursor, packed, (uint32_t)count * WIDTH_CHAR6);
  }
  return !(codes & NOT_CHAR6);
}

static ALWAYS_INLINE BitCursor begin_named_number(BitWriter *out, uint32_t id, uint32_t number, Str text) {
  BitCursor cursor = bits_reserve(out, text.size + LONGEST_VBR_BYTES);
  BitRun run = {id, out->abbrev_width, WIDEST_ABBREV_ID};
  run_add_vbr(&cursor, &run, number, 8);
  run_add_vbr(&cursor, &run, text.size, WIDTH_FIELD);
  bits_put(&cursor, run.bits, run.count);
  return cursor;
}

void emit_named_number(BitWriter *out, uint32_t first_id, uint32_t number, Str text) {
  BitCursor cursor = begin_named_number(out, first_id, number, text);
  if (UNLIKELY(!put_char6_array(&cursor, text))) {
    uint32_t width = 7;
    for (size_t i = 0; i < text.size; i++)
      width = text.data[i] & 0x80 ? 8 : width;
    cursor = begin_named_number(out, first_id + width - WIDTH_CHAR6, number, text);
    for (size_t i = 0; i < text.size; i++)
      bits_put(&cursor, (unsigned char)text.data[i], width);
  }
  out->end = cursor;
}

void emit_byte_array(BitWriter *out, Str bytes) {
  emit_vbr(out, bytes.size, WIDTH_FIELD);
  emit_bytes(out, bytes);
}

void emit_blob_size(BitWriter *out, uint64_t size) {
  emit_vbr(out, size, WIDTH_FIELD);
  emit_padding(out);
}
