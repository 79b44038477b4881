// Reading numbers, strings and block headers, each checked against the end of its block.
#include "bytecode/decoder.h"

enum { WORD_SIZE = 4, SHORT_ID_BITS = 5 };

static const struct {
  char name[20];
  uint8_t long_id;
} blocks[BLOCK_KIND_COUNT] = {
    [BLOCK_UNKNOWN] = {"next block", 0},
    [BLOCK_MODULE] = {"module block", 0x01},
    [BLOCK_FUNCTION] = {"function block", 0x11},
    [BLOCK_CONSTANTS] = {"constants block", 0x12},
    [BLOCK_SYMBOLS] = {"symbols block", 0x13},
    [BLOCK_GLOBALS] = {"globals block", 0x14},
    [BLOCK_TYPES] = {"types block", 0x15},
    [BLOCK_INSTRUCTIONS] = {"instructions block", 0x32},
    [BLOCK_COMPACTION] = {"compaction block", 0x33},
    [BLOCK_BASIC] = {"instructions block", 0x31},
    [BLOCK_COMPRESSED] = {"compressed wrapper", 0},
};

const char *block_name(BlockKind kind) { return blocks[kind].name; }

static void report_here(const BytecodeDecoder *d, Rule rule, const char *format, va_list arguments) {
  report_with(d->findings, rule, ALL_RELEASES, (Site){.pos = d->item, .global = d->function}, format,
              arguments);
  Finding *const finding = &ARRAY_LAST(&d->findings->list);
  finding->message =
      findings_format(d->findings, "%s, in the %s%s", finding->message, block_name(d->span.kind),
                      d->source->expanded ? " of the expanded data" : "");
}

void damaged(const BytecodeDecoder *d, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_here(d, RULE_BYTECODE, format, arguments);
  va_end(arguments);
  guard_fail();
}

void no_modern_form(const BytecodeDecoder *d, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_here(d, RULE_NO_MODERN_FORM, format, arguments);
  va_end(arguments);
  guard_fail();
}

const Finding *attempt(BytecodeDecoder *d, Job *job, void *context) {
  Findings *const outer = d->findings;
  Findings own = {.module = d->module, .arena = d->arena};
  d->findings = &own;
  const bool done = guard_try(job, context);
  d->findings = outer;
  return done ? NULL : &ARRAY_LAST(&own.list);
}

Str read_bytes(BytecodeDecoder *d, uint64_t size) {
  if (UNLIKELY(size > d->span.end - d->span.at))
    damaged(d, "a record runs past the end of its block");
  const Str bytes = {d->source->bytes.data + d->span.at, (size_t)size};
  d->span.at += (uint32_t)size;
  return bytes;
}

uint64_t read_wide_number(BytecodeDecoder *d) {
  uint64_t number = 0;
  for (uint32_t shift = 0; shift < 64; shift += 7) {
    const uint64_t byte = (uint8_t)read_bytes(d, 1).data[0];
    if (shift == 63 && byte > 1)
      break;
    number |= (byte & 0x7F) << shift;
    if (byte < 0x80)
      return number;
  }
  damaged(d, "a number has more than 64 bits");
}

uint32_t read_number(BytecodeDecoder *d) {
  const uint64_t number = read_wide_number(d);
  if (UNLIKELY(number > UINT32_MAX))
    damaged(d, "the number %U has more than 32 bits", number);
  return (uint32_t)number;
}

uint32_t read_count(BytecodeDecoder *d) {
  const uint32_t count = read_number(d);
  if (UNLIKELY(count > d->span.end - d->span.at))
    damaged(d, "a count of %u is more than the rest of the block can hold", count);
  return count;
}

Str read_string(BytecodeDecoder *d) { return read_bytes(d, read_number(d)); }

static void pad(const BytecodeDecoder *d, Span *span) {
  if (has(d, PADDED))
    span->at += min_u32((d->source->origin - span->at) % WORD_SIZE, span->end - span->at);
}

void skip_padding(BytecodeDecoder *d) { pad(d, &d->span); }

static BlockKind kind_with_long_id(uint32_t id) {
  for (uint32_t kind = 0; kind < BLOCK_KIND_COUNT; kind++) {
    if (blocks[kind].long_id == id)
      return (BlockKind)kind;
  }
  return BLOCK_UNKNOWN;
}

// If only the contents are missing, it sets the kind and start of `inner` even so.
bool take_block(const BytecodeDecoder *d, Span *outer, Span *inner) {
  const uint32_t header_size = has(d, SHORT_HEADERS) ? WORD_SIZE : 2 * WORD_SIZE;
  if (outer->end - outer->at < header_size)
    return false;
  const uint64_t header = load_le(d->source->bytes.data + outer->at, header_size);
  const uint32_t short_id = (uint32_t)(header & low_bits(SHORT_ID_BITS));
  const uint64_t size = header >> (has(d, SHORT_HEADERS) ? SHORT_ID_BITS : 32);
  if (has(d, SHORT_HEADERS))
    inner->kind = short_id <= BLOCK_COMPACTION ? (BlockKind)short_id : BLOCK_UNKNOWN;
  else
    inner->kind = kind_with_long_id((uint32_t)header);
  inner->at = outer->at + header_size;
  if (size > outer->end - inner->at)
    return false;
  outer->at = inner->end = inner->at + (uint32_t)size;
  pad(d, outer);
  return true;
}

Span read_block(BytecodeDecoder *d) {
  Span inner = {0};
  start_item(d);
  if (take_block(d, &d->span, &inner))
    return inner;
  const bool at_end_of_file = d->span.end == d->source->bytes.size;
  if (!inner.at)
    damaged(d, "the header of a block is cut short");
  if (d->span.kind == BLOCK_MODULE && at_end_of_file)
    damaged(d, "the %s runs past the end of the file", block_name(inner.kind));
  damaged(d, "the %s runs past the end of the block around it", block_name(inner.kind));
}
