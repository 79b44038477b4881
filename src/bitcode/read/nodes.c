// The records of metadata nodes. nodes.def gives the place of most fields; the packed ones are taken here.
#include "bitcode/read/decoder.h"
#include "bitcode/read/old_forms.h"

static const uint8_t kinds_by_code[] = {
    [METADATA_CODE_DISTINCT_TUPLE] = NODE_TUPLE,
#define NODE(id, keyword, operands, code, releases) [code] = NODE_##id,
#include "lang/nodes.def"
};

enum { ENUMERATOR_WORDS_PLACE = 3 };

static uint32_t define_from_words(Decoder *d, Node *head) {
  head->pos = d->in.pos;
  head->size = d->words.count;
  const uint32_t index = define_node(d);
  pool_define(d->pool_arena, d->pool, index, head, d->words.items);
  return index;
}

static void take_operands(Decoder *d) {
  const uint32_t count = fields_left(d);
  ARRAY_RESERVE(d->arena, &d->words, count);
  for (uint32_t i = 0; i < count; i++)
    d->words.items[i] = node_operand_numbered(d, d->in.next[i]);
  d->words.count = count;
}

static void tuple(Decoder *d) {
  take_operands(d);
  define_from_words(d, &(Node){.kind = NODE_TUPLE, .distinct = d->in.code == METADATA_CODE_DISTINCT_TUPLE});
}

static void generic_node(Decoder *d) {
  Node head = {.kind = NODE_GENERIC, .distinct = take(d) & NODE_IS_DISTINCT};
  head.tag = (uint16_t)check_index(d, take(d), UINT16_MAX + 1, "tag");
  if (take(d))
    bits_fail_unknown(&d->in, "version of !GenericDINode,", d->in.next[-1]);
  take_operands(d);
  if (d->words.count && d->words.items[0] && !md_is_string((MdId)d->words.items[0]))
    bits_fail(&d->in, "the header of a !GenericDINode is no string");
  define_from_words(d, &head);
}

static void arg_list(Decoder *d) {
  while (fields_left(d)) {
    const MdId md = metadata_numbered(d, take(d));
    if (!md_is_value(md) && !metadata_is_local(md))
      bits_fail(&d->in, "a !DIArgList has an operand that is no value");
    ARRAY_PUSH(d->arena, &d->words, md);
  }
  ARRAY_PUSH(d->arena, &d->arg_lists, define_from_words(d, &(Node){.kind = NODE_ARG_LIST}));
}

static void expression(Decoder *d) {
  const uint64_t flags = take(d);
  const uint64_t version = flags >> NODE_VERSION_SHIFT;
  if (version > EXPRESSION_VERSION)
    bits_fail_unknown(&d->in, "version of !DIExpression,", version);
  if (version < EXPRESSION_VERSION)
    lift_expression(d, version);
  ARRAY_RESERVE(d->arena, &d->words, 2ULL * fields_left(d));
  for (; fields_left(d); d->in.next++) {
    d->words.items[d->words.count++] = (uint32_t)*d->in.next;
    d->words.items[d->words.count++] = (uint32_t)(*d->in.next >> 32);
  }
  define_from_words(d, &(Node){.kind = NODE_EXPRESSION, .distinct = flags & NODE_IS_DISTINCT});
}

// Nodes with fields.

MdId number_as_metadata(const Decoder *d, uint64_t number) {
  return md_wrap(constant_int(d->module, TY_I64, (int64_t)number));
}

static COLD _Noreturn void fail_field(const Decoder *d, NodeKind kind, Field name, uint64_t value) {
  const FieldInfo *const field = field_of(kind, name);
  bits_fail(&d->in, "the `%s` of a !%s cannot be %s%U", field_names[field->name].text,
            node_info[kind].keyword, form_is_operand((FieldForm)field->form) ? "metadata " : "", value);
}

static NOINLINE MdId operand_numbered(Decoder *d, uint64_t field) { return node_operand_numbered(d, field); }

static ALWAYS_INLINE uint64_t field_value(Decoder *d, NodeKind kind, const FieldInfo *field, uint64_t raw,
                                          bool size_is_metadata) {
  switch (field->form) {
  case FORM_STRING:
  case FORM_SOURCE: {
    const MdId md = operand_numbered(d, raw);
    if (UNLIKELY(!md_is_string(md)))
      fail_field(d, kind, (Field)field->name, raw - 1);
    return field->form == FORM_STRING && md == md_string(STR_EMPTY) ? MD_NONE : md;
  }
  case FORM_SIZE: return size_is_metadata ? operand_numbered(d, raw) : number_as_metadata(d, raw);
  case FORM_I32: return (uint32_t)raw;
  case FORM_BOOL: return true;
  case FORM_NAME_TABLE: return check_keyword_number(d, GROUP_NAME_TABLE, raw, "kind of name table");
  default:
    if (form_is_operand((FieldForm)field->form))
      return operand_numbered(d, raw);
    if (UNLIKELY(raw - (field->form == FORM_ENUM_KIND || field->form == FORM_OPTIONAL) >
                 form_info[field->form].maximum))
      fail_field(d, kind, (Field)field->name, raw);
    return raw;
  }
}

