// Writing a bitstream: blocks, records and abbreviations. It knows nothing of IR.
// A record is made by adding its fields and then ending it, with or without an abbreviation.
#ifndef IRK_BITCODE_STREAM_BIT_WRITER_H
#define IRK_BITCODE_STREAM_BIT_WRITER_H

#include "bitcode/codes.h"
#include "support/array.h"

// The end of a stream. Code that puts bits works on a copy, which can stay in registers.
typedef struct BitCursor {
  char *next;     // the byte that is being filled
  uint64_t bits;  // what it has so far
  uint32_t count; // of those bits; below 8
} BitCursor;

// The widths that depend on the module. An abbreviation names one in place of a number of bits.
typedef enum NamedWidth { WIDTH_OF_TYPE = WIDTH_LIMIT + 1, WIDTH_OF_METADATA, WIDTH_NAMED_END } NamedWidth;

// Start with {.arena = ..., .abbrev_width = ...}.
typedef struct BitWriter {
  BitCursor end;
  uint32_t abbrev_width;
  uint32_t named_widths[WIDTH_NAMED_END - WIDTH_OF_TYPE];
  char *data;
  size_t capacity;
  U64Array fields; // of the record being made
  Arena *arena;
} BitWriter;

typedef struct AbbrevOp {
  uint8_t encoding; // Encoding
  uint16_t value;   // a literal, a width or a NamedWidth
} AbbrevOp;

enum { ABBREV_OP_LIMIT = 27 };

// An abbreviation as the writer has it. An array comes last but one, before its element.
typedef struct Abbrev {
  uint8_t id; // in its block
  uint8_t code;
  uint8_t count;
  AbbrevOp fields[ABBREV_OP_LIMIT];
} Abbrev;

typedef struct OpenBlock {
  size_t start; // in bytes, of its contents
  uint32_t outer_width;
} OpenBlock;

void bit_writer_grow(BitWriter *out, size_t extra);

// Returns the end of the stream, with room for `size` bytes. Store the cursor back in `end`.
static inline BitCursor bits_reserve(BitWriter *out, size_t size) {
  enum { SLACK = 32 }; // for the head of a record, and for storing eight bytes at a time
  if (UNLIKELY(out->capacity - ((uintptr_t)out->end.next - (uintptr_t)out->data) < size + SLACK))
    bit_writer_grow(out, size + SLACK);
  return out->end;
}

enum { LONGEST_PUT = 56, WIDEST_ABBREV_ID = 5, WIDEST_NAMED = WIDTH_LIMIT };

// The value must fit in the width, which is at most LONGEST_PUT.
static inline void bits_put(BitCursor *cursor, uint64_t value, uint32_t width) {
  const uint64_t bits = cursor->bits | value << cursor->count;
  const uint32_t count = cursor->count + width;
  store_le(cursor->next, bits, sizeof bits);
  *cursor = (BitCursor){cursor->next + count / 8, bits >> (count & ~7U), count % 8};
}

static inline void bits_put_vbr(BitCursor *cursor, uint64_t value, uint32_t width) {
  const uint64_t more = 1ULL << (width - 1);
  for (; value >= more; value >>= width - 1)
    bits_put(cursor, (value & (more - 1)) | more, width);
  bits_put(cursor, value, width);
}

static inline size_t bytes_written(const BitWriter *out) {
  return (uintptr_t)out->end.next - (uintptr_t)out->data;
}
static inline uint64_t bits_written(const BitWriter *out) { return 8 * bytes_written(out) + out->end.count; }
// The whole bytes of the stream.
static inline Str bit_writer_str(const BitWriter *out) { return (Str){out->data, bytes_written(out)}; }

static inline void bit_writer_clear(BitWriter *out) { out->end = (BitCursor){.next = out->data}; }

void emit_bits(BitWriter *out, uint64_t value, uint32_t width);
void emit_vbr(BitWriter *out, uint64_t value, uint32_t width);
// Pads to a multiple of 32 bits.
void emit_padding(BitWriter *out);
// Appends bytes at any bit.
void emit_bytes(BitWriter *out, Str bytes);
void emit_stream(BitWriter *out, const BitWriter *other);
// Fills in 32 bits that were written as zeros.
void patch_word(BitWriter *out, uint64_t bit, uint32_t value);

OpenBlock enter_block(BitWriter *out, BlockId id, uint32_t abbrev_width);
void leave_block(BitWriter *out, OpenBlock block);
// The two halves of leave_block, for a block whose end is in another stream than its start.
void emit_block_end(BitWriter *out, OpenBlock block);
void patch_block_size(BitWriter *out, OpenBlock block, uint64_t bytes);

void emit_abbrev(BitWriter *out, const Abbrev *abbrev);

