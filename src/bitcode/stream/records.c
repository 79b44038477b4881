// The records of a bitstream, with and without an abbreviation.
#include "bitcode/stream/bit_scan.h"

enum { CHAR6_PER_LOAD = 8 };

// Most of a file is VBRs of 6-bit chunks. Up to four chunks take no branch, since their number is hard to
// predict. These are the bits that say of each chunk that another follows.
#define FOUR_CHUNKS_GO_ON 0x820820U
#define EIGHT_CHUNKS_GO_ON 0x820820820820ULL

static inline uint64_t up_to_lowest(uint64_t bits, uint64_t marks) { return bits & (marks ^ (marks - 1)); }

// Closes up four chunks in each half of the word, or in just the lower if `halves` is 1.
static inline uint64_t join_chunks(uint64_t chunks, uint64_t halves) {
  const uint64_t pairs = (chunks & 0x1F01F * halves) | (chunks >> 1 & 0x3E03E0 * halves);
  return (pairs & 0x3FF * halves) | (pairs >> 2 & 0xFFC00 * halves);
}

static ALWAYS_INLINE uint64_t read_vbr6(Scan *scan) {
  const uint64_t bits = peek(scan);
  const uint64_t ends = ~bits & FOUR_CHUNKS_GO_ON;
  if (UNLIKELY(!ends))
    return read_vbr(scan, WIDTH_FIELD);
  advance(scan, lowest_bit(ends) + 1);
  return join_chunks(up_to_lowest(bits, ends), 1);
}

// Two from each load, or four that are one chunk each. There must be room for one field too many.
static ALWAYS_INLINE void read_vbr6_fields(Scan *scan, uint64_t *field, uint64_t count) {
  for (const uint64_t *const end = field + count; field < end;) {
    const uint64_t bits = peek(scan);
    if (!(bits & FOUR_CHUNKS_GO_ON) && end - field >= 4) {
#pragma GCC unroll 4
      for (uint32_t i = 0; i < 4; i++)
        *field++ = bits >> i * WIDTH_FIELD & low_bits(WIDTH_FIELD);
      advance(scan, 4 * (uint64_t)WIDTH_FIELD);
      continue;
    }
    const uint64_t ends = ~bits & EIGHT_CHUNKS_GO_ON;
    const uint64_t later_ends = ends & (ends - 1);
    const uint32_t first_width = later_ends ? lowest_bit(ends) + 1 : 0;
    const uint64_t first = up_to_lowest(bits, ends);
    const uint64_t second = up_to_lowest(bits, later_ends) >> first_width;
    if (UNLIKELY(!later_ends || (first | second) >> 4 * WIDTH_FIELD)) {
      *field++ = read_vbr(scan, WIDTH_FIELD);
      continue;
    }
    const uint64_t both = join_chunks(first | second << 32, 1ULL << 32 | 1);
    field[0] = (uint32_t)both;
    field[1] = both >> 32;
    field += 2;
    advance(scan, lowest_bit(field > end ? ends : later_ends) + 1);
  }
}

static ALWAYS_INLINE uint64_t read_field(Scan *scan, const FieldLayout *field) {
  if (field->encoding == ENCODING_LITERAL)
    return field->literal;
  const uint64_t chunk = read_fixed(scan, field->width);
  if (field->encoding == ENCODING_CHAR6)
    return (uint64_t)CHAR6_ALPHABET[chunk];
  return field->encoding == ENCODING_VBR ? continue_vbr(scan, field->width, chunk) : chunk;
}

// False if a VBR is too long. The caller checks the end.
static ALWAYS_INLINE bool read_run_as(Scan *scan, const FieldLayout *layout, uint64_t *fields,
                                      uint32_t pattern) {
  const uint32_t count = bit_length(pattern >> 1);
  uint64_t bits = 0;
#pragma GCC unroll 4
  for (uint32_t i = 0; i < count; i++) {
    const FieldLayout *const field = &layout[i];
    bits = i % 2 ? bits : peek(scan);
    uint32_t value = (uint32_t)bits & field->value_bits;
    uint32_t width = field->width;
    if (pattern >> i & 1) {
      const uint32_t ends = ~(uint32_t)bits & field->marks;
      if (UNLIKELY(!ends))
        return false;
      width = lowest_bit(ends) + 1;
      value &= ends ^ (ends - 1);
      value -= (value & field->odd_chunks) >> 1; // these move down one bit, and then the second half two
      fields[i] = value - 3 * ((value & field->second_half) >> 2);
    } else {
      fields[i] = value | field->literal;
    }
    bits >>= width;
    scan->at += width;
  }
  return true;
}

