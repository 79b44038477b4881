// Every load takes eight bytes, which the input's padding allows up to and just past the end of any block.
#include "bitcode/bit_reader.h"

// Literals take no bits, so without a bound a tiny file could stand for any number of fields.
enum { LITERAL_LIMIT = 32, WORD_BITS = 32, ARRAY_STEP = 8 };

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

// At least 57 bits.
static inline uint64_t peek(const BitReader *in, uint64_t at) {
  return load_le(in->input + (at >> 3), sizeof(uint64_t)) >> (at & 7);
}

// The functions that read keep the position in a local of their caller, and so in a register.
static inline void advance(const BitReader *in, uint64_t *at, uint64_t bits) {
  *at += bits;
  if (UNLIKELY(*at > in->frame.span.end))
    fail_overrun(in);
}

static inline uint64_t read_fixed(const BitReader *in, uint64_t *at, uint32_t width) {
  const uint64_t value = peek(in, *at) & ((1ULL << width) - 1);
  advance(in, at, width);
  return value;
}

static inline uint64_t read_vbr(const BitReader *in, uint64_t *at, uint32_t width) {
  const uint64_t more = 1ULL << (width - 1);
  uint64_t chunk = read_fixed(in, at, width);
  uint64_t value = chunk & (more - 1);
  for (uint32_t shift = width - 1; chunk & more; shift += width - 1) {
    if (UNLIKELY(shift >= 64))
      bits_fail(in, "a number has more than 64 bits");
    chunk = read_fixed(in, at, width);
    value |= (chunk & (more - 1)) << shift;
  }
  return value;
}

// Most of a file is these. Up to four chunks take no branch, since their number is hard to predict.
static inline uint64_t read_vbr6(const BitReader *in, uint64_t *at) {
  enum { CONTINUATION_BITS = 0x820820 };
  const uint32_t word = (uint32_t)peek(in, *at);
  const uint32_t last_chunks = ~word & CONTINUATION_BITS;
  if (UNLIKELY(!last_chunks))
    return read_vbr(in, at, WIDTH_FIELD);
  const uint32_t chunks = word & (last_chunks ^ (last_chunks - 1));
  const uint32_t pairs = (chunks & 0x1F01F) | (chunks >> 1 & 0x3E03E0);
  advance(in, at, lowest_bit(last_chunks) + 1);
  return (pairs & 0x3FF) | (pairs >> 2 & 0xFFC00);
}

static inline uint64_t read_field(const BitReader *in, uint64_t *at, const FieldLayout *field) {
  if (field->encoding == ENCODING_VBR)
    return field->width == WIDTH_FIELD ? read_vbr6(in, at) : read_vbr(in, at, field->width);
  if (field->encoding == ENCODING_LITERAL)
    return field->constant;
  const uint64_t value = peek(in, *at) & field->constant;
  advance(in, at, field->width);
  return field->encoding == ENCODING_CHAR6 ? (uint64_t)CHAR6_ALPHABET[value] : value;
}

static void align_to_word(const BitReader *in, uint64_t *at) {
  advance(in, at, (in->info->origin - *at) % WORD_BITS);
}

bool bits_blob_number(const BitReader *in, uint64_t *at, uint64_t end, uint64_t *number) {
  if (*at >= end)
    return false;
  *number = read_vbr6(in, at);
  return *at <= end;
}

// Reads how many items follow, each of at least `width` bits.
static inline uint64_t read_count(const BitReader *in, uint64_t *at, uint32_t width) {
  const uint64_t count = read_vbr6(in, at);
  if (UNLIKELY(count > INT32_MAX || count * width > in->frame.span.end - *at))
    fail_overrun(in);
  return count;
}

static inline uint64_t *reserve_fields(BitReader *in, uint64_t count) {
  ARRAY_RESERVE(in->arena, &in->storage, count);
  return in->storage.items;
}

static inline void finish_record(BitReader *in, uint64_t count, uint64_t at) {
  in->code = (uint32_t)min_u64(in->storage.items[0], UINT32_MAX);
  in->next = in->storage.items + 1;
  in->end = in->storage.items + count;
  in->frame.at = at;
}