static inline void add_field(BitWriter *out, uint64_t value) { ARRAY_PUSH(out->arena, &out->fields, value); }
static inline void add_signed_field(BitWriter *out, int64_t value) { add_field(out, sign_to_low_bit(value)); }
void add_text_fields(BitWriter *out, Str text);

void end_record(BitWriter *out, uint32_t code);
void emit_number_record(BitWriter *out, uint32_t code, uint64_t value);
void emit_text_record(BitWriter *out, uint32_t code, Str text);

enum { LONGEST_VBR_BYTES = 16 };

static inline uint32_t width_of(const BitWriter *out, AbbrevOp field) {
  return field.value > WIDTH_LIMIT ? out->named_widths[field.value - WIDTH_OF_TYPE] : field.value;
}

// Fields that are gathered in a register, to be put at once.
typedef struct BitRun {
  uint64_t bits;
  uint32_t count;
  uint32_t most; // what `count` may be, as far as the compiler can tell
} BitRun;

static ALWAYS_INLINE void run_make_room(BitCursor *cursor, BitRun *run, uint32_t most) {
  if (run->most + most > LONGEST_PUT) {
    bits_put(cursor, run->bits, run->count);
    *run = (BitRun){0, 0, 0};
  }
  run->most += most;
}

// Two chunks take no branch, since their number is hard to predict.
static ALWAYS_INLINE void run_add_vbr(BitCursor *cursor, BitRun *run, uint64_t value, uint32_t width) {
  const uint64_t more = 1ULL << (width - 1);
  run_make_room(cursor, run, 2 * width);
  if (UNLIKELY(value >= more * more)) {
    bits_put(cursor, run->bits, run->count);
    bits_put_vbr(cursor, value, width);
    run->bits = run->count = 0;
    return;
  }
  const uint64_t is_long = 0 - (uint64_t)(value >= more);
  run->bits |= (value + (value & (0 - more)) + (is_long & more)) << run->count;
  run->count += width + ((uint32_t)is_long & width);
}

static ALWAYS_INLINE void run_add_field(BitCursor *cursor, BitRun *run, const BitWriter *out, AbbrevOp field,
                                        uint64_t value) {
  if (field.encoding == ENCODING_VBR) {
    run_add_vbr(cursor, run, value, field.value);
  } else if (field.encoding == ENCODING_FIXED) {
    run_make_room(cursor, run, field.value > WIDTH_LIMIT ? WIDEST_NAMED : field.value);
    run->bits |= value << run->count;
    run->count += width_of(out, field);
  }
}

// The fields must fit the abbreviation. With a constant one, this compiles to straight code for it.
static ALWAYS_INLINE void emit_record(BitWriter *out, const Abbrev *abbrev, const uint64_t *fields,
                                      uint32_t count) {
  BitCursor cursor = bits_reserve(out, (size_t)count * LONGEST_VBR_BYTES);
  const bool has_array = abbrev->count >= 2 && abbrev->fields[abbrev->count - 2].encoding == ENCODING_ARRAY;
  const uint32_t scalars = abbrev->count - (has_array ? 2U : 0U);
  BitRun run = {abbrev->id, out->abbrev_width, WIDEST_ABBREV_ID};
#pragma GCC unroll 8
  for (uint32_t i = 0; i < scalars; i++)
    run_add_field(&cursor, &run, out, abbrev->fields[i], fields[i]);
  if (has_array)
    run_add_vbr(&cursor, &run, count - scalars, WIDTH_FIELD);
  bits_put(&cursor, run.bits, run.count);
  for (uint32_t i = scalars; has_array && i < count; i++) {
    const AbbrevOp element = abbrev->fields[scalars + 1];
    if (element.encoding == ENCODING_VBR)
      bits_put_vbr(&cursor, fields[i], element.value);
    else
      bits_put(&cursor, fields[i], width_of(out, element));
  }
  out->end = cursor;
}

// The same for the fields that have been added.
static ALWAYS_INLINE void end_abbreviated_record(BitWriter *out, const Abbrev *abbrev) {
  const uint32_t count = out->fields.count;
  out->fields.count = 0;
  emit_record(out, abbrev, out->fields.items, count);
}

// A record with an abbreviation may also be written directly, part by part.
void emit_byte_array(BitWriter *out, Str bytes);
// A record of a VBR of 8-bit chunks and an array of characters. There must be three such abbreviations, from
// `first_id` on: for ENCODING_CHAR6, for 7 bits and for 8. It takes the first that fits.
void emit_named_number(BitWriter *out, uint32_t first_id, uint32_t number, Str text);
// What precedes a blob's bytes. emit_padding follows them.
void emit_blob_size(BitWriter *out, uint64_t size);

#endif
