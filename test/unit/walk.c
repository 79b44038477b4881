// Reading a module through the public API. Each test runs on text and on bitcode.
// scripts/compare-walks holds much more of the API against LLVM's; this has what that cannot reach.
#include "client.h"

static irk_module *m;

static void assert_text(irk_string text, const char *expected) {
  assert_int_equal(text.size, strlen(expected));
  assert_memory_equal(text.data, expected, text.size);
}

#define assert_same(a, b) assert_true((a).opaque && (a).opaque == (b).opaque)

static irk_value global(const char *name) { return irk_global_named(m, name); }
static irk_value initializer(const char *name) {
  return irk_global_operand(m, global(name), IRK_INITIALIZER);
}
static irk_value block(uint32_t index) { return irk_block(m, global("sum"), index); }
static irk_value inst(uint32_t in_block, uint32_t index) {
  return irk_instruction(m, block(in_block), index);
}

static int64_t signed_number(irk_value value) {
  int64_t number = 0;
  assert_true(irk_signed(m, value, &number));
  return number;
}

static irk_field field(irk_value node, const char *name, irk_field_form form) {
  irk_field found;
  assert_int_equal(irk_field_named(m, node, name, &found), form != IRK_FIELD_NONE);
  assert_int_equal(found.form, form);
  return found;
}

static irk_attribute attribute(irk_value value, uint32_t slot, const char *name, irk_attribute_form form) {
  irk_attribute found;
  assert_true(irk_attribute_named(m, value, slot, name, &found));
  assert_int_equal(found.form, form);
  return found;
}

static void reads_globals(void **state) {
  (void)state;
  irk_string comdat;
  assert_text(irk_module_asm(m), "nop\n");
  assert_int_equal(irk_linkage_of(m, global("zeros")), IRK_LINKAGE_EXTERNAL);
  assert_int_equal(irk_linkage_of(m, global("other")), IRK_LINKAGE_WEAK_ODR);
  assert_int_equal(irk_global_flags(m, global("numbers")), IRK_GLOBAL_CONSTANT | IRK_GLOBAL_DSO_LOCAL);
  assert_int_equal(irk_tls_model_of(m, global("wide")), IRK_TLS_INITIAL_EXEC);
  assert_int_equal(irk_code_model_of(m, global("text")), IRK_CODE_MODEL_LARGE);
  assert_int_equal(irk_sanitizers(m, global("text")), IRK_SANITIZER_NO_ADDRESS);
  assert_text(irk_partition(m, global("text")), "part");
  assert_int_equal(irk_comdat(m, global("text"), &comdat), IRK_SELECTION_LARGEST);
  assert_text(comdat, "group");
  assert_int_equal(irk_comdat(m, global("wide"), NULL), IRK_SELECTION_NONE);
  assert_string_equal(irk_keyword(IRK_OF_CALLING_CONVENTION, irk_calling_convention(m, global("log"))),
                      "fastcc");
}

static void reads_types(void **state) {
  (void)state;
  const irk_type pair = irk_stated_type(m, inst(0, 0));
  uint64_t offset = 0;
  irk_layout layout;
  assert_same(irk_next_struct(m, (irk_type){0}), pair);
  assert_string_equal(irk_text_of_type(m, pair), "%pair");
  assert_true(irk_member_offset(m, pair, 2, &offset));
  assert_int_equal(offset, 16);
  assert_false(irk_member_offset(m, pair, 3, &offset));
  assert_false(irk_type_layout(m, irk_stated_type(m, global("sum")), &layout));
  assert_int_equal(irk_type_bits(m, irk_stated_type(m, global("long"))), 80);
}

static void reads_numbers_of_any_width(void **state) {
  (void)state;
  uint64_t number = 1;
  assert_int_equal(signed_number(initializer("wide")), -2);
  assert_false(irk_unsigned(m, initializer("wide"), &number));
  assert_int_equal(number, 0);
  assert_int_equal(irk_word(m, initializer("wide"), 0), UINT64_MAX - 1);
  assert_int_equal(irk_word(m, initializer("wide"), 1), (1ULL << 36) - 1);
  assert_int_equal(irk_word(m, initializer("wide"), 2), 0);
  assert_int_equal(irk_word(m, initializer("long"), 0), 1ULL << 63);
  assert_int_equal(irk_word(m, initializer("long"), 1), 0x3FFF);
  assert_int_equal(signed_number(irk_operand(m, inst(1, 1), 1)), 1);
}