static bool has_size_as_metadata(Decoder *d, NodeKind kind, uint64_t flags) {
  const uint64_t flag = kind == NODE_COMPOSITE_TYPE ? COMPOSITE_SIZE_IS_METADATA : NODE_SIZE_IS_METADATA;
  if (!(flags & flag) || !field_of(kind, FIELD_SIZE))
    return false;
  note_construct(d, WITH_SIZES_AS_METADATA, "a size given as metadata");
  return true;
}

typedef struct NodeRecord {
  uint64_t *fields;
  uint32_t count;
  bool size_is_metadata;
} NodeRecord;

static ALWAYS_INLINE void take_field(Decoder *d, NodeDraft *draft, NodeRecord record, FieldInfo field) {
  const uint64_t raw = field.place && field.place < record.count ? record.fields[field.place] : 0;
  const bool is_in_base = releases_have(field.releases, RELEASE_BASE);
  if (is_in_base && field.releases != ALL_RELEASES && field.place < record.count)
    note_old_limit(d, field.releases, field_names[field.name].text);
  if (!raw)
    return;
  record.fields[field.place] = 0;
  if (!is_in_base)
    note_construct(d, field.releases, field_names[field.name].text);
  draft_put(draft, &field, field_value(d, draft->kind, &field, raw, record.size_is_metadata));
}

// Takes the fields that have a place. Each is zeroed in the record, so that any unknown one stands out.
static void take_placed_fields(Decoder *d, NodeDraft *draft) {
  const NodeRecord record = {d->in.next, fields_left(d), has_size_as_metadata(d, draft->kind, *d->in.next)};
  record.fields[0] = 0;
  switch (draft->kind) {
  default:
#define EACH_FIELD(field) take_field(d, draft, record, field);
#include "lang/node_cases.def"
  }
}

// The field at a place, which is then zeroed; 0 if the record is shorter.
static uint64_t take_at(Decoder *d, uint32_t place) {
  const uint64_t field = place < fields_left(d) ? d->in.next[place] : 0;
  if (field)
    d->in.next[place] = 0;
  return field;
}

// Where 0 is a value, all ones means none. The model has both one higher.
static void shift_optional(Decoder *d, NodeKind kind, Field name) {
  const uint32_t place = field_of(kind, name)->place;
  if (place < fields_left(d))
    d->in.next[place] = (uint32_t)(d->in.next[place] + 1);
}

static void unpack_ptr_auth(Decoder *d, NodeDraft *draft) {
  const uint64_t packed = take_at(d, PTR_AUTH_PLACE);
  if (!packed)
    return;
  note_construct(d, field_of(draft->kind, FIELD_PTR_AUTH_KEY)->releases,
                 field_names[FIELD_PTR_AUTH_KEY].text);
  draft_set(draft, FIELD_PTR_AUTH_KEY, packed & low_bits(PTR_AUTH_KEY_BITS));
  draft_set(draft, FIELD_PTR_AUTH_IS_ADDRESS_DISCRIMINATED, !!(packed & PTR_AUTH_IS_ADDRESS_DISCRIMINATED));
  draft_set(draft, FIELD_PTR_AUTH_EXTRA_DISCRIMINATOR,
            packed >> PTR_AUTH_DISCRIMINATOR_SHIFT & low_bits(PTR_AUTH_DISCRIMINATOR_BITS));
  draft_set(draft, FIELD_PTR_AUTH_ISA_POINTER, !!(packed & PTR_AUTH_IS_ISA_POINTER));
  draft_set(draft, FIELD_PTR_AUTH_AUTHENTICATES_NULL_VALUES, !!(packed & PTR_AUTH_AUTHENTICATES_NULL));
}

static void unpack_language(Decoder *d, NodeDraft *draft) {
  const uint32_t place = field_of(draft->kind, FIELD_LANGUAGE)->place;
  if (place >= fields_left(d) || !(d->in.next[place] & LANGUAGE_IS_NAME))
    return;
  const FieldInfo *const name = field_of(draft->kind, FIELD_SOURCE_LANGUAGE_NAME);
  note_construct(d, name->releases, field_names[name->name].text);
  draft_put(draft, name, (uint32_t)take_at(d, place));
}

static MdId take_counted_number(Decoder *d) {
  const uint64_t sizes = take(d); // of words above that of bits
  return md_wrap(take_wide_int(d, check_integer_type(d, sizes & UINT32_MAX), sizes >> 32));
}

