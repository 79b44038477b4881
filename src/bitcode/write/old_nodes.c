// The records of metadata nodes that had another shape before LLVM 14.
#include "bitcode/write/encoder.h"

enum { MOST_FIELDS = 21, UNUSED = FIELD_NAME_COUNT };

typedef struct OldRecord {
  Releases releases;
  uint8_t flags;               // of the first field
  uint8_t fields[MOST_FIELDS]; // those that follow it, up to a FIELD_NONE
} OldRecord;

// clang-format off
static const OldRecord records[NODE_KIND_COUNT] = {
  [NODE_SUBRANGE] = {EXCEPT(WITH_COMPUTED_BOUNDS), 1 << NODE_VERSION_SHIFT, {FIELD_COUNT, FIELD_LOWER_BOUND}},
  [NODE_ENUMERATOR] = {EXCEPT(WITH_WIDE_ENUMERATORS), 0, {FIELD_VALUE, FIELD_NAME}},
  [NODE_STRING_TYPE] = {UNTIL(13), 0, {
    FIELD_TAG, FIELD_NAME, FIELD_STRING_LENGTH, FIELD_STRING_LENGTH_EXPRESSION, FIELD_SIZE, FIELD_ALIGN,
    FIELD_ENCODING}},
  [NODE_SUBPROGRAM] = {EXCEPT(WITH_SP_FLAGS), SUBPROGRAM_HAS_UNIT, {
    FIELD_SCOPE, FIELD_NAME, FIELD_LINKAGE_NAME, FIELD_FILE, FIELD_LINE, FIELD_TYPE, FIELD_IS_LOCAL,
    FIELD_IS_DEFINITION, FIELD_SCOPE_LINE, FIELD_CONTAINING_TYPE, FIELD_VIRTUALITY, FIELD_VIRTUAL_INDEX, FIELD_FLAGS,
    FIELD_IS_OPTIMIZED, FIELD_UNIT, FIELD_TEMPLATE_PARAMS, FIELD_DECLARATION, FIELD_RETAINED_NODES,
    FIELD_THIS_ADJUSTMENT, FIELD_THROWN_TYPES}},
  [NODE_COMPILE_UNIT] = {ONLY(7), 0, {
    FIELD_LANGUAGE, FIELD_FILE, FIELD_PRODUCER, FIELD_IS_OPTIMIZED, FIELD_FLAGS, FIELD_RUNTIME_VERSION,
    FIELD_SPLIT_DEBUG_FILENAME, FIELD_EMISSION_KIND, FIELD_ENUMS, FIELD_RETAINED_TYPES, UNUSED, FIELD_GLOBALS,
    FIELD_IMPORTS, FIELD_DWO_ID, FIELD_MACROS, FIELD_SPLIT_DEBUG_INLINING, FIELD_DEBUG_INFO_FOR_PROFILING,
    FIELD_NAME_TABLE_KIND}},
  [NODE_MODULE] = {UNTIL(10), 0, {FIELD_SCOPE, FIELD_NAME, FIELD_CONFIG_MACROS, FIELD_INCLUDE_PATH, UNUSED}},
  [NODE_TEMPLATE_VALUE] = {UNTIL(10), 0, {FIELD_TAG, FIELD_NAME, FIELD_TYPE, FIELD_VALUE}},
  [NODE_GLOBAL_VARIABLE] = {ONLY(7), 1 << NODE_VERSION_SHIFT, {
    FIELD_SCOPE, FIELD_NAME, FIELD_LINKAGE_NAME, FIELD_FILE, FIELD_LINE, FIELD_TYPE, FIELD_IS_LOCAL,
    FIELD_IS_DEFINITION, UNUSED, FIELD_DECLARATION, FIELD_ALIGN}},
};
// clang-format on

bool has_old_record(NodeKind kind, Release release) { return releases_have(records[kind].releases, release); }

// Unlike in constants, a negative number is inverted rather than negated.
static uint64_t rotated(uint64_t number) { return (int64_t)number < 0 ? ~(number << 1) : number << 1; }

static uint64_t old_field(Encoder *encoder, const Node *node, const FieldInfo *field) {
  const Module *const module = encoder->module;
  const uint64_t value =
      field->traits & INPUT_ONLY ? subprogram_old_field(node, (Field)field->name) : node_get(node, field);
  uint64_t number = 0;
  if (field->form == FORM_SIZE)
    return constant_as_unsigned(module, md_unwrap((MdId)value), &number) ? number : 0;
  if (field->form == FORM_WIDE)
    return enumerator_bits(module, node, &number) ? rotated(number) : 0;
  if (field->name == FIELD_LOWER_BOUND)
    return constant_as_signed(module, md_unwrap((MdId)value), (int64_t *)&number) ? rotated(number) : 0;
  return form_is_operand((FieldForm)field->form) ? *md_number_slot(&encoder->numbers, (MdId)value) : value;
}

void encode_old_node(Encoder *encoder, const Node *node) {
  const OldRecord *const record = &records[node->kind];
  add_field(&encoder->out, record->flags | (node->distinct ? NODE_IS_DISTINCT : 0U) |
                               (node_number(node, FIELD_IS_UNSIGNED) ? ENUMERATOR_IS_UNSIGNED : 0U));
  for (const uint8_t *name = record->fields; *name; name++)
    add_field(&encoder->out,
              *name == UNUSED ? 0 : old_field(encoder, node, field_of((NodeKind)node->kind, (Field)*name)));
  end_record(&encoder->out, node_info[node->kind].code);
}
