// The quick ways through a bitstream must give what the plain ones do.
#include "client.h"

#include "bitcode/stream/bit_reader.h"
#include "bitcode/stream/bit_writer.h"
#include "support/buffer.h"

enum { ABBREV_WIDTH = 3, MOST_FIELDS = 12, RECORDS = 8, LONGEST_NAME = 40 };

static AbbrevOp random_field(uint64_t *seed) {
  static const Encoding encodings[] = {ENCODING_LITERAL, ENCODING_FIXED, ENCODING_VBR, ENCODING_VBR};
  const uint64_t widest = next_random(seed) % 4 ? 8 : WIDTH_LIMIT - 1;
  return (AbbrevOp){(uint8_t)encodings[next_random(seed) % COUNT_OF(encodings)],
                    (uint16_t)(2 + next_random(seed) % widest)};
}

static uint64_t emit_random_value(BitWriter *out, AbbrevOp field, uint64_t *seed) {
  const uint32_t bits = (uint32_t)(next_random(seed) % (next_random(seed) % 16 ? 14 : 65));
  const uint64_t value = next_random(seed) & low_bits(field.encoding == ENCODING_FIXED ? field.value : bits);
  if (field.encoding == ENCODING_LITERAL)
    return field.value;
  (field.encoding == ENCODING_FIXED ? emit_bits : emit_vbr)(out, value, field.value);
  return value;
}

// Stands at the start of the stream's only block.
static BitReader *enter_only_block(Arena *arena, BitWriter *out) {
  const size_t size = bytes_written(out);
  emit_bytes(out, (Str){ARENA_NEW(arena, char, INPUT_PADDING), INPUT_PADDING});
  Module *const module = ARENA_NEW(arena, Module, 1);
  module->input = (Str){out->data, size};
  Findings *const findings = ARENA_NEW(arena, Findings, 1);
  *findings = (Findings){.module = module, .arena = arena};
  BitReader *const in = ARENA_NEW(arena, BitReader, 1);
  bits_begin(in, ARENA_NEW(arena, StreamInfo, 1), findings, arena, 0, (Pos)size);
  assert_int_equal(bits_next(in), ENTRY_BLOCK);
  bits_enter(in, in->inner);
  return in;
}

static void check_random_abbreviation(Arena *arena, uint64_t *seed) {
  Abbrev abbrev = {.code = 7, .count = (uint8_t)(next_random(seed) % MOST_FIELDS)};
  for (uint32_t i = 0; i < abbrev.count; i++)
    abbrev.fields[i] = random_field(seed);
  BitWriter out = {.arena = arena, .abbrev_width = WIDTH_TOP_LEVEL_ABBREV};
  const OpenBlock block = enter_block(&out, BLOCK_FUNCTION, ABBREV_WIDTH);
  emit_abbrev(&out, &abbrev);
  uint64_t values[RECORDS][MOST_FIELDS];
  for (uint32_t record = 0; record < RECORDS; record++) {
    emit_bits(&out, ABBREV_FIRST_DEFINED, ABBREV_WIDTH);
    for (uint32_t i = 0; i < abbrev.count; i++)
      values[record][i] = emit_random_value(&out, abbrev.fields[i], seed);
  }
  leave_block(&out, block);

  BitReader *const in = enter_only_block(arena, &out);
  for (uint32_t record = 0; record < RECORDS; record++) {
    assert_int_equal(bits_next(in), ENTRY_RECORD);
    assert_int_equal(in->code, abbrev.code);
    assert_int_equal(in->end - in->next, abbrev.count);
    assert_memory_equal(in->next, values[record], abbrev.count * sizeof(uint64_t));
  }
  assert_int_equal(bits_next(in), ENTRY_END);
}

GUARDED_TEST(any_abbreviation_gives_back_its_fields) {
  uint64_t seed = 1;
  for (uint32_t i = 0; i < 3000; i++)
    check_random_abbreviation(arena, &seed);
}

GUARDED_TEST(every_char6_is_spelt_at_every_place) {
  const Abbrev abbrev = {.code = 1, .count = 2, .fields = {{ENCODING_ARRAY, 0}, {ENCODING_CHAR6, 0}}};
  const char twice[] = CHAR6_ALPHABET CHAR6_ALPHABET;
  const uint32_t letters = (uint32_t)strlen(CHAR6_ALPHABET);
  BitWriter out = {.arena = arena, .abbrev_width = WIDTH_TOP_LEVEL_ABBREV};
  const OpenBlock block = enter_block(&out, BLOCK_VALUE_NAMES, ABBREV_WIDTH);
  emit_abbrev(&out, &abbrev);
  for (uint32_t i = 0; i < letters * LONGEST_NAME; i++) {
    emit_bits(&out, ABBREV_FIRST_DEFINED, ABBREV_WIDTH);
    emit_vbr(&out, 1 + i / letters, WIDTH_FIELD);
    for (uint32_t k = 0; k <= i / letters; k++)
      emit_bits(&out, (i + k) % letters, WIDTH_CHAR6);
  }
  leave_block(&out, block);

  BitReader *const in = enter_only_block(arena, &out);
  in->frame.text_field = 1;
  for (uint32_t i = 0; i < letters * LONGEST_NAME; i++) {
    assert_int_equal(bits_next(in), ENTRY_RECORD);
    assert_true(str_equal(in->blob, (Str){twice + i % letters, 1 + i / letters}));
  }
}

// The index of a metadata block.