static void reads_elements_without_making_them_operands(void **state) {
  (void)state;
  assert_int_equal(irk_operand_count(m, initializer("numbers")), 0);
  assert_int_equal(irk_element_count(m, initializer("numbers")), 3);
  assert_int_equal(signed_number(irk_element(m, initializer("numbers"), 1)), -2);
  assert_same(irk_element(m, initializer("numbers"), 0), irk_operand(m, inst(1, 0), 2));
  assert_int_equal(irk_element(m, initializer("numbers"), 3).opaque, 0);
  assert_memory_equal(irk_bytes(m, initializer("numbers")).data, "\1\0\0\0\376\377\377\377\3\0\0", 12);
  assert_int_equal(irk_constant_kind_of(m, irk_element(m, initializer("zeros"), 1)), IRK_CONSTANT_INTEGER);
  assert_int_equal(irk_constant_kind_of(m, irk_element(m, initializer("zeros"), 2)), IRK_CONSTANT_ZERO);
}

static void reads_expressions(void **state) {
  (void)state;
  irk_inrange range;
  assert_int_equal(irk_op_of(m, initializer("table")), IRK_OP_GETELEMENTPTR);
  assert_int_equal(irk_flags(m, initializer("table")), IRK_FLAG_INBOUNDS | IRK_FLAG_NUSW);
  assert_true(irk_inrange_of(m, initializer("table"), &range));
  assert_int_equal(signed_number(range.start), -4);
  assert_int_equal(signed_number(range.end), 8);
  assert_same(irk_operand(m, initializer("label"), 1), block(2));
  assert_int_equal(irk_flags(m, irk_operand(m, inst(1, 3), 0)), 0);
  assert_int_equal(irk_asm_flags(m, irk_operand(m, inst(1, 3), 0)), IRK_ASM_SIDE_EFFECT);
}

static void reads_attributes(void **state) {
  (void)state;
  const irk_value log = global("log");
  irk_attribute found = attribute(log, IRK_ON_RESULT, "range", IRK_ATTRIBUTE_RANGE);
  assert_int_equal(signed_number(found.value), 0);
  assert_int_equal(signed_number(found.end), 9);
  found = attribute(log, IRK_ON_PARAMETER, "initializes", IRK_ATTRIBUTE_RANGE_LIST);
  assert_int_equal(signed_number(irk_element(m, found.value, 1)), 4);
  found = attribute(log, IRK_ON_PARAMETER, "captures", IRK_ATTRIBUTE_CAPTURES);
  assert_int_equal(found.number, IRK_CAPTURE_ADDRESS);
  assert_int_equal(found.second, IRK_CAPTURE_PROVENANCE);
  found = attribute(log, IRK_ON_FUNCTION, "allocsize", IRK_ATTRIBUTE_ALLOC_SIZE);
  assert_int_equal(found.number, 1);
  assert_int_equal(found.second, UINT32_MAX);
  found = attribute(log, IRK_ON_FUNCTION, "memory", IRK_ATTRIBUTE_MEMORY);
  assert_int_equal(found.number, IRK_ACCESS_READ << 2 * IRK_PLACE_ARGUMENT);

  assert_false(irk_attribute_named(m, log, IRK_ON_FUNCTION, "cold", NULL));
  assert_false(irk_string_attribute_named(m, log, IRK_ON_FUNCTION, "nounwind", NULL));
  assert_true(irk_string_attribute_named(m, log, IRK_ON_FUNCTION, "cold", &found));
  assert_text(found.text, "very");
  assert_true(irk_string_attribute_named(m, global("text"), IRK_ON_FUNCTION, "on", NULL));
  assert_false(irk_attribute_named(m, inst(1, 2), IRK_ON_FUNCTION, "nounwind", NULL));
}

static void reads_instructions(void **state) {
  (void)state;
  assert_int_equal(irk_predicate_of(m, inst(2, 1)), IRK_FCMP_FALSE);
  assert_int_equal(irk_predicate_of(m, inst(1, 2)), IRK_PREDICATE_NONE);
  assert_int_equal(irk_alignment(m, inst(1, 2)), 0);
  assert_text(irk_sync_scope(m, inst(1, 0)), "agent");
  assert_text(irk_sync_scope(m, inst(1, 2)), "");
  assert_int_equal(irk_argument_count(m, inst(1, 2)), 2);
  assert_same(irk_successor(m, irk_terminator(m, block(0)), 1), block(1));
  assert_int_equal(irk_successor_count(m, inst(1, 2)), 0);
}

