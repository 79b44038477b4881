// Asks all that the API can be asked about a value or a type. cases/walk/sample.expected sees that none is
// missing.
#ifndef IRK_TEST_QUESTIONS_H
#define IRK_TEST_QUESTIONS_H

#include "client.h"

typedef struct Answers {
  uint32_t count; // of those that are not empty
  uint32_t value_count, type_count;
  irk_value values[32]; // the handles among them
  irk_type types[8];
} Answers;

static inline void note(Answers *answers, uint64_t number) { answers->count += number != 0; }

// Reads every byte, for the sanitizers to check.
static inline void note_string(Answers *answers, irk_string text) {
  assert_non_null(text.data);
  note(answers, text.size);
  for (size_t i = 0; i < text.size; i++)
    note(answers, text.data[i] != 0);
}

static inline void note_text(Answers *answers, const char *text) { note(answers, text ? strlen(text) : 0); }

static inline void note_value(Answers *answers, irk_value value) {
  note(answers, value.opaque);
  if (value.opaque)
    answers->values[answers->value_count++] = value;
}

static inline void note_type(Answers *answers, irk_type type) {
  note(answers, type.opaque);
  if (type.opaque)
    answers->types[answers->type_count++] = type;
}

static inline void ask_any_value(Answers *a, irk_module *m, irk_value v, uint32_t i) {
  irk_string kind;
  irk_position position;
  const irk_use *uses = NULL;
  uint32_t count = 0;
  note(a, irk_kind(m, v)), note_string(a, irk_name(m, v)), note_text(a, irk_opcode(m, v));
  note_text(a, irk_text(m, v)), note_text(a, irk_type_text(m, v));
  note_type(a, irk_type_of(m, v)), note_type(a, irk_stated_type(m, v));
  note(a, irk_operand_count(m, v)), note_value(a, irk_operand(m, v, i));
  note(a, irk_attachment_count(m, v)), note_value(a, irk_attachment(m, v, i, &kind)), note_string(a, kind);
  note_value(a, irk_parent(m, v)), note(a, irk_index_in_parent(m, v));
  note(a, irk_position_of(m, v, &position)), note(a, position.line);
  note(a, irk_uses(m, v, &uses, &count) == IRK_OK), note_value(a, i < count ? uses[i].user : (irk_value){0});
}

static inline void ask_global(Answers *a, irk_module *m, irk_value v, uint32_t i) {
  irk_string comdat;
  note(a, irk_is_definition(m, v)), note_text(a, irk_linkage(m, v)), note(a, irk_materialize(m, v) == IRK_OK);
  note(a, irk_linkage_of(m, v)), note(a, irk_visibility_of(m, v)), note(a, irk_dll_storage_of(m, v));
  note(a, irk_tls_model_of(m, v)), note(a, irk_unnamed_addr_of(m, v)), note(a, irk_code_model_of(m, v));
  note_string(a, irk_section(m, v)), note_string(a, irk_partition(m, v)), note_string(a, irk_gc(m, v));
  note(a, irk_comdat(m, v, &comdat)), note_string(a, comdat), note(a, irk_global_flags(m, v));
  note(a, irk_sanitizers(m, v)), note_value(a, irk_global_operand(m, v, (irk_global_part)(i & INT32_MAX)));
  note(a, irk_block_count(m, v)), note_value(a, irk_block(m, v, i));
}

static inline void ask_instruction(Answers *a, irk_module *m, irk_value v, uint32_t i) {
  note(a, irk_instruction_count(m, v)), note_value(a, irk_instruction(m, v, i));
  note(a, irk_op_of(m, v)), note(a, irk_flags(m, v)), note(a, irk_predicate_of(m, v)),
      note(a, irk_rmw_of(m, v));
  note(a, irk_tail_of(m, v)), note(a, irk_ordering_of(m, v)), note(a, irk_failure_ordering_of(m, v));
  note_string(a, irk_sync_scope(m, v)), note(a, irk_alignment(m, v)), note(a, irk_calling_convention(m, v));
  note_value(a, irk_first_instruction(m, v)), note_value(a, irk_next_instruction(m, v));
  note_value(a, irk_terminator(m, v)), note(a, irk_is_debug_record(m, v));
  note_value(a, irk_first_debug_record(m, v)), note_value(a, irk_next_debug_record(m, v));
  note(a, irk_argument_count(m, v)), note_value(a, irk_argument(m, v, i));
  note(a, irk_successor_count(m, v)), note_value(a, irk_successor(m, v, i));
  note(a, irk_incoming_count(m, v)), note_value(a, irk_incoming_value(m, v, i));
  note_value(a, irk_incoming_block(m, v, i));
}