static inline void read_plain_record(BitReader *in, uint64_t at) {
  const uint64_t code = read_vbr6(in, &at);
  const uint64_t count = 1 + read_count(in, &at, WIDTH_FIELD);
  uint64_t *restrict const fields = reserve_fields(in, count);
  fields[0] = code;
  for (uint64_t i = 1; i < count; i++)
    fields[i] = read_vbr6(in, &at);
  finish_record(in, count, at);
}

static inline void read_array(const BitReader *in, uint64_t *at, FieldLayout element,
                              uint64_t *restrict fields, uint64_t count) {
  if (element.encoding == ENCODING_VBR) {
    for (uint64_t i = 0; i < count; i++)
      fields[i] = read_field(in, at, &element);
    return;
  }
  if (element.encoding != ENCODING_CHAR6) {
    for (uint64_t i = 0; i < count; i++, *at += element.width)
      fields[i] = peek(in, *at) & element.constant;
    return;
  }
  // Eight from each load. The fields have room for those past the end.
  for (uint64_t i = 0; i < count; i += ARRAY_STEP) {
    const uint64_t bits = peek(in, *at + i * WIDTH_CHAR6);
#pragma GCC unroll 8
    for (uint32_t j = 0; j < ARRAY_STEP; j++)
      fields[i + j] = (uint64_t)CHAR6_ALPHABET[bits >> j * WIDTH_CHAR6 & low_bits(WIDTH_CHAR6)];
  }
  *at += count * WIDTH_CHAR6;
}

// Returns the position after it.
static uint64_t read_blob(BitReader *in, uint64_t at) {
  const uint64_t size = read_count(in, &at, 8);
  align_to_word(in, &at);
  in->blob = (Str){in->input + at / 8, size};
  advance(in, &at, size * 8);
  align_to_word(in, &at);
  return at;
}

static inline void read_abbreviated_record(BitReader *in, uint64_t at, uint64_t index) {
  const AbbrevTable *table = in->frame.common;
  if (index >= table->shapes.count) {
    index += in->frame.first_shape - (uint64_t)table->shapes.count;
    table = &in->own;
    if (UNLIKELY(index >= table->shapes.count))
      bits_fail(in, "a record uses an abbreviation that is not defined");
  }
  const AbbrevShape shape = table->shapes.items[index];
  const FieldLayout *const layout = table->fields.items + shape.first;
  uint64_t count = shape.single_count;
  uint64_t *const fields = reserve_fields(in, count);
  for (uint64_t i = 0; i < count; i++)
    fields[i] = read_field(in, &at, &layout[i]);
  if (shape.tail == ENCODING_ARRAY) {
    const uint64_t length = read_count(in, &at, layout[count].width);
    read_array(in, &at, layout[count], reserve_fields(in, count + length + ARRAY_STEP) + count, length);
    count += length;
  } else if (shape.tail == ENCODING_BLOB) {
    at = read_blob(in, at);
  }
  finish_record(in, count, at);
}

static FieldLayout read_abbrev_field(BitReader *in) {
  uint64_t *const at = &in->frame.at;
  if (read_fixed(in, at, 1))
    return (FieldLayout){.constant = read_vbr(in, at, WIDTH_ABBREV_LITERAL)};
  const Encoding encoding = (Encoding)read_fixed(in, at, WIDTH_ENCODING);
  if (encoding == ENCODING_ARRAY || encoding == ENCODING_BLOB)
    return (FieldLayout){.encoding = encoding};
  if (encoding != ENCODING_FIXED && encoding != ENCODING_VBR && encoding != ENCODING_CHAR6)
    bits_fail_unknown(in, "field encoding", encoding);
  const uint64_t width = encoding == ENCODING_CHAR6 ? WIDTH_CHAR6 : read_vbr(in, at, WIDTH_ENCODING_DATA);
  if (width > WIDTH_LIMIT || (width == 1 && encoding == ENCODING_VBR))
    bits_fail(in, "an abbreviation has a field that is %U bits wide", width);
  return (FieldLayout){low_bits((uint32_t)width), (uint32_t)width, width ? encoding : ENCODING_LITERAL};
}