static void keeps_debug_records_apart(void **state) {
  (void)state;
  const irk_value twice = irk_next_instruction(m, irk_first_instruction(m, block(0)));
  assert_int_equal(irk_instruction_count(m, block(0)), 5);
  assert_same(twice, inst(0, 3));
  assert_same(irk_first_debug_record(m, twice), inst(0, 1));
  assert_same(irk_next_debug_record(m, inst(0, 1)), inst(0, 2));
  assert_int_equal(irk_next_debug_record(m, inst(0, 2)).opaque, 0);
  assert_int_equal(irk_first_debug_record(m, inst(0, 0)).opaque, 0);
  assert_true(irk_is_debug_record(m, inst(0, 1)));
  assert_false(irk_is_debug_record(m, twice));

  const irk_value expression = irk_operand(m, inst(0, 1), 2);
  assert_int_equal(irk_expression_length(m, expression), 2);
  assert_string_equal(irk_keyword(IRK_OF_DWARF_OPERATION, irk_expression_element(m, expression, 0)),
                      "DW_OP_plus_uconst");
  assert_int_equal(irk_expression_element(m, expression, 1), 8);
  const irk_value list = irk_operand(m, inst(0, 2), 0);
  assert_int_equal(irk_node_kind_of(m, list), IRK_NODE_ARG_LIST);
  assert_same(irk_operand(m, irk_operand(m, list, 0), 0), irk_argument(m, global("sum"), 1));
}

static irk_value assert_location(irk_value value, const char *file, uint32_t line, uint32_t column) {
  irk_location location;
  assert_true(irk_location_of(m, value, &location));
  assert_text(location.file, file);
  assert_int_equal(location.line, line);
  assert_int_equal(location.column, column);
  return location.node;
}

static void gives_source_locations(void **state) {
  (void)state;
  irk_location location;
  const irk_value inlined = assert_location(inst(1, 2), "inline.h", 70, 9);
  assert_location(field(inlined, "inlinedAt", IRK_FIELD_METADATA).value, "sample.c", 12, 3);
  assert_location(inst(0, 1), "sample.c", 12, 3);
  assert_location(global("sum"), "sample.c", 10, 0);
  assert_location(global("numbers"), "sample.c", 2, 0);
  assert_true(irk_location_of(m, inst(1, 2), &location));
  assert_text(location.directory, "/include");
  assert_false(irk_location_of(m, inst(1, 0), &location));
}

static void reads_fields_by_name(void **state) {
  (void)state;
  const irk_value sum = irk_attachment(m, global("sum"), 0, NULL);
  assert_true(irk_is_distinct(m, sum));
  assert_text(field(sum, "name", IRK_FIELD_STRING).text, "sum");
  assert_int_equal(field(sum, "thisAdjustment", IRK_FIELD_SIGNED).number, -8);
  assert_int_equal(field(sum, "flags", IRK_FIELD_FLAGS).number, IRK_DI_FLAG_PROTOTYPED);
  field(sum, "isDefinition", IRK_FIELD_NONE);
  field(sum, "size", IRK_FIELD_NONE);
  const irk_value unit = field(sum, "unit", IRK_FIELD_METADATA).value;
  assert_text(field(unit, "language", IRK_FIELD_KEYWORD).text, "DW_LANG_C11");
  assert_true(field(unit, "splitDebugInlining", IRK_FIELD_BOOL).number);

  assert_text(irk_named_metadata_name(m, 2), "types");
  assert_int_equal(field(irk_named_metadata_operand(m, 2, 0), "lowerBound", IRK_FIELD_SIGNED).number, -1);
  field(irk_named_metadata_operand(m, 2, 1), "count", IRK_FIELD_METADATA);
  assert_int_equal(field(irk_named_metadata_operand(m, 2, 2), "value", IRK_FIELD_UNSIGNED).number,
                   UINT64_MAX);
  const irk_value huge = field(irk_named_metadata_operand(m, 2, 3), "value", IRK_FIELD_METADATA).value;
  assert_int_equal(irk_word(m, irk_operand(m, huge, 0), 1), 1);
  assert_int_equal(field(irk_named_metadata_operand(m, 2, 4), "dwarfAddressSpace", IRK_FIELD_UNSIGNED).number,
                   0);
  field(irk_named_metadata_operand(m, 2, 4), "baseType", IRK_FIELD_ABSENT);
  assert_int_equal(field(irk_named_metadata_operand(m, 2, 5), "operands", IRK_FIELD_OPERANDS).number, 1);
}