static inline void ask_constant(Answers *a, irk_module *m, irk_value v, uint32_t i) {
  int64_t with_sign = 1;
  uint64_t without = 1;
  irk_inrange range;
  note(a, irk_constant_kind_of(m, v)), note(a, irk_signed(m, v, &with_sign)), note(a, (uint64_t)with_sign);
  note(a, irk_unsigned(m, v, &without)), note(a, without), note(a, irk_word(m, v, i));
  note_string(a, irk_bytes(m, v)), note(a, irk_element_count(m, v)), note_value(a, irk_element(m, v, i));
  note(a, irk_inrange_of(m, v, &range)), note_value(a, range.start), note_value(a, range.end);
  note_string(a, irk_asm_text(m, v)), note_string(a, irk_asm_constraints(m, v)), note(a, irk_asm_flags(m, v));
}

static inline void ask_attributes(Answers *a, irk_module *m, irk_value v, uint32_t i) {
  irk_attribute found;
  note(a, irk_attribute_count(m, v, i)), note(a, irk_attribute_named(m, v, i, "nounwind", NULL));
  note(a, irk_string_attribute_named(m, v, i, "cold", &found)), note_string(a, found.text);
  note(a, irk_attribute_at(m, v, i % 4, i / 4, &found)), note_string(a, found.name), note(a, found.form);
  note_type(a, found.type), note_value(a, found.value), note_value(a, found.end);
}

static inline void ask_node(Answers *a, irk_module *m, irk_value v, uint32_t i) {
  irk_field field;
  irk_location location;
  note(a, irk_node_kind_of(m, v)), note(a, irk_is_distinct(m, v)), note(a, irk_field_count(m, v));
  note(a, irk_expression_length(m, v)), note(a, irk_expression_element(m, v, i));
  note(a, irk_field_at(m, v, i, &field)), note_text(a, field.name), note_value(a, field.value);
  note_string(a, field.text), note(a, irk_field_named(m, v, "line", &field)), note(a, field.number);
  note(a, irk_location_of(m, v, &location)), note_string(a, location.file), note_value(a, location.node);
}

// `index` goes to each call that takes one.
static inline Answers ask_value(irk_module *m, irk_value value, uint32_t index) {
  Answers answers = {0};
  ask_any_value(&answers, m, value, index);
  ask_global(&answers, m, value, index);
  ask_instruction(&answers, m, value, index);
  ask_constant(&answers, m, value, index);
  ask_attributes(&answers, m, value, index);
  ask_node(&answers, m, value, index);
  return answers;
}

static inline Answers ask_type(irk_module *m, irk_type t, uint32_t i) {
  Answers answers = {0};
  Answers *const a = &answers;
  irk_layout layout;
  uint64_t offset = 1;
  note(a, irk_type_kind_of(m, t)), note(a, irk_type_flags(m, t)), note_string(a, irk_type_name(m, t));
  note(a, irk_type_bits(m, t)), note(a, irk_type_length(m, t)), note(a, irk_type_address_space(m, t));
  note_type(a, irk_type_element(m, t)), note(a, irk_type_member_count(m, t));
  note_type(a, irk_type_member(m, t, i)), note(a, irk_type_integer_count(m, t));
  note(a, irk_type_integer(m, t, i)), note_text(a, irk_text_of_type(m, t)),
      note_type(a, irk_next_struct(m, t));
  note(a, irk_type_layout(m, t, &layout)), note(a, layout.bits);
  note(a, irk_member_offset(m, t, i, &offset)), note(a, offset);
  return answers;
}

static inline Answers ask_module(irk_module *m, uint32_t i) {
  Answers answers = {0};
  Answers *const a = &answers;
  note_string(a, irk_source_filename(m)), note_string(a, irk_triple(m)), note_string(a, irk_data_layout(m));
  note_string(a, irk_module_asm(m)), note_value(a, irk_module_flag(m, "Debug Info Version"));
  note(a, irk_named_metadata_count(m)), note_string(a, irk_named_metadata_name(m, i % 4));
  note(a, irk_named_metadata_operand_count(m, i)), note_value(a, irk_named_metadata_operand(m, i % 4, i / 4));
  note(a, irk_global_count(m)), note_value(a, irk_global(m, i)), note_value(a, irk_global_named(m, "sum"));
  note(a, irk_materialize_all(m) == IRK_OK);
  return answers;
}

#endif
