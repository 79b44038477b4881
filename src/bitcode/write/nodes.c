// Writes the record of a metadata node. nodes.def places most fields, and the rest are packed in here.
#include "bitcode/write/encoder.h"

// The kinds that are common enough to have an abbreviation. Every record of such a kind has the same length.
static const uint8_t abbreviated_kinds[] = {
    NODE_TUPLE,           NODE_LOCATION,        NODE_DERIVED_TYPE,    NODE_COMPOSITE_TYPE,
    NODE_SUBROUTINE_TYPE, NODE_SUBPROGRAM,      NODE_LEXICAL_BLOCK,   NODE_LEXICAL_BLOCK_FILE,
    NODE_TEMPLATE_TYPE,   NODE_TEMPLATE_VALUE,  NODE_GLOBAL_VARIABLE, NODE_VARIABLE_EXPRESSION,
    NODE_LOCAL_VARIABLE,  NODE_IMPORTED_ENTITY, NODE_ASSIGN_ID,
};

typedef struct NodeLayout {
  uint8_t length;        // of the record, before complete_record
  uint8_t version;       // the constant bits of the first field
  uint8_t operand_count; // of `fields`, those that come first and refer to metadata
  uint8_t word_count;    // those that follow and are a plain word
  uint8_t field_count;   // and all
  bool is_old;           // the release has a record of another shape; see old_nodes.c
  uint32_t gaps;         // a bit for each place that none of them has
  FieldInfo fields[ABBREV_OP_LIMIT];
  Abbrev abbrev; // its id is 0 if there is none
} NodeLayout;

struct NodeLayouts {
  NodeLayout of[NODE_KIND_COUNT];
};

static uint8_t version_of(NodeKind kind, Release release) {
  const bool sizes = releases_have(WITH_SIZES_AS_METADATA, release);
  switch (kind) {
  case NODE_SUBRANGE: return SUBRANGE_VERSION << NODE_VERSION_SHIFT;
  case NODE_EXPRESSION: return EXPRESSION_VERSION << NODE_VERSION_SHIFT;
  case NODE_GLOBAL_VARIABLE: return GLOBAL_VARIABLE_VERSION << NODE_VERSION_SHIFT;
  case NODE_ENUMERATOR: return ENUMERATOR_IS_WIDE;
  case NODE_SUBROUTINE_TYPE: return NODE_HAS_DIRECT_TYPE_REFS;
  case NODE_COMPOSITE_TYPE: return NODE_HAS_DIRECT_TYPE_REFS | (sizes ? COMPOSITE_SIZE_IS_METADATA : 0);
  case NODE_SUBPROGRAM: return SUBPROGRAM_HAS_UNIT | SUBPROGRAM_HAS_SP_FLAGS;
  case NODE_LOCAL_VARIABLE: return LOCAL_VARIABLE_HAS_ALIGN;
  default: return sizes && field_of(kind, FIELD_SIZE) ? NODE_SIZE_IS_METADATA : 0;
  }
}

typedef enum Treatment { AS_OPERAND, AS_WORD, AS_SPECIAL } Treatment;

static Treatment treatment_of(const FieldInfo *field, Release release) {
  if (field->form == FORM_SIZE)
    return releases_have(WITH_SIZES_AS_METADATA, release) ? AS_OPERAND : AS_SPECIAL;
  if (form_is_operand((FieldForm)field->form))
    return AS_OPERAND;
  const bool special = field->form == FORM_TAG || field->form == FORM_U64 || field->form == FORM_ENUM_KIND ||
                       field->name == FIELD_CORO_SUSPEND_IDX;
  return special ? AS_SPECIAL : AS_WORD;
}

static uint8_t list_fields(NodeLayout *layout, NodeKind kind, Release release, Treatment treatment) {
  const uint8_t before = layout->field_count;
  for (const FieldInfo *field = fields_begin(kind); field < fields_end(kind); field++) {
    if (!field->place || !releases_have(field->releases, release) ||
        treatment_of(field, release) != treatment)
      continue;
    layout->fields[layout->field_count++] = *field;
    layout->length = (uint8_t)max_u32(layout->length, field->place + 1U);
  }
  return (uint8_t)(layout->field_count - before);
}

static void list_gaps(NodeLayout *layout) {
  layout->gaps = (uint32_t)low_bits(layout->length) & ~1U;
  for (uint32_t i = 0; i < layout->field_count; i++)
    layout->gaps &= ~(1U << layout->fields[i].place);
}

