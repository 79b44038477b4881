// Every load takes eight bytes, which the input's padding allows up to and just past the end of any block.
#include "bitcode/bit_reader.h"

// Literals take no bits, so without a bound a tiny file could stand for any number of fields.
enum { LITERAL_LIMIT = 32, WORD_BITS = 32, ARRAY_STEP = 8 };

// What a field in a run may take, so that each load serves two.
enum { RUN_FIELD_BITS = 28 };

static const char *block_name(uint32_t id) {
  static const char names[BLOCK_ID_COUNT][20] = {
      [BLOCK_INFO] = "block-info",
      [BLOCK_MODULE] = "module",
      [BLOCK_ATTR_LISTS] = "attribute-list",
      [BLOCK_ATTR_GROUPS] = "attribute-group",
      [BLOCK_CONSTANTS] = "constants",
      [BLOCK_FUNCTION] = "function",
      [BLOCK_IDENTIFICATION] = "identification",
      [BLOCK_VALUE_NAMES] = "value-name",
      [BLOCK_METADATA] = "metadata",
      [BLOCK_ATTACHMENTS] = "attachment",
      [BLOCK_TYPES] = "type",
      [BLOCK_USE_LISTS] = "use-list",
      [BLOCK_MODULE_PATHS] = "module-path",
      [BLOCK_SUMMARY] = "summary",
      [BLOCK_BUNDLE_TAGS] = "bundle-tag",
      [BLOCK_ATTACHMENT_KINDS] = "attachment-kind",
      [BLOCK_STRING_TABLE] = "string-table",
      [BLOCK_FULL_LTO_SUMMARY] = "full-LTO summary",
      [BLOCK_SYMBOL_TABLE] = "symbol-table",
      [BLOCK_SYNC_SCOPES] = "sync-scope",
  };
  return id < BLOCK_ID_COUNT && names[id][0] ? names[id] : "unknown";
}

void bits_fail(const BitReader *in, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_with(in->findings, RULE_BITCODE, ALL_RELEASES, site_at(in->pos), format, arguments);
  va_end(arguments);
  const char **const message = &ARRAY_LAST(&in->findings->list).message;
  if (in->frame.span.id != NO_BLOCK)
    *message = findings_format(in->findings, "%s, in the %s block", *message, block_name(in->frame.span.id));
  if (in->info->newer_producer.size)
    *message = findings_format(in->findings, "the producer is %S, but irkit knows LLVM only up to %u: %s",
                               in->info->newer_producer, (uint32_t)RELEASE_NEWEST, *message);
  guard_fail();
}

void bits_fail_unknown(const BitReader *in, const char *what, uint64_t number) {
  bits_fail(in, "unknown %s %U", what, number);
}

static COLD _Noreturn void fail_overrun(const BitReader *in) {
  bits_fail(in, "a record runs past the end of its block");
}

// A place in the open block. Those who read keep it in a local, and so in registers.
typedef struct Scan {
  const BitReader *in;
  const char *input;
  uint64_t at;
  uint64_t end;
} Scan;

static inline Scan scan_of(const BitReader *in) {
  return (Scan){in, in->input, in->frame.at, in->frame.span.end};
}

// At least 57 bits.
static inline uint64_t peek(const Scan *scan) {
  return load_le(scan->input + (scan->at >> 3), sizeof(uint64_t)) >> (scan->at & 7);
}

static inline void advance(Scan *scan, uint64_t bits) {
  scan->at += bits;
  if (UNLIKELY(scan->at > scan->end))
    fail_overrun(scan->in);
}

static inline uint64_t read_fixed(Scan *scan, uint32_t width) {
  const uint64_t value = peek(scan) & ((1ULL << width) - 1);
  advance(scan, width);
  return value;
}

static ALWAYS_INLINE uint64_t continue_vbr(Scan *scan, uint32_t width, uint64_t chunk) {
  const uint64_t more = 1ULL << (width - 1);
  uint64_t value = chunk & (more - 1);
  for (uint32_t shift = width - 1; chunk & more; shift += width - 1) {
    if (UNLIKELY(shift >= 64))
      bits_fail(scan->in, "a number has more than 64 bits");
    chunk = read_fixed(scan, width);
    value |= (chunk & (more - 1)) << shift;
  }
  return value;
}