static ALWAYS_INLINE bool read_run(Scan *scan, const FieldLayout *layout, uint64_t *fields) {
#define RUN(pattern)                                                                                         \
  case pattern:                                                                                              \
    return read_run_as(scan, layout, fields, pattern);
#define RUNS_4(first) RUN(first) RUN((first) + 1) RUN((first) + 2) RUN((first) + 3)
#define RUNS_16(first) RUNS_4(first) RUNS_4((first) + 4) RUNS_4((first) + 8) RUNS_4((first) + 12)
  switch (layout->run % (2 << LONGEST_RUN)) {
    RUNS_16(0)
    RUNS_16(16)
  default: return false;
  }
}

bool bits_blob_number(const BitReader *in, uint64_t *at, uint64_t end, uint64_t *number) {
  if (*at >= end)
    return false;
  Scan scan = {in, in->input, *at, in->frame.span.end};
  *number = read_vbr6(&scan);
  *at = scan.at;
  return *at <= end;
}

// Reads how many items follow, each of at least `width` bits.
static ALWAYS_INLINE uint64_t read_count(Scan *scan, uint32_t width) {
  const uint64_t count = read_vbr6(scan);
  if (UNLIKELY(count > INT32_MAX || count * width > scan->end - scan->at))
    fail_overrun(scan->in);
  return count;
}

static inline uint64_t *reserve_fields(BitReader *in, uint64_t count) {
  if (UNLIKELY(in->storage.capacity <= count))
    ARRAY_RESERVE(in->arena, &in->storage, count + 1);
  return in->storage.items;
}

static inline void finish_record(BitReader *in, uint64_t *fields, uint64_t count, uint64_t at) {
  in->code = (uint32_t)min_u64(fields[0], UINT32_MAX);
  in->next = fields + 1;
  in->end = fields + count;
  in->frame.at = at;
}

static NOINLINE StreamEntry read_plain_record(BitReader *in) {
  Scan scan = scan_of(in);
  const uint64_t code = read_vbr6(&scan);
  const uint64_t count = read_count(&scan, WIDTH_FIELD);
  uint64_t *const fields = reserve_fields(in, 1 + count);
  fields[0] = code;
  read_vbr6_fields(&scan, fields + 1, count);
  finish_record(in, fields, 1 + count, scan.at);
  return ENTRY_RECORD;
}

static bool is_character(const FieldLayout *element) {
  return element->encoding != ENCODING_VBR && element->width <= 8;
}

// The compiler makes vector instructions of these where the processor has them.
typedef uint64_t Lanes __attribute__((vector_size(16)));
typedef int8_t Characters __attribute__((vector_size(16)));

// Sixteen places in CHAR6_ALPHABET, from the low 48 bits of each lane, as characters.
static inline Characters spell_char6(Lanes bits) {
  bits = (bits & 0xFFFFFF) | (bits << 8 & 0xFFFFFF00000000);
  bits = (bits & 0xFFF00000FFF) | (bits << 4 & 0xFFF00000FFF0000);
  bits = (bits & 0x3F003F003F003F) | (bits << 2 & 0x3F003F003F003F00);
  const Characters place = (Characters)(Lanes){little_endian(bits[0]), little_endian(bits[1])};
  // Each is taken for a digit, and then moved to where its own part of the alphabet is.
  return place - (52 - '0') + ((Characters)(place < 52) & ('A' - 26 + 52 - '0')) +
         ((Characters)(place < 26) & ('a' - 'A' + 26)) - ((Characters)(place == 62) & ('0' + 10 - '.')) +
         ((Characters)(place == 63) & ('_' - '0' - 11));
}

// It may write fifteen too many.
static inline void read_char6_array(Scan *scan, char *text, uint64_t count) {
  for (const char *const end = text + count; text < end; text += sizeof(Characters)) {
    const uint64_t first = peek(scan);
    scan->at += CHAR6_PER_LOAD * WIDTH_CHAR6;
    const Characters characters = spell_char6((Lanes){first, peek(scan)});
    scan->at += CHAR6_PER_LOAD * WIDTH_CHAR6;
    memcpy(text, &characters, sizeof characters);
  }
}

static NOINLINE StreamEntry read_text(BitReader *in, const FieldLayout *element) {
  Scan scan = scan_of(in);
  const uint64_t count = read_count(&scan, element->width);
  ARRAY_RESERVE(in->arena, &in->text, count + INPUT_PADDING);
  in->blob = (Str){in->text.items, count};
  in->blob_is_char6 = element->encoding == ENCODING_CHAR6;
  in->frame.at = scan.at + count * element->width;
  if (in->blob_is_char6) {
    read_char6_array(&scan, in->text.items, count);
  } else {
    for (uint64_t i = 0; i < count; i++)
      in->text.items[i] = (char)read_fixed(&scan, element->width);
  }
  return ENTRY_RECORD;
}