static void lay_out_node(NodeLayout *layout, NodeKind kind, Release release) {
  layout->length = 1;
  layout->version = version_of(kind, release);
  layout->is_old = has_old_record(kind, release);
  layout->operand_count = list_fields(layout, kind, release, AS_OPERAND);
  layout->word_count = list_fields(layout, kind, release, AS_WORD);
  list_fields(layout, kind, release, AS_SPECIAL);
  if (kind == NODE_DERIVED_TYPE && releases_have(field_of(kind, FIELD_PTR_AUTH_KEY)->releases, release))
    layout->length = PTR_AUTH_PLACE + 1;
  list_gaps(layout);
}

// References are VBRs: of two chunks at most where they are usually there, and of three where often null.
static void abbreviate_node(NodeLayout *layout, NodeKind kind, uint32_t id, uint32_t metadata_bits) {
  enum { HEAD_CHUNK = 4, NUMBER_CHUNK = 6, LINE_CHUNK = 7 };
  const AbbrevOp reference = {ENCODING_VBR, (uint16_t)((metadata_bits + 1) / 2 + 1)};
  Abbrev *const abbrev = &layout->abbrev;
  *abbrev = (Abbrev){(uint8_t)id, node_info[kind].code, layout->length, {{ENCODING_VBR, HEAD_CHUNK}}};
  if (kind == NODE_TUPLE)
    *abbrev = (Abbrev){abbrev->id, abbrev->code, 2, {{ENCODING_ARRAY, 0}, reference}};
  for (uint32_t i = 1; i < layout->length; i++)
    abbrev->fields[i] = (AbbrevOp){ENCODING_VBR, NUMBER_CHUNK};
  for (uint32_t i = 0; i < layout->field_count; i++) {
    const FieldInfo *const field = &layout->fields[i];
    if (i < layout->operand_count && field->traits & ALWAYS_SHOWN)
      abbrev->fields[field->place] = reference;
    else if (i < layout->operand_count)
      abbrev->fields[field->place].value = (uint16_t)((metadata_bits + 2) / 3 + 1);
    else if (field->form == FORM_BOOL)
      abbrev->fields[field->place].value = 2;
    else if (field->name == FIELD_LINE)
      abbrev->fields[field->place].value = LINE_CHUNK;
  }
}

const NodeLayouts *lay_out_nodes(Arena *arena, Release release, uint32_t metadata_bits) {
  NodeLayouts *const layouts = ARENA_NEW(arena, NodeLayouts, 1);
  for (NodeKind kind = NODE_TUPLE; kind < NODE_KIND_COUNT; kind++)
    lay_out_node(&layouts->of[kind], kind, release);
  for (uint32_t i = 0; i < COUNT_OF(abbreviated_kinds); i++)
    abbreviate_node(&layouts->of[abbreviated_kinds[i]], (NodeKind)abbreviated_kinds[i],
                    ABBREV_ID_FIRST_OF_NODES + i, metadata_bits);
  return layouts;
}

void define_node_abbrevs(Encoder *encoder) {
  for (size_t i = 0; encoder->node_layouts && i < COUNT_OF(abbreviated_kinds); i++)
    emit_abbrev(&encoder->out, &encoder->node_layouts->of[abbreviated_kinds[i]].abbrev);
}

static uint64_t special_field(const Encoder *encoder, const Node *node, const FieldInfo *field) {
  uint64_t value = node_get(node, field);
  switch (field->form) {
  case FORM_SIZE: return constant_as_unsigned(encoder->module, md_unwrap((MdId)value), &value) ? value : 0;
  case FORM_ENUM_KIND: return (uint32_t)(value - 1); // all ones if absent
  case FORM_OPTIONAL: return value - 1;
  default: return value;
  }
}

static void add_placed_fields(Encoder *encoder, const Node *node, const NodeLayout *layout) {
  U64Array *const record = &encoder->out.fields;
  ARRAY_RESERVE(encoder->out.arena, record, (uint32_t)ABBREV_OP_LIMIT);
  uint64_t *const fields = record->items;
  for (uint32_t gaps = layout->gaps; gaps; gaps &= gaps - 1)
    fields[lowest_bit(gaps)] = 0;
  record->count = layout->length;
  fields[0] = layout->version | (node->distinct ? NODE_IS_DISTINCT : 0U);
  const FieldInfo *field = layout->fields;
  for (const FieldInfo *const end = field + layout->operand_count; field < end; field++)
    fields[field->place] = *md_number_slot(&encoder->numbers, node_operand(node, field->slot));
  for (const FieldInfo *const end = field + layout->word_count; field < end; field++)
    fields[field->place] = node_word(node, field->slot);
  for (; field < layout->fields + layout->field_count; field++)
    fields[field->place] = special_field(encoder, node, field);
}

