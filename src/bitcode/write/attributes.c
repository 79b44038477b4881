// Writes the attributes: first each set together with its slot, which makes a group, then the lists of
// groups.
#include "bitcode/write/encoder.h"

#include "ir/memory_effects.h"

// The places that a release lacks take no bits.
static uint64_t memory_field(const Encoder *encoder, uint64_t effects) {
  const uint64_t version = writes_for(encoder, WITH_SME_IN_TARGET_MEMORY)
                               ? MEMORY_VERSION_SME
                               : writes_for(encoder, WITH_MEMORY_VERSION);
  uint64_t field = version << MEMORY_VERSION_SHIFT;
  uint32_t written = 0;
  const KeywordRange places = keywords_in(GROUP_PLACE);
  for (const Keyword *place = places.first; place < places.end; place++) {
    if (writes_for(encoder, place->releases))
      field = memory_with_access(field, written++, memory_access(effects, place->value));
  }
  return field;
}

static uint64_t number_field(const Encoder *encoder, const Attr *attr) {
  if (attr->kind == ATTR_MEMORY)
    return memory_field(encoder, attr->number);
  return attr->kind == ATTR_DEAD_ON_RETURN && !attr->number ? UINT64_MAX : attr->number;
}

static void add_range_list(Encoder *encoder, ValueId ranges) {
  enum { BOUND_BYTES = 8 };
  const Constant *const bounds = constant_at(encoder->module, ranges);
  const uint64_t count = type_length(encoder->module, bounds->type);
  add_field(&encoder->out, count / 2);
  add_field(&encoder->out, 8ULL * BOUND_BYTES);
  for (uint64_t i = 0; i < count; i++) {
    const char *const bound = constant_data(bounds).data + (bounds->data_size ? i * BOUND_BYTES : 0);
    add_signed_field(&encoder->out, bounds->data_size ? (int64_t)load_le(bound, BOUND_BYTES) : 0);
  }
}

static void add_terminated(Encoder *encoder, StrId text) {
  add_text_fields(&encoder->out, module_string(encoder->module, text));
  add_field(&encoder->out, 0);
}

static void add_string_attr(Encoder *encoder, const Attr *attr) {
  add_field(&encoder->out, attr->value ? ATTR_ENCODING_KEY_VALUE : ATTR_ENCODING_KEY);
  add_terminated(encoder, attr->key);
  if (attr->value)
    add_terminated(encoder, attr->value);
}

static AttrEncoding encoding_of(const Encoder *encoder, const Attr *attr) {
  switch ((AttrForm)attr_info[attr->kind].form) {
  case ATTR_FORM_FLAG: return ATTR_ENCODING_FLAG;
  case ATTR_FORM_TYPE:
    if (!writes_for(encoder, releases_naming_type(attr->kind)))
      return ATTR_ENCODING_FLAG;
    return attr->type ? ATTR_ENCODING_TYPE : ATTR_ENCODING_NO_TYPE;
  case ATTR_FORM_RANGE: return ATTR_ENCODING_RANGE;
  case ATTR_FORM_RANGE_LIST: return ATTR_ENCODING_RANGE_LIST;
  case ATTR_FORM_UNWIND_TABLE:
    return writes_for(encoder, WITH_UNWIND_TABLE_KINDS) ? ATTR_ENCODING_NUMBER : ATTR_ENCODING_FLAG;
  case ATTR_FORM_OPTIONAL_BYTES:
    return writes_for(encoder, WITH_DEAD_SIZES) ? ATTR_ENCODING_NUMBER : ATTR_ENCODING_FLAG;
  case ATTR_FORM_DENORMAL:
  case ATTR_FORM_ALIGN:
  case ATTR_FORM_BYTES:
  case ATTR_FORM_ALLOC_KIND:
  case ATTR_FORM_ALLOC_SIZE:
  case ATTR_FORM_CAPTURES:
  case ATTR_FORM_MEMORY:
  case ATTR_FORM_FP_CLASS:
  case ATTR_FORM_VSCALE_RANGE: break;
  }
  return ATTR_ENCODING_NUMBER;
}

static void add_keyword_attr(Encoder *encoder, const Attr *attr) {
  const AttrEncoding encoding = encoding_of(encoder, attr);
  add_field(&encoder->out, encoding);
  add_field(&encoder->out, attr_info[attr->kind].code);
  if (encoding == ATTR_ENCODING_NUMBER)
    add_field(&encoder->out, number_field(encoder, attr));
  else if (encoding == ATTR_ENCODING_TYPE)
    add_type(encoder, attr->type);
  else if (encoding == ATTR_ENCODING_RANGE)
    add_range(encoder, attr->range.start, attr->range.end);
  else if (encoding == ATTR_ENCODING_RANGE_LIST)
    add_range_list(encoder, attr->ranges);
}

static void encode_group(Encoder *encoder, uint32_t number, uint32_t slot, const AttrSet *set) {
  add_field(&encoder->out, number);
  add_field(&encoder->out, slot == SLOT_FUNCTION ? ATTR_GROUP_OF_FUNCTION : slot - SLOT_RESULT);
  for (uint64_t i = 0; i < set->count; i++) {
    if (set->attrs[i].kind == ATTR_STRING)
      add_string_attr(encoder, &set->attrs[i]);
    else
      add_keyword_attr(encoder, &set->attrs[i]);
  }
  end_record(&encoder->out, ATTR_CODE_GROUP);
}

static uint64_t group_key(const AttrList *list, uint32_t slot) {
  return (uint64_t)slot << 32 | list->sets[slot];
}

static void encode_groups_of(Encoder *encoder, HashMap *groups, const AttrList *list) {
  for (uint32_t slot = 0; slot < list->count; slot++) {
    if (!list->sets[slot] || hash_map_get(groups, group_key(list, slot)))
      continue;
    uint32_t *const number = hash_map_slot(encoder->out.arena, groups, group_key(list, slot));
    *number = groups->count;
    encode_group(encoder, *number, slot, attr_set_at(encoder->module, list->sets[slot]));
  }
}

static void encode_list(Encoder *encoder, const HashMap *groups, const AttrList *list) {
  for (uint32_t slot = 0; slot < list->count; slot++) {
    if (list->sets[slot])
      add_field(&encoder->out, hash_map_get(groups, group_key(list, slot)));
  }
  end_record(&encoder->out, ATTR_CODE_LIST);
}

void encode_attributes(Encoder *encoder) {
  const U32Array *const lists = &encoder->enumerator->attr_lists.ids;
  if (!lists->count)
    return;
  HashMap groups = {0};
  OpenBlock block = enter_block(&encoder->out, BLOCK_ATTR_GROUPS, PLAIN_BLOCK_WIDTH);
  for (uint32_t i = 0; i < lists->count; i++)
    encode_groups_of(encoder, &groups, attr_list_at(encoder->module, (AttrListId)lists->items[i]));
  leave_block(&encoder->out, block);
  block = enter_block(&encoder->out, BLOCK_ATTR_LISTS, PLAIN_BLOCK_WIDTH);
  for (uint32_t i = 0; i < lists->count; i++)
    encode_list(encoder, &groups, attr_list_at(encoder->module, (AttrListId)lists->items[i]));
  leave_block(&encoder->out, block);
}