// Appends it to the record.
static NOINLINE StreamEntry read_array(BitReader *in, const FieldLayout *layout, uint64_t first) {
  const FieldLayout element = *layout;
  Scan scan = scan_of(in);
  const uint64_t count = read_count(&scan, element.width);
  uint64_t *const fields = reserve_fields(in, first + count);
  if (element.encoding == ENCODING_VBR && element.width == WIDTH_FIELD) {
    read_vbr6_fields(&scan, fields + first, count);
  } else if (element.encoding == ENCODING_FIXED) {
    for (uint64_t i = 0; i < count; i++, scan.at += element.width)
      fields[first + i] = peek(&scan) & element.value_bits;
  } else {
    for (uint64_t i = 0; i < count; i++)
      fields[first + i] = read_field(&scan, &element);
  }
  finish_record(in, fields, first + count, scan.at);
  return ENTRY_RECORD;
}

static NOINLINE StreamEntry read_blob(BitReader *in) {
  Scan scan = scan_of(in);
  const uint64_t size = read_count(&scan, 8);
  align_to_word(&scan);
  in->blob = (Str){in->input + scan.at / 8, size};
  advance(&scan, size * 8);
  align_to_word(&scan);
  in->frame.at = scan.at;
  return ENTRY_RECORD;
}

static inline StreamEntry read_tail(BitReader *in, const AbbrevLayout *abbrev, const FieldLayout *layout) {
  if (abbrev->tail == ENCODING_LITERAL)
    return ENTRY_RECORD;
  if (abbrev->tail == ENCODING_BLOB)
    return read_blob(in);
  const FieldLayout *const element = layout + abbrev->single_count;
  if (abbrev->single_count == in->frame.text_field && is_character(element))
    return read_text(in, element);
  return read_array(in, element, abbrev->single_count);
}

static NOINLINE StreamEntry read_field_by_field(BitReader *in, const AbbrevLayout *abbrev,
                                                const FieldLayout *layout) {
  if (abbrev->is_malformed)
    bits_fail(in, "a record uses an abbreviation that is malformed");
  Scan scan = scan_of(in);
  uint64_t *const fields = reserve_fields(in, abbrev->single_count);
  for (uint32_t i = 0; i < abbrev->single_count; i++)
    fields[i] = read_field(&scan, &layout[i]);
  finish_record(in, fields, abbrev->single_count, scan.at);
  return read_tail(in, abbrev, layout);
}

static ALWAYS_INLINE StreamEntry read_abbreviated_record(BitReader *in, uint64_t index) {
  const AbbrevTable *table = in->frame.common;
  if (index >= table->abbrevs.count) {
    index += in->frame.first_abbrev - (uint64_t)table->abbrevs.count;
    table = &in->own;
    if (UNLIKELY(index >= table->abbrevs.count))
      bits_fail(in, "a record uses an abbreviation that is not defined");
  }
  const AbbrevLayout *const abbrev = &table->abbrevs.items[index];
  const FieldLayout *const layout = table->fields.items + abbrev->first;
  const uint32_t count = abbrev->single_count;
  if (UNLIKELY(!abbrev->has_runs || count >= in->storage.capacity))
    return read_field_by_field(in, abbrev, layout);
  uint64_t *const fields = in->storage.items;
  Scan scan = scan_of(in);
  for (size_t i = 1; i < count; i += LONGEST_RUN) {
    if (UNLIKELY(!read_run(&scan, layout + i, fields + i) || scan.at > in->frame.span.end))
      return read_field_by_field(in, abbrev, layout);
  }
  fields[0] = layout->literal;
  finish_record(in, fields, count, scan.at);
  return read_tail(in, abbrev, layout);
}

StreamEntry bits_next(BitReader *in) {
  in->blob.size = 0;
  in->blob_is_char6 = false;
  in->pos = (Pos)(in->frame.at / 8);
  const uint64_t id = take_fixed(in, in->frame.span.width);
  if (id >= ABBREV_FIRST_DEFINED)
    return read_abbreviated_record(in, id - ABBREV_FIRST_DEFINED);
  if (LIKELY(id == ABBREV_NONE))
    return read_plain_record(in);
  if (id == ABBREV_DEFINE)
    return define_abbrevs_and_go_on(in);
  return id == ABBREV_ENTER_BLOCK ? pass_block(in) : end_block(in);
}