static ALWAYS_INLINE uint64_t read_vbr(Scan *scan, uint32_t width) {
  return continue_vbr(scan, width, read_fixed(scan, width));
}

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
      value -= (value & field->odd_chunks) >> 1;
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

static void align_to_word(Scan *scan) { advance(scan, (scan->in->info->origin - scan->at) % WORD_BITS); }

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
  return place +
         (((place < 26) & ('a' - 'A' + 26)) + ((place < 52) & ('A' - 26 - '0' + 52)) +
          ((place == 62) & ('.' - 62 - '0' + 52)) + ((place == 63) & ('_' - 63 - '0' + 52)) + ('0' - 52));
}

// It may write fifteen too many.
static inline void read_char6_array(Scan *scan, char *text, uint64_t count) {
  for (const char *const end = text + count; text < end; text += sizeof(Characters)) {
    const uint64_t first = peek(scan);
    scan->at += ARRAY_STEP * WIDTH_CHAR6;
    const Characters characters = spell_char6((Lanes){first, peek(scan)});
    scan->at += ARRAY_STEP * WIDTH_CHAR6;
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

static inline StreamEntry read_tail(BitReader *in, const AbbrevShape *shape, const FieldLayout *layout) {
  if (shape->tail == ENCODING_LITERAL)
    return ENTRY_RECORD;
  if (shape->tail == ENCODING_BLOB)
    return read_blob(in);
  const FieldLayout *const element = layout + shape->single_count;
  if (shape->single_count == in->frame.text_field && is_character(element))
    return read_text(in, element);
  return read_array(in, element, shape->single_count);
}

static NOINLINE StreamEntry read_field_by_field(BitReader *in, const AbbrevShape *shape,
                                                const FieldLayout *layout) {
  Scan scan = scan_of(in);
  uint64_t *const fields = reserve_fields(in, shape->single_count);
  for (uint32_t i = 0; i < shape->single_count; i++)
    fields[i] = read_field(&scan, &layout[i]);
  finish_record(in, fields, shape->single_count, scan.at);
  return read_tail(in, shape, layout);
}

static ALWAYS_INLINE StreamEntry read_abbreviated_record(BitReader *in, uint64_t index) {
  const AbbrevTable *table = in->frame.common;
  if (index >= table->shapes.count) {
    index += in->frame.first_shape - (uint64_t)table->shapes.count;
    table = &in->own;
    if (UNLIKELY(index >= table->shapes.count))
      bits_fail(in, "a record uses an abbreviation that is not defined");
  }
  const AbbrevShape *const shape = &table->shapes.items[index];
  const FieldLayout *const layout = table->fields.items + shape->first;
  const uint32_t count = shape->single_count;
  if (UNLIKELY(!shape->has_runs || count >= in->storage.capacity))
    return read_field_by_field(in, shape, layout);
  uint64_t *const fields = in->storage.items;
  Scan scan = scan_of(in);
  for (size_t i = 1; i < count; i += LONGEST_RUN) {
    if (UNLIKELY(!read_run(&scan, layout + i, fields + i) || scan.at > in->frame.span.end))
      return read_field_by_field(in, shape, layout);
  }
  fields[0] = layout->literal;
  finish_record(in, fields, count, scan.at);
  return read_tail(in, shape, layout);
}

// For the parts that are not records, where speed matters less.

static inline uint64_t take_fixed(BitReader *in, uint32_t width) {
  Scan scan = scan_of(in);
  const uint64_t value = read_fixed(&scan, width);
  in->frame.at = scan.at;
  return value;
}

static inline uint64_t take_vbr(BitReader *in, uint32_t width) {
  Scan scan = scan_of(in);
  const uint64_t value = read_vbr(&scan, width);
  in->frame.at = scan.at;
  return value;
}

static void take_padding(BitReader *in) {
  Scan scan = scan_of(in);
  align_to_word(&scan);
  in->frame.at = scan.at;
}

static void lay_out_chunks(FieldLayout *field) {
  const uint32_t width = field->width;
  if (width > RUN_FIELD_BITS)
    return;
  const uint64_t two_chunks = 1 | 1ULL << width;
  const uint64_t reach = low_bits(min_u32(4, RUN_FIELD_BITS / width) * width);
  const uint64_t first_bits = (two_chunks | two_chunks << 2 * width) & reach;
  field->marks = (uint32_t)(first_bits << (width - 1));
  field->value_bits = (uint32_t)reach & ~field->marks;
  field->second_half = (uint32_t)~low_bits(2 * width);
  field->odd_chunks = (uint32_t)((low_bits(width) | low_bits(width) << 2 * width) << width);
}

static void read_abbrev_field(BitReader *in, FieldLayout *field) {
  *field = (FieldLayout){.encoding = ENCODING_LITERAL};
  if (take_fixed(in, 1)) {
    field->literal = take_vbr(in, WIDTH_ABBREV_LITERAL);
    return;
  }
  const Encoding encoding = field->encoding = (Encoding)take_fixed(in, WIDTH_ENCODING);
  if (encoding == ENCODING_ARRAY || encoding == ENCODING_BLOB)
    return;
  if (encoding != ENCODING_FIXED && encoding != ENCODING_VBR && encoding != ENCODING_CHAR6)
    bits_fail_unknown(in, "field encoding", encoding);
  const uint64_t width = encoding == ENCODING_CHAR6 ? WIDTH_CHAR6 : take_vbr(in, WIDTH_ENCODING_DATA);
  if (width > WIDTH_LIMIT || (width == 1 && encoding == ENCODING_VBR))
    bits_fail(in, "an abbreviation has a field that is %U bits wide", width);
  field->width = (uint8_t)width;
  field->value_bits = (uint32_t)low_bits(field->width);
  if (!width)
    field->encoding = ENCODING_LITERAL;
  else if (encoding == ENCODING_VBR)
    lay_out_chunks(field);
}

// Returns whether the fields suit runs.
static bool plan_runs(FieldLayout *fields, uint32_t count) {
  bool suitable = true;
  for (uint32_t first = 0; first < count; first += LONGEST_RUN) {
    uint32_t pattern = 1;
    for (uint32_t i = min_u32(first + LONGEST_RUN, count); i-- > first;) {
      pattern = pattern << 1 | (fields[i].encoding == ENCODING_VBR);
      suitable &= fields[i].encoding != ENCODING_CHAR6 && fields[i].width <= RUN_FIELD_BITS;
    }
    fields[first].run = (uint8_t)pattern;
  }
  return suitable;
}

static NOINLINE void define_abbrev(BitReader *in, AbbrevTable *table, Arena *arena) {
  const uint64_t count = take_vbr(in, WIDTH_ABBREV_COUNT);
  AbbrevShape shape = {.first = table->fields.count};
  uint32_t literals = 0;
  for (uint64_t i = 0; i < count; i++) {
    ARRAY_RESERVE(arena, &table->fields, 1U);
    FieldLayout *const field = &table->fields.items[table->fields.count];
    read_abbrev_field(in, field);
    const bool is_tail = field->encoding == ENCODING_ARRAY || field->encoding == ENCODING_BLOB;
    if (shape.tail ? !field->width : is_tail && count - i != (field->encoding == ENCODING_ARRAY ? 2 : 1))
      bits_fail(in, "an abbreviation has a malformed array or blob");
    if (is_tail) {
      shape.tail = field->encoding;
      continue;
    }
    table->fields.count++;
    shape.single_count += !shape.tail;
    literals += !field->width;
  }
  if (!shape.single_count)
    bits_fail(in, "an abbreviation has no field for the record's code");
  if (literals > LITERAL_LIMIT)
    guard_over_limit("an abbreviation in bitcode may have at most 32 literal fields");
  FieldLayout *const code = table->fields.items + shape.first;
  shape.has_runs = code->encoding == ENCODING_LITERAL && plan_runs(code + 1, shape.single_count - 1);
  ARRAY_PUSH(arena, &table->shapes, shape);
}

static NOINLINE StreamEntry pass_block(BitReader *in) {
  const uint32_t id = (uint32_t)min_u64(take_vbr(in, WIDTH_BLOCK_ID), INT32_MAX);
  const uint64_t width = take_vbr(in, WIDTH_ABBREV_WIDTH);
  take_padding(in);
  const uint64_t size = take_fixed(in, WIDTH_BLOCK_SIZE) * WORD_BITS;
  if (width < WIDTH_TOP_LEVEL_ABBREV || width > WIDTH_LIMIT)
    bits_fail(in, "the %s block has abbreviation ids that are %U bits wide", block_name(id), width);
  if (size > bits_left(in))
    bits_fail(in, "the %s block is cut short: it should have %U bytes, but %U are left", block_name(id),
              size / 8, bits_left(in) / 8);
  in->inner = (BlockSpan){in->frame.at, in->frame.at + size, id, (uint32_t)width};
  in->frame.at += size;
  return ENTRY_BLOCK;
}

static NOINLINE StreamEntry end_block(BitReader *in) {
  take_padding(in);
  if (bits_left(in))
    bits_fail(in, "the end comes %U bytes too early", bits_left(in) / 8);
  return ENTRY_END;
}

// Passes the next entry's id, if that entry defines an abbreviation.
static bool take_if_definition(BitReader *in) {
  Scan scan = scan_of(in);
  const bool defines = read_fixed(&scan, in->frame.span.width) == ABBREV_DEFINE;
  if (defines)
    in->frame.at = scan.at;
  return defines;
}

static NOINLINE StreamEntry define_abbrevs_and_go_on(BitReader *in) {
  for (;;) {
    define_abbrev(in, &in->own, in->arena);
    in->pos = (Pos)(in->frame.at / 8);
    if (!take_if_definition(in))
      return bits_next(in);
  }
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

BlockFrame bits_enter(BitReader *in, BlockSpan block) {
  static const AbbrevTable none = {0};
  const BlockFrame outer = in->frame;
  const AbbrevTable *const common = block.id < BLOCK_ID_COUNT ? &in->info->abbrevs[block.id] : &none;
  in->frame = (BlockFrame){block, common, in->own.shapes.count, in->own.fields.count, 0, block.start};
  return outer;
}

void bits_leave(BitReader *in, const BlockFrame *outer) {
  in->own.shapes.count = in->frame.first_shape;
  in->own.fields.count = in->frame.first_field;
  in->frame = *outer;
}

void bits_begin(BitReader *in, const StreamInfo *info, Findings *findings, Arena *arena, Pos start, Pos end) {
  in->input = findings->module->input.data;
  in->info = info;
  in->findings = findings;
  in->arena = arena;
  in->own.shapes.count = in->own.fields.count = 0;
  in->pos = start;
  bits_enter(in, (BlockSpan){start * 8ULL, end * 8ULL, NO_BLOCK, WIDTH_TOP_LEVEL_ABBREV});
}

void bits_join(BitReader *in, const BitReader *other) {
  in->frame = other->frame;
  in->own.shapes.count = in->own.fields.count = 0;
  ARRAY_APPEND(in->arena, &in->own.shapes, other->own.shapes.items, other->own.shapes.count);
  ARRAY_APPEND(in->arena, &in->own.fields, other->own.fields.items, other->own.fields.count);
}

bool bits_seek(BitReader *in, uint64_t at) {
  const bool is_inside = at >= in->frame.span.start && at <= in->frame.span.end;
  if (is_inside)
    in->frame.at = at;
  return is_inside;
}

// An abbreviation here is for the kind of block that the last record names.
void bits_read_block_info(BitReader *in, BlockSpan block, StreamInfo *info, Arena *arena) {
  const BlockFrame outer = bits_enter(in, block);
  AbbrevTable unused = {0};
  AbbrevTable *table = NULL;
  for (;;) {
    if (take_if_definition(in)) {
      if (!table)
        bits_fail(in, "an abbreviation belongs to no kind of block");
      define_abbrev(in, table, arena);
      continue;
    }
    const StreamEntry entry = bits_next(in);
    if (entry == ENTRY_END)
      break;
    if (entry == ENTRY_RECORD && in->code == INFO_CODE_SET_BLOCK && in->next < in->end)
      table = *in->next < BLOCK_ID_COUNT ? &info->abbrevs[*in->next] : &unused;
  }
  bits_leave(in, &outer);
}