static uint64_t bit_if(const Node *node, Field field, uint64_t bit) {
  return node_number(node, field) ? bit : 0;
}

static uint64_t ptr_auth_field(const Node *node) {
  return (node_number(node, FIELD_PTR_AUTH_KEY) & low_bits(PTR_AUTH_KEY_BITS)) |
         bit_if(node, FIELD_PTR_AUTH_IS_ADDRESS_DISCRIMINATED, PTR_AUTH_IS_ADDRESS_DISCRIMINATED) |
         node_number(node, FIELD_PTR_AUTH_EXTRA_DISCRIMINATOR) << PTR_AUTH_DISCRIMINATOR_SHIFT |
         bit_if(node, FIELD_PTR_AUTH_ISA_POINTER, PTR_AUTH_IS_ISA_POINTER) |
         bit_if(node, FIELD_PTR_AUTH_AUTHENTICATES_NULL_VALUES, PTR_AUTH_AUTHENTICATES_NULL);
}

static uint64_t *field_at(Encoder *encoder, const Node *node, Field name) {
  return &encoder->out.fields.items[field_of((NodeKind)node->kind, name)->place];
}

// Adds its words, and returns how many << 32 | its width. An absent one is a 64-bit zero.
static uint64_t add_wide_field(Encoder *encoder, const Node *node, Field name) {
  const ValueId value = md_unwrap(node_ref(node, name));
  if (constant_kind(encoder->module, value) == CONSTANT_INT)
    return (uint64_t)add_wide_integer(encoder, value) << 32 | integer_width(encoder->module, value);
  add_field(&encoder->out, 0);
  return 1ULL << 32 | 64;
}

static void add_measured_wide_field(Encoder *encoder, const Node *node, Field name) {
  const uint32_t place = encoder->out.fields.count;
  add_field(&encoder->out, 0);
  const uint64_t measures = add_wide_field(encoder, node, name);
  encoder->out.fields.items[place] = measures;
}

static void complete_fixed_point(Encoder *encoder, const Node *node) {
  U64Array *const record = &encoder->out.fields;
  uint64_t rest[ABBREV_OP_LIMIT];
  const uint32_t count = record->count - FIXED_POINT_NUMBERS_PLACE;
  memcpy(rest, record->items + FIXED_POINT_NUMBERS_PLACE, count * sizeof *rest);
  record->count = FIXED_POINT_NUMBERS_PLACE;
  add_measured_wide_field(encoder, node, FIELD_NUMERATOR);
  add_measured_wide_field(encoder, node, FIELD_DENOMINATOR);
  ARRAY_APPEND(encoder->out.arena, record, rest, count);
}

static void complete_enumerator(Encoder *encoder, const Node *node) {
  enum { WIDTH_PLACE = 1 };
  const uint32_t width = (uint32_t)add_wide_field(encoder, node, FIELD_VALUE);
  encoder->out.fields.items[0] |= bit_if(node, FIELD_IS_UNSIGNED, ENUMERATOR_IS_UNSIGNED);
  encoder->out.fields.items[WIDTH_PLACE] = width;
}

static void swap_fields(Encoder *encoder, const Node *node, Field first, Field second) {
  const uint64_t kept = *field_at(encoder, node, first);
  *field_at(encoder, node, first) = *field_at(encoder, node, second);
  *field_at(encoder, node, second) = kept;
}

static void add_operand_list(Encoder *encoder, const Node *node) {
  for (uint32_t i = 0; i < node->size; i++)
    add_optional_metadata(encoder, node_operand(node, i));
}

