// The outside of a file: its wrapper, its version word, the blocks of its module, and what they say about
// its dialect.
#include "bytecode/bzip2.h"
#include "bytecode/decoder.h"

enum {
  MAGIC_SIZE = 4,
  MODULE_ID = 1,
  OLDEST_VERSION = 14, // the number of primitive types, before the word was a set of flags
  REVISION_SHIFT = 4,
  PADDING_BYTE = 0xAB,
};

// A byte of bytecode can take 200 of memory.
enum { EXPANDED_BYTES = 4 << 20, EXPANDED_PER_BYTE = 16 };

static void expand(BytecodeDecoder *d, Source *source) {
  Buffer out = {.arena = d->arena};
  const uint64_t limit = allowance(module_share(d->module), EXPANDED_BYTES, EXPANDED_PER_BYTE);
  const Bzip2Result result =
      bzip2_expand(str_after(source->bytes, d->span.at), min_u64(limit, INPUT_LIMIT), &out);
  d->item = d->span.at + (Pos)result.offset;
  if (result.over_limit)
    guard_over_limit("compressed bytecode may expand to at most 4 MiB and 16 times its size, and under 2 "
                     "GiB; --no-limits lifts the first");
  if (result.fault)
    damaged(d, "%s", result.fault);
  source->bytes = buffer_str(&out);
  source->expanded = true;
  d->span = (Span){.end = (Pos)out.size};
}

static void unwrap(BytecodeDecoder *d, Source *source) {
  source->bytes = d->module->input;
  d->span = (Span){BLOCK_COMPRESSED, MAGIC_SIZE, (Pos)source->bytes.size};
  start_item(d);
  if (str_starts_with(source->bytes, STR("llvc"))) {
    const Str method = read_bytes(d, 1);
    if (str_is(method, "1"))
      damaged(d, "the file is compressed with zlib, which no release of LLVM wrote and irkit does not read");
    if (str_is(method, "2"))
      expand(d, source);
    else if (!str_is(method, "0"))
      damaged(d, "unknown method of compression `%S`", method);
  }
  d->span.kind = BLOCK_MODULE;
  source->origin = d->span.at;
}

// Where a number was used twice, this is the dialect of 2004.
static DialectId dialect_numbered(const BytecodeDecoder *d, uint32_t version) {
  static const uint8_t by_revision[] = {DIALECT_1_0,  DIALECT_REV1, DIALECT_REV2, DIALECT_REV3,
                                        DIALECT_REV4, DIALECT_REV5, DIALECT_REV6};
  const uint32_t revision = version >> REVISION_SHIFT;
  if (revision >= COUNT_OF(by_revision))
    damaged(d, "bytecode revision %u is later than that of LLVM 1.9, and was in no release", revision);
  return version == OLDEST_VERSION ? DIALECT_2003_REV0 : (DialectId)by_revision[revision];
}

typedef enum Year { YEAR_UNKNOWN, YEAR_2003, YEAR_2004 } Year;

static Year year_of_function(const BytecodeDecoder *d, Span function) {
  Span inner = {0};
  function.at = min_u32(function.at + 1, function.end); // the linkage
  while (take_block(d, &function, &inner)) {
    if (inner.kind == BLOCK_BASIC)
      return YEAR_2003;
    if (inner.kind == BLOCK_INSTRUCTIONS || inner.kind == BLOCK_COMPACTION)
      return YEAR_2004;
  }
  return YEAR_UNKNOWN;
}

// Only in 2003 did this block count its padding.
static Year year_of_globals(const BytecodeDecoder *d, Span globals) {
  if ((globals.end - globals.at) % 4)
    return YEAR_2004;
  return (uint8_t)d->source->bytes.data[globals.end - 1] == PADDING_BYTE ? YEAR_2003 : YEAR_UNKNOWN;
}

static Year year_of(const BytecodeDecoder *d, const SpanArray *blocks) {
  Year year = YEAR_UNKNOWN;
  for (uint32_t i = 0; !year && i < blocks->count; i++) {
    if (blocks->items[i].kind == BLOCK_FUNCTION)
      year = year_of_function(d, blocks->items[i]);
  }
  for (uint32_t i = 0; !year && i < blocks->count; i++) {
    if (blocks->items[i].kind == BLOCK_GLOBALS)
      year = year_of_globals(d, blocks->items[i]);
  }
  return year;
}

// With a type plane, the block is empty or names that plane after its count.
static bool has_type_plane(BytecodeDecoder *d, const SpanArray *blocks) {
  for (uint32_t i = 0; i < blocks->count; i++) {
    d->span = blocks->items[i];
    if (d->span.kind != BLOCK_TYPES || at_end(d))
      continue;
    start_item(d);
    read_number(d);
    return !at_end(d) && read_number(d) == KIND_TYPE;
  }
  return true;
}

static void settle_dialect(BytecodeDecoder *d, Source *source, DialectId id, const SpanArray *blocks,
                           Dialect *fallback) {
  *fallback = source->dialect;
  if (id != DIALECT_REV1 && id != DIALECT_REV2)
    return;
  const DialectId early = id == DIALECT_REV1 ? DIALECT_2003_REV1 : DIALECT_2003_REV2;
  const DialectId late = id == DIALECT_REV2 && has_type_plane(d, blocks) ? DIALECT_REV2_OLD_IDS : id;
  const Year year = late == DIALECT_REV2 ? YEAR_2004 : year_of(d, blocks);
  source->dialect = dialect_of(year == YEAR_2003 ? early : late);
  *fallback = dialect_of(year == YEAR_2004 ? late : early);
}

SpanArray read_frame(BytecodeDecoder *d, Source *source, Dialect *fallback) {
  unwrap(d, source);
  start_item(d);
  if (read_word(d) != MODULE_ID)
    damaged(d, "the file does not start with a module");
  const uint64_t size = read_word(d);
  const uint64_t end = d->span.at + size;
  d->span.end = (Pos)min_u64(end, d->span.end); // so that an error can name the block that is cut short
  start_item(d);
  source->version = read_number(d);
  const DialectId id = dialect_numbered(d, source->version);
  source->dialect = dialect_of(id);
  skip_padding(d);

  SpanArray blocks = {0};
  while (!at_end(d)) {
    const Span block = read_block(d);
    ARRAY_PUSH(d->arena, &blocks, block);
  }
  start_item(d);
  if (d->span.end < end)
    damaged(d, "the file ends %U bytes before its module does", end - d->span.end);
  settle_dialect(d, source, id, &blocks, fallback);
  return blocks;
}