static void define_abbrev(BitReader *in, AbbrevTable *table, Arena *arena) {
  const uint64_t count = read_vbr(in, &in->frame.at, WIDTH_ABBREV_COUNT);
  AbbrevShape shape = {.first = table->fields.count};
  uint32_t literals = 0;
  for (uint64_t i = 0; i < count; i++) {
    const FieldLayout field = read_abbrev_field(in);
    const bool is_tail = field.encoding == ENCODING_ARRAY || field.encoding == ENCODING_BLOB;
    if (shape.tail ? !field.width : is_tail && count - i != (field.encoding == ENCODING_ARRAY ? 2 : 1))
      bits_fail(in, "an abbreviation has a malformed array or blob");
    if (is_tail) {
      shape.tail = field.encoding;
      continue;
    }
    ARRAY_PUSH(arena, &table->fields, field);
    shape.single_count += !shape.tail;
    literals += !field.width;
  }
  if (!shape.single_count)
    bits_fail(in, "an abbreviation has no field for the record's code");
  if (literals > LITERAL_LIMIT)
    guard_over_limit("an abbreviation in bitcode may have at most 32 literal fields");
  ARRAY_PUSH(arena, &table->shapes, shape);
}

static void pass_block(BitReader *in) {
  uint64_t *const at = &in->frame.at;
  const uint32_t id = (uint32_t)min_u64(read_vbr(in, at, WIDTH_BLOCK_ID), INT32_MAX);
  const uint64_t width = read_vbr(in, at, WIDTH_ABBREV_WIDTH);
  align_to_word(in, at);
  const uint64_t size = read_fixed(in, at, WIDTH_BLOCK_SIZE) * WORD_BITS;
  if (width < WIDTH_TOP_LEVEL_ABBREV || width > WIDTH_LIMIT)
    bits_fail(in, "the %s block has abbreviation ids that are %U bits wide", block_name(id), width);
  if (size > bits_left(in))
    bits_fail(in, "the %s block is cut short: it should have %U bytes, but %U are left", block_name(id),
              size / 8, bits_left(in) / 8);
  in->inner = (BlockSpan){*at, *at + size, id, (uint32_t)width};
  *at += size;
}

static void end_block(BitReader *in) {
  align_to_word(in, &in->frame.at);
  if (bits_left(in))
    bits_fail(in, "the end comes %U bytes too early", bits_left(in) / 8);
}

StreamEntry bits_next(BitReader *in) {
  for (;;) {
    uint64_t at = in->frame.at;
    in->pos = (Pos)(at / 8);
    const uint64_t id = read_fixed(in, &at, in->frame.span.width);
    in->blob.size = 0;
    if (id >= ABBREV_FIRST_DEFINED) {
      read_abbreviated_record(in, at, id - ABBREV_FIRST_DEFINED);
      return ENTRY_RECORD;
    }
    if (LIKELY(id == ABBREV_NONE)) {
      read_plain_record(in, at);
      return ENTRY_RECORD;
    }
    in->frame.at = at;
    if (id == ABBREV_ENTER_BLOCK) {
      pass_block(in);
      return ENTRY_BLOCK;
    }
    if (id == ABBREV_END_BLOCK) {
      end_block(in);
      return ENTRY_END;
    }
    define_abbrev(in, &in->own, in->arena);
  }
}

bool bits_next_record(BitReader *in) {
  StreamEntry entry = bits_next(in);
  while (UNLIKELY(entry == ENTRY_BLOCK))
    entry = bits_next(in);
  return entry == ENTRY_RECORD;
}

BlockFrame bits_enter(BitReader *in, BlockSpan block) {
  static const AbbrevTable none = {0};
  const BlockFrame outer = in->frame;
  const AbbrevTable *const common = block.id < BLOCK_ID_COUNT ? &in->info->abbrevs[block.id] : &none;
  in->frame = (BlockFrame){block, common, in->own.shapes.count, in->own.fields.count, block.start};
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

// An abbreviation here is for the kind of block that the last record names.
void bits_read_block_info(BitReader *in, BlockSpan block, StreamInfo *info, Arena *arena) {
  const BlockFrame outer = bits_enter(in, block);
  AbbrevTable unused = {0};
  AbbrevTable *table = NULL;
  for (;;) {
    uint64_t at = in->frame.at;
    if (read_fixed(in, &at, block.width) == ABBREV_DEFINE) {
      in->frame.at = at;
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