// Adds or changes what the places of nodes.def cannot say.
static void complete_record(Encoder *encoder, const Node *node) {
  U64Array *const record = &encoder->out.fields;
  switch (node->kind) {
  case NODE_LOCATION: *field_at(encoder, node, FIELD_SCOPE) -= node_ref(node, FIELD_SCOPE) != MD_NONE; break;
  case NODE_NAMESPACE:
    record->items[0] |= bit_if(node, FIELD_EXPORT_SYMBOLS, NAMESPACE_EXPORTS_SYMBOLS);
    break;
  case NODE_LABEL: record->items[0] |= bit_if(node, FIELD_IS_ARTIFICIAL, LABEL_IS_ARTIFICIAL); break;
  case NODE_FILE: record->count -= !node_ref(node, FIELD_SOURCE); break;
  case NODE_ENUMERATOR: complete_enumerator(encoder, node); break;
  case NODE_DERIVED_TYPE:
    if (node->size > field_of(NODE_DERIVED_TYPE, FIELD_PTR_AUTH_KEY)->slot)
      record->items[PTR_AUTH_PLACE] = ptr_auth_field(node);
    break;
  case NODE_FIXED_POINT_TYPE: complete_fixed_point(encoder, node); break;
  case NODE_COMPILE_UNIT:
    if (node_number(node, FIELD_SOURCE_LANGUAGE_NAME))
      *field_at(encoder, node, FIELD_LANGUAGE) =
          node_number(node, FIELD_SOURCE_LANGUAGE_NAME) | LANGUAGE_IS_NAME;
    break;
  case NODE_OBJC_PROPERTY:
    if (writes_for(encoder, EXCEPT(WITH_ACCESSORS_IN_ORDER)))
      swap_fields(encoder, node, FIELD_SETTER, FIELD_GETTER);
    break;
  case NODE_GENERIC:
    add_field(&encoder->out, 0); // its version
    add_operand_list(encoder, node);
    if (!node->size)
      add_optional_metadata(encoder, MD_NONE);
    break;
  case NODE_EXPRESSION:
    for (uint32_t i = 0; i < expression_length(node); i++)
      add_field(&encoder->out, expression_element(node, i));
    break;
  default: break;
  }
}

// Does what end_abbreviated_record would, knowing that every field is a VBR.
static void end_node_record(BitWriter *out, const Abbrev *abbrev) {
  const uint64_t *const fields = out->fields.items;
  BitCursor cursor = bits_reserve(out, (size_t)ABBREV_OP_LIMIT * LONGEST_VBR_BYTES);
  uint64_t bits = abbrev->id;
  uint32_t count = METADATA_BLOCK_WIDTH;
  for (uint32_t i = 0, length = abbrev->count; i < length; i++) {
    const uint32_t width = abbrev->fields[i].value;
    if (fields[i] || count + width > LONGEST_PUT) { // many are 0, and only widen the chunk before them
      const uint64_t more = 1ULL << (width - 1);
      bits_put(&cursor, bits, count);
      for (bits = fields[i], count = 0; bits >= more; bits >>= width - 1)
        bits_put(&cursor, (bits & (more - 1)) | more, width);
    }
    count += width;
  }
  bits_put(&cursor, bits, count);
  out->end = cursor;
  out->fields.count = 0;
}

static void encode_node(Encoder *encoder, const Node *node) {
  const NodeKind kind = node->kind == NODE_UNDEFINED ? NODE_TUPLE : (NodeKind)node->kind;
  const NodeLayout *const layout = &encoder->node_layouts->of[kind];
  if (UNLIKELY(layout->is_old)) {
    encode_old_node(encoder, node);
    return;
  }
  if (kind == NODE_TUPLE) {
    add_operand_list(encoder, node);
  } else if (kind == NODE_ARG_LIST) {
    for (uint32_t i = 0; i < node->size; i++)
      add_metadata(encoder, node_operand(node, i));
  } else {
    add_placed_fields(encoder, node, layout);
    complete_record(encoder, node);
  }
  if (kind == NODE_TUPLE && node->distinct)
    end_record(&encoder->out, METADATA_CODE_DISTINCT_TUPLE);
  else if (kind == NODE_TUPLE)
    end_abbreviated_record(&encoder->out, &layout->abbrev);
  else if (layout->abbrev.id)
    end_node_record(&encoder->out, &layout->abbrev);
  else
    end_record(&encoder->out, node_info[kind].code);
}

void encode_metadata(Encoder *encoder, MdId md) {
  const Node *const node = md_node(encoder->module, encoder->body, md);
  if (node) {
    encode_node(encoder, node);
    return;
  }
  add_type_of(encoder, md_unwrap(md));
  add_absolute(encoder, md_unwrap(md));
  end_record_as(&encoder->out, ABBREV_WRAPPED_VALUE);
}
