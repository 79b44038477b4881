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

// Two from each load. There must be room for one field too many.
static ALWAYS_INLINE void read_vbr6_fields(Scan *scan, uint64_t *field, uint64_t count) {
  for (const uint64_t *const end = field + count; field < end;) {
    const uint64_t bits = peek(scan);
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
  if (field->encoding == ENCODING_VBR && field->width == WIDTH_FIELD)
    return read_vbr6(scan);
  if (field->encoding == ENCODING_LITERAL)
    return field->constant;
  const uint64_t value = peek(scan) & field->constant;
  advance(scan, field->width);
  if (LIKELY(field->encoding == ENCODING_FIXED))
    return value;
  if (field->encoding == ENCODING_CHAR6)
    return (uint64_t)CHAR6_ALPHABET[value];
  return value > field->constant >> 1 ? continue_vbr(scan, field->width, value) : value;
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

// Eight from each load where they fit, and so up to seven too many.
static inline void read_characters(Scan *scan, FieldLayout element, char *text, uint64_t count) {
  const uint64_t end = scan->at + count * element.width;
  for (uint64_t i = 0; element.encoding != ENCODING_CHAR6 && i < count; i++, scan->at += element.width)
    text[i] = (char)(peek(scan) & element.constant);
  for (; scan->at < end; scan->at += ARRAY_STEP * WIDTH_CHAR6) {
    const uint64_t bits = peek(scan);
#pragma GCC unroll 8
    for (uint32_t i = 0; i < ARRAY_STEP; i++)
      *text++ = CHAR6_ALPHABET[bits >> i * WIDTH_CHAR6 & low_bits(WIDTH_CHAR6)];
  }
}

static NOINLINE StreamEntry read_text(BitReader *in, const FieldLayout *element) {
  Scan scan = scan_of(in);
  const uint64_t count = read_count(&scan, element->width);
  ARRAY_RESERVE(in->arena, &in->text, count + ARRAY_STEP);
  in->blob = (Str){in->text.items, count};
  in->blob_is_char6 = element->encoding == ENCODING_CHAR6;
  in->frame.at = scan.at + count * element->width;
  read_characters(&scan, *element, in->text.items, count);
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

static NOINLINE StreamEntry read_abbreviated_record(BitReader *in, uint64_t index) {
  const AbbrevTable *table = in->frame.common;
  if (index >= table->shapes.count) {
    index += in->frame.first_shape - (uint64_t)table->shapes.count;
    table = &in->own;
    if (UNLIKELY(index >= table->shapes.count))
      bits_fail(in, "a record uses an abbreviation that is not defined");
  }
  const AbbrevShape *const shape = &table->shapes.items[index];
  const FieldLayout *layout = table->fields.items + shape->first;
  uint64_t *const fields = reserve_fields(in, shape->single_count);
  Scan scan = scan_of(in);
  uint64_t *field = fields;
  if (LIKELY(layout->encoding == ENCODING_LITERAL))
    *field++ = layout++->constant;
  for (const uint64_t *const end = fields + shape->single_count; field < end; field++)
    *field = read_field(&scan, layout++);
  finish_record(in, fields, shape->single_count, scan.at);
  if (shape->tail == ENCODING_ARRAY && shape->single_count == in->frame.text_field && is_character(layout))
    return read_text(in, layout);
  if (shape->tail == ENCODING_ARRAY)
    return read_array(in, layout, shape->single_count);
  return shape->tail == ENCODING_BLOB ? read_blob(in) : ENTRY_RECORD;
}

// For the parts that are not records, where speed matters less.

static inline uint64_t take_fixed(BitReader *in, uint32_t width) {
  Scan scan = scan_of(in);
  const uint64_t value = read_fixed(&scan, width);
  in->frame.at = scan.at;
  return value;
}

static uint64_t take_vbr(BitReader *in, uint32_t width) {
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

static FieldLayout read_abbrev_field(BitReader *in) {
  if (take_fixed(in, 1))
    return (FieldLayout){.constant = take_vbr(in, WIDTH_ABBREV_LITERAL)};
  const Encoding encoding = (Encoding)take_fixed(in, WIDTH_ENCODING);
  if (encoding == ENCODING_ARRAY || encoding == ENCODING_BLOB)
    return (FieldLayout){.encoding = encoding};
  if (encoding != ENCODING_FIXED && encoding != ENCODING_VBR && encoding != ENCODING_CHAR6)
    bits_fail_unknown(in, "field encoding", encoding);
  const uint64_t width = encoding == ENCODING_CHAR6 ? WIDTH_CHAR6 : take_vbr(in, WIDTH_ENCODING_DATA);
  if (width > WIDTH_LIMIT || (width == 1 && encoding == ENCODING_VBR))
    bits_fail(in, "an abbreviation has a field that is %U bits wide", width);
  return (FieldLayout){low_bits((uint32_t)width), (uint32_t)width, width ? encoding : ENCODING_LITERAL};
}

static NOINLINE void define_abbrev(BitReader *in, AbbrevTable *table, Arena *arena) {
  const uint64_t count = take_vbr(in, WIDTH_ABBREV_COUNT);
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

StreamEntry bits_next(BitReader *in) {
  in->blob.size = 0;
  in->blob_is_char6 = false;
  for (;;) {
    in->pos = (Pos)(in->frame.at / 8);
    const uint64_t id = take_fixed(in, in->frame.span.width);
    if (id >= ABBREV_FIRST_DEFINED)
      return read_abbreviated_record(in, id - ABBREV_FIRST_DEFINED);
    if (LIKELY(id == ABBREV_NONE))
      return read_plain_record(in);
    if (id != ABBREV_DEFINE)
      return id == ABBREV_ENTER_BLOCK ? pass_block(in) : end_block(in);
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

// An abbreviation here is for the kind of block that the last record names.
void bits_read_block_info(BitReader *in, BlockSpan block, StreamInfo *info, Arena *arena) {
  const BlockFrame outer = bits_enter(in, block);
  AbbrevTable unused = {0};
  AbbrevTable *table = NULL;
  for (;;) {
    Scan scan = scan_of(in);
    if (read_fixed(&scan, block.width) == ABBREV_DEFINE) {
      in->frame.at = scan.at;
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