typedef enum Flaw {
  NO_FLAW,
  WRONG_OFFSET,
  OFFSET_TO_EXCESS, // into a record whose bits read as an abbreviation that is past a limit
  WRONG_DISTANCES,  // chunks then start in the wrong places
  SHORT_INDEX,
  STRING_AMONG_NODES,
  ABBREVIATION_AMONG_NODES,
  NODE_AFTER_INDEX,
  FLAW_COUNT
} Flaw;

enum { CHAINED_NODES = 5000, ODD_ONE = 3000 };

// Each refers to the next, and the last of all to the first.
static void emit_chain(BitWriter *out, Flaw flaw, U64Array *distances) {
  const uint32_t count = CHAINED_NODES + (flaw == NODE_AFTER_INDEX);
  for (uint64_t i = 0, last = 0; i < CHAINED_NODES; i++) {
    if (i == ODD_ONE && flaw == ABBREVIATION_AMONG_NODES)
      emit_abbrev(out, &(Abbrev){.code = METADATA_CODE_DISTINCT_TUPLE});
    ARRAY_PUSH(out->arena, distances, bits_written(out) - last);
    last = bits_written(out);
    if (i == ODD_ONE && flaw == STRING_AMONG_NODES) {
      emit_text_record(out, METADATA_CODE_STRING_OLD, STR("odd"));
      continue;
    }
    add_field(out, 1 + (i + 1) % count);
    end_record(out, METADATA_CODE_DISTINCT_TUPLE);
  }
  distances->items[1] += flaw == WRONG_DISTANCES ? distances->items[ODD_ONE] : 0;
  distances->count -= flaw == SHORT_INDEX;
}

// A record that is passed over. Returns where the misleading bits start.
static uint64_t emit_decoy(BitWriter *out) {
  enum { LITERALS = 40, BYTES = 64 };
  BitWriter decoy = {.arena = out->arena};
  emit_bits(&decoy, ABBREV_DEFINE, ABBREV_WIDTH);
  emit_vbr(&decoy, LITERALS, WIDTH_ABBREV_COUNT);
  while (bytes_written(&decoy) < BYTES)
    emit_bits(&decoy, 1, 1 + WIDTH_ABBREV_LITERAL);
  emit_abbrev(out, &(Abbrev){0, METADATA_CODE_INDEX, 2, {{ENCODING_ARRAY, 0}, {ENCODING_FIXED, 8}}});
  emit_bits(out, ABBREV_FIRST_DEFINED, ABBREV_WIDTH);
  emit_vbr(out, BYTES, WIDTH_FIELD);
  const uint64_t start = bits_written(out);
  emit_bytes(out, (Str){decoy.data, BYTES});
  return start;
}

static void emit_metadata(BitWriter *out, Flaw flaw, bool with_offset) {
  BitWriter records = {.arena = out->arena, .abbrev_width = ABBREV_WIDTH};
  U64Array distances = {0};
  emit_chain(&records, flaw, &distances);
  const uint64_t offset = flaw == OFFSET_TO_EXCESS ? emit_decoy(&records) : bits_written(&records);
  if (with_offset) {
    add_field(out, offset - (flaw == WRONG_OFFSET));
    add_field(out, 0);
    end_record(out, METADATA_CODE_INDEX_OFFSET);
  }
  emit_stream(out, &records);
  ARRAY_APPEND(out->arena, &out->fields, distances.items, distances.count);
  end_record(out, METADATA_CODE_INDEX);
  if (flaw == NODE_AFTER_INDEX) {
    add_field(out, 1);
    end_record(out, METADATA_CODE_DISTINCT_TUPLE);
  }
  emit_text_record(out, METADATA_CODE_NAME, STR("first"));
  add_field(out, 0);
  end_record(out, METADATA_CODE_NAMED);
}

static Bytes print_chain(Arena *arena, Flaw flaw, bool with_offset, uint32_t threads) {
  enum { ENOUGH_FOR_THREADS = 64 << 10 };
  BitWriter out = {.arena = arena, .abbrev_width = WIDTH_TOP_LEVEL_ABBREV};
  emit_bytes(&out, BITCODE_MAGIC);
  const OpenBlock module = enter_block(&out, BLOCK_MODULE, ABBREV_WIDTH);
  emit_text_record(
      &out, MODULE_CODE_SOURCE_FILENAME,
      (Str){memset(arena_alloc(arena, ENOUGH_FOR_THREADS), 'x', ENOUGH_FOR_THREADS), ENOUGH_FOR_THREADS});
  const OpenBlock metadata = enter_block(&out, BLOCK_METADATA, ABBREV_WIDTH);
  emit_metadata(&out, flaw, with_offset);
  leave_block(&out, metadata);
  leave_block(&out, module);
  irk_options options = irk_default_options();
  options.threads = threads;
  return translate(out.data, bytes_written(&out), &options, IRK_TEXT);
}

GUARDED_TEST(an_index_changes_nothing_however_wrong) {
  for (Flaw flaw = NO_FLAW; flaw < FLAW_COUNT; flaw++) {
    const Bytes plain = print_chain(arena, flaw, false, 1);
    assert_non_null(strstr(plain.data, "\n!2000 = distinct !{!2001}\n"));
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
      const Bytes indexed = print_chain(arena, flaw, true, threads);
      assert_true(same_bytes(plain, indexed));
      free(indexed.data);
    }
    free(plain.data);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_abbreviation_gives_back_its_fields),
      cmocka_unit_test(every_char6_is_spelt_at_every_place),
      cmocka_unit_test(an_index_changes_nothing_however_wrong),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