static void finds_parents_and_positions(void **state) {
  const irk_value n = irk_argument(m, global("sum"), 1);
  irk_position position;
  assert_same(irk_parent(m, inst(1, 2)), block(1));
  assert_same(irk_parent(m, block(1)), global("sum"));
  assert_same(irk_parent(m, n), global("sum"));
  assert_same(irk_parent(m, irk_argument(m, global("log"), 0)), global("log"));
  assert_int_equal(irk_index_in_parent(m, inst(1, 2)), 2);
  assert_int_equal(irk_index_in_parent(m, n), 1);
  assert_false(irk_position_of(m, initializer("wide"), &position));
  assert_true(irk_position_of(m, inst(1, 2), &position));
  const irk_string bytes = irk_input_bytes(((const Opened *)*state)->input);
  if (bytes.data[0] == ';') {
    assert_memory_equal(bytes.data + position.offset, "%logged", 7);
    assert_int_equal(position.line, 34);
    assert_int_equal(position.column, 3);
  } else {
    assert_in_range(position.offset, 4, bytes.size - 1);
    assert_int_equal(position.line, 0);
  }
}

static const irk_use *uses_of(irk_value value, uint32_t expected) {
  const irk_use *uses = NULL;
  uint32_t count = 0;
  assert_int_equal(irk_uses(m, value, &uses, &count), IRK_OK);
  assert_int_equal(count, expected);
  return uses;
}

static void lists_uses(void **state) {
  (void)state;
  const irk_use *uses = uses_of(global("numbers"), 2);
  assert_same(uses[0].user, initializer("table"));
  assert_same(uses[1].user, inst(1, 2));
  assert_int_equal(uses[1].operand, 1);
  uses = uses_of(global("personality"), 1);
  assert_same(uses[0].user, global("sum"));
  assert_int_equal(uses[0].operand, IRK_PERSONALITY);
  uses_of(inst(0, 0), 0); // a debug record is no user
  uses_of(block(2), 4);   // twice the switch, the branch and the blockaddress
}

static void decodes_only_what_is_needed(void **state) {
  const irk_string bytes = irk_input_bytes(((const Opened *)*state)->input);
  const Opened fresh = open_bytes(bytes.data, bytes.size, NULL);
  irk_module *const usual = m;
  m = fresh.module;
  const irk_value n = irk_argument(m, global("sum"), 1);
  assert_int_equal(irk_type_bits(m, irk_type_of(m, n)), 32);
  assert_int_equal(signed_number(irk_operand(m, irk_module_flag(m, "Debug Info Version"), 0)), 3);
  assert_int_equal(irk_block_count(m, global("sum")), bytes.data[0] == ';' ? 3 : 0);
  uses_of(n, 3);
  assert_text(irk_name(m, n), "n");
  m = usual;
  close_opened(fresh);
}

static int open_sample(void **state, bool as_bitcode) {
  static Opened opened;
  irk_input *file = NULL;
  if (irk_input_open_file("cases/walk/sample.ll", &file) != IRK_OK)
    return 1;
  const irk_string text = irk_input_bytes(file);
  const Bytes bitcode = translate(text.data, text.size, NULL, IRK_BITCODE);
  opened = as_bitcode ? open_bytes(bitcode.data, bitcode.size, NULL) : open_bytes(text.data, text.size, NULL);
  free(bitcode.data);
  irk_input_close(file);
  *state = &opened;
  m = opened.module;
  return opened.status != IRK_OK || irk_materialize_all(m) != IRK_OK;
}

static int open_text(void **state) { return open_sample(state, false); }
static int open_bitcode(void **state) { return open_sample(state, true); }

static int close_sample(void **state) {
  close_opened(*(const Opened *)*state);
  return 0;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_globals),
      cmocka_unit_test(reads_types),
      cmocka_unit_test(reads_numbers_of_any_width),
      cmocka_unit_test(reads_elements_without_making_them_operands),
      cmocka_unit_test(reads_expressions),
      cmocka_unit_test(reads_attributes),
      cmocka_unit_test(reads_instructions),
      cmocka_unit_test(keeps_debug_records_apart),
      cmocka_unit_test(gives_source_locations),
      cmocka_unit_test(reads_fields_by_name),
      cmocka_unit_test(finds_parents_and_positions),
      cmocka_unit_test(lists_uses),
      cmocka_unit_test(decodes_only_what_is_needed),
  };
  return cmocka_run_group_tests_name("text", tests, open_text, close_sample) +
         cmocka_run_group_tests_name("bitcode", tests, open_bitcode, close_sample);
}
