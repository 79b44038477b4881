// Entering and leaving the blocks of a bitstream, and saying in which one a fault lies.
#include "bitcode/stream/bit_scan.h"

static const char *block_name(uint32_t id) {
  static const char names[BLOCK_ID_COUNT][20] = {
#define BLOCK(id, number, name, words) [id] = {words},
#include "bitcode/codes.def"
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

void fail_overrun(const BitReader *in) { bits_fail(in, "a record runs past the end of its block"); }

static void take_padding(BitReader *in) {
  Scan scan = scan_of(in);
  align_to_word(&scan);
  in->frame.at = scan.at;
}

StreamEntry pass_block(BitReader *in) {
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

// The padding of the input has room for a header.
uint64_t pass_any_block(BitReader *in) {
  const uint64_t end = in->frame.span.end;
  in->frame.span.end = INT64_MAX;
  pass_block(in);
  in->frame.span.end = end;
  if (in->inner.start > end)
    bits_fail(in, "the header of the %s block is cut short", block_name(in->inner.id));
  const uint64_t missing = in->inner.end - min_u64(in->inner.end, end);
  in->frame.at = in->inner.end -= missing;
  return missing;
}

StreamEntry end_block(BitReader *in) {
  take_padding(in);
  if (bits_left(in))
    bits_fail(in, "the end comes %U bytes too early", bits_left(in) / 8);
  return ENTRY_END;
}

BlockFrame bits_enter(BitReader *in, BlockSpan block) {
  static const AbbrevTable none = {0};
  const BlockFrame outer = in->frame;
  const AbbrevTable *const common = block.id < BLOCK_ID_COUNT ? &in->info->abbrevs[block.id] : &none;
  in->frame = (BlockFrame){block, common, in->own.abbrevs.count, in->own.fields.count, 0, block.start};
  return outer;
}

void bits_leave(BitReader *in, const BlockFrame *outer) {
  in->own.abbrevs.count = in->frame.first_abbrev;
  in->own.fields.count = in->frame.first_field;
  in->frame = *outer;
}

void bits_begin(BitReader *in, const StreamInfo *info, Findings *findings, Arena *arena, Pos start, Pos end) {
  in->input = findings->module->input.data;
  in->info = info;
  in->findings = findings;
  in->arena = arena;
  in->own.abbrevs.count = in->own.fields.count = 0;
  in->pos = start;
  bits_enter(in, (BlockSpan){start * 8ULL, end * 8ULL, NO_BLOCK, WIDTH_TOP_LEVEL_ABBREV});
}

void bits_join(BitReader *in, const BitReader *other) {
  in->frame = other->frame;
  in->own.abbrevs.count = in->own.fields.count = 0;
  ARRAY_APPEND(in->arena, &in->own.abbrevs, other->own.abbrevs.items, other->own.abbrevs.count);
  ARRAY_APPEND(in->arena, &in->own.fields, other->own.fields.items, other->own.fields.count);
}

bool bits_seek(BitReader *in, uint64_t at) {
  const bool is_inside = at >= in->frame.span.start && at <= in->frame.span.end;
  if (is_inside)
    in->frame.at = at;
  return is_inside;
}