// Wide numbers are taken out of their record, and what follows them moves down.
static void unpack_wide_numbers(Decoder *d, NodeDraft *draft, uint32_t place) {
  uint64_t *const record = d->in.next;
  if (fields_left(d) < place)
    fail_short_record(d);
  const uint64_t bits = draft->kind == NODE_ENUMERATOR ? take_at(d, 1) : 0;
  d->in.next += place;
  if (draft->kind == NODE_ENUMERATOR) {
    draft_set(draft, FIELD_VALUE, md_wrap(take_wide_int(d, check_integer_type(d, bits), fields_left(d))));
  } else {
    draft_set(draft, FIELD_NUMERATOR, take_counted_number(d));
    draft_set(draft, FIELD_DENOMINATOR, take_counted_number(d));
  }
  const uint32_t rest = fields_left(d);
  memmove(record + place, d->in.next, rest * sizeof *record);
  d->in.next = record;
  d->in.end = record + place + rest;
}

static void swap_accessors(Decoder *d) {
  const uint32_t setter = field_of(NODE_OBJC_PROPERTY, FIELD_SETTER)->place;
  const uint32_t getter = field_of(NODE_OBJC_PROPERTY, FIELD_GETTER)->place;
  if (producer_in(d, WITH_ACCESSORS_IN_ORDER) || max_u32(setter, getter) >= fields_left(d))
    return;
  const uint64_t first = d->in.next[setter];
  d->in.next[setter] = d->in.next[getter];
  d->in.next[getter] = first;
}

static void unpack_fields(Decoder *d, NodeDraft *draft, uint64_t flags) {
  switch (draft->kind) {
  case NODE_LOCATION: // its scope is not optional, and so is not counted from one
    shift_optional(d, NODE_LOCATION, FIELD_SCOPE);
    break;
  case NODE_DERIVED_TYPE: unpack_ptr_auth(d, draft); break;
  case NODE_COMPOSITE_TYPE: shift_optional(d, NODE_COMPOSITE_TYPE, FIELD_ENUM_KIND); break;
  case NODE_COMPILE_UNIT: unpack_language(d, draft); break;
  case NODE_FIXED_POINT_TYPE: unpack_wide_numbers(d, draft, FIXED_POINT_NUMBERS_PLACE); break;
  case NODE_NAMESPACE: draft_set(draft, FIELD_EXPORT_SYMBOLS, !!(flags & NAMESPACE_EXPORTS_SYMBOLS)); break;
  case NODE_OBJC_PROPERTY: swap_accessors(d); break;
  case NODE_ENUMERATOR:
    if (flags & ENUMERATOR_IS_WIDE)
      note_old_limit(d, WITH_WIDE_ENUMERATORS, "the newer encoding of a !DIEnumerator");
    draft_set(draft, FIELD_IS_UNSIGNED, !!(flags & ENUMERATOR_IS_UNSIGNED));
    unpack_wide_numbers(d, draft, ENUMERATOR_WORDS_PLACE);
    break;
  case NODE_LABEL:
    draft_set(draft, FIELD_IS_ARTIFICIAL, !!(flags & LABEL_IS_ARTIFICIAL));
    shift_optional(d, NODE_LABEL, FIELD_CORO_SUSPEND_IDX);
    break;
  default: break;
  }
}

static void node_with_fields(Decoder *d, NodeKind kind) {
  if (UNLIKELY(!fields_left(d)))
    fail_short_record(d);
  NodeDraft draft;
  draft_clear(&draft, kind, d->in.pos);
  const bool is_lifted = lift_node_record(d, &draft);
  const uint64_t flags = d->in.next[0];
  draft.distinct = flags & NODE_IS_DISTINCT;
  unpack_fields(d, &draft, flags);
  take_placed_fields(d, &draft);
  check_rest_is_zero(d);
  const uint32_t index = define_node(d);
  pool_define_draft(d->pool_arena, d->pool, index, &draft);
  remember_if_location(d, index);
  if (is_lifted)
    finish_lifted_node(d, md_make(d->node_kind, index));
}

NodeKind record_node_kind(const Decoder *d) {
  return d->in.code < COUNT_OF(kinds_by_code) ? (NodeKind)kinds_by_code[d->in.code] : NODE_UNDEFINED;
}

bool decode_node(Decoder *d) {
  const NodeKind kind = record_node_kind(d);
  d->words.count = 0;
  switch (kind) {
  case NODE_UNDEFINED: return false;
  case NODE_TUPLE: tuple(d); break;
  case NODE_GENERIC: generic_node(d); break;
  case NODE_ARG_LIST:
    note_old_limit(d, node_info[kind].releases, node_info[kind].keyword);
    arg_list(d);
    break;
  case NODE_EXPRESSION: expression(d); break;
  default: note_construct(d, node_info[kind].releases, node_info[kind].keyword); node_with_fields(d, kind);
  }
  return true;
}
