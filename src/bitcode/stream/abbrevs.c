// The definitions of abbreviations, each laid out for quick reading.
#include "bitcode/stream/bit_scan.h"

enum {
  LITERAL_LIMIT = 32,  // they take no bits, so a tiny file could stand for any number of fields
  RUN_FIELD_BITS = 28, // what a field in a run may take, so that each load serves two
};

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
  if (width > WIDTH_LIMIT)
    bits_fail(in, "an abbreviation has a field that is %U bits wide", width);
  field->width = (uint8_t)width;
  field->value_bits = (uint32_t)low_bits(field->width);
  if (!width)
    field->encoding = ENCODING_LITERAL;
  else if (encoding == ENCODING_VBR && width > 1)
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

// Writers define abbreviations that they never use, so a malformed one is a fault only of a record that does.
void define_abbrev(BitReader *in, AbbrevTable *table, Arena *arena) {
  const uint64_t count = take_vbr(in, WIDTH_ABBREV_COUNT);
  AbbrevLayout abbrev = {.first = table->fields.count};
  uint32_t literals = 0;
  for (uint64_t i = 0; i < count; i++) {
    ARRAY_RESERVE(arena, &table->fields, 1U);
    FieldLayout *const field = &table->fields.items[table->fields.count];
    read_abbrev_field(in, field);
    const bool is_tail = field->encoding == ENCODING_ARRAY || field->encoding == ENCODING_BLOB;
    abbrev.is_malformed |=
        abbrev.tail ? !field->width : is_tail && count - i != (field->encoding == ENCODING_ARRAY ? 2 : 1);
    abbrev.is_malformed |= field->encoding == ENCODING_VBR && field->width == 1;
    if (is_tail) {
      abbrev.tail = field->encoding;
      continue;
    }
    table->fields.count++;
    abbrev.single_count += !abbrev.tail;
    literals += !field->width;
  }
  abbrev.is_malformed |= !abbrev.single_count;
  if (literals > LITERAL_LIMIT)
    guard_over_limit("an abbreviation in bitcode may have at most 32 literal fields");
  ARRAY_RESERVE(arena, &table->fields, 1U); // so that even an empty one has a place
  FieldLayout *const code = table->fields.items + abbrev.first;
  abbrev.has_runs = !abbrev.is_malformed && code->encoding == ENCODING_LITERAL &&
                    plan_runs(code + 1, abbrev.single_count - 1);
  ARRAY_PUSH(arena, &table->abbrevs, abbrev);
}

// Passes the next entry's id, if that entry defines an abbreviation.
static bool take_if_definition(BitReader *in) {
  Scan scan = scan_of(in);
  const bool defines = read_fixed(&scan, in->frame.span.width) == ABBREV_DEFINE;
  if (defines)
    in->frame.at = scan.at;
  return defines;
}

StreamEntry define_abbrevs_and_go_on(BitReader *in) {
  for (;;) {
    define_abbrev(in, &in->own, in->arena);
    in->pos = (Pos)(in->frame.at / 8);
    if (!take_if_definition(in))
      return bits_next(in);
  }
}

// An abbreviation here is for the kind of block that the last record names.
void bits_read_block_info(BitReader *in, BlockSpan block, StreamInfo *info, Arena *arena) {
  const BlockFrame outer = bits_enter(in, block);
  memset(info->abbrevs, 0, sizeof info->abbrevs);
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
