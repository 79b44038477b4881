// The fields of debug-info nodes, as nodes.def describes them.
#include "api/walk/handle.h"

// A number that is kept as an integer constant, where anything else may stand instead.
static irk_field_form read_bound(const Module *module, MdId md, bool is_unsigned, irk_field *out) {
  int64_t number = 0;
  uint64_t bits = 0;
  if (is_unsigned ? !constant_as_unsigned(module, md_unwrap(md), &bits)
                  : !constant_as_signed(module, md_unwrap(md), &number))
    return md ? IRK_FIELD_METADATA : IRK_FIELD_ABSENT;
  out->number = is_unsigned ? bits : (uint64_t)number;
  return is_unsigned ? IRK_FIELD_UNSIGNED : IRK_FIELD_SIGNED;
}

static irk_field_form read_string(const Module *module, MdId md, irk_field *out) {
  out->text = public_string(md_text(module, md));
  return IRK_FIELD_STRING;
}

static irk_field_form read_number(uint64_t number, irk_field_form form, irk_field *out) {
  out->number = number;
  return form;
}

static irk_field_form read_keyword(const FieldInfo *field, uint64_t number, irk_field *out) {
  out->text = public_string(str_of(keyword_text((KeywordGroup)form_info[field->form].group, number)));
  return read_number(number, IRK_FIELD_KEYWORD, out);
}

static inline irk_field_form read_field(const Module *module, const Node *node, const FieldInfo *field,
                                        irk_field *out) {
  const uint64_t stored = node_get(node, field);
  const MdId md = (MdId)stored;
  switch ((FieldForm)field->form) {
  case FORM_REF:
  case FORM_EXPR_BOUND: return md ? IRK_FIELD_METADATA : IRK_FIELD_ABSENT;
  case FORM_STRING: return read_string(module, md, out);
  case FORM_SOURCE: return md ? read_string(module, md, out) : IRK_FIELD_ABSENT;
  case FORM_SIZE: return md ? read_bound(module, md, true, out) : IRK_FIELD_UNSIGNED;
  case FORM_BOUND:
  case FORM_TYPED_BOUND: return read_bound(module, md, false, out);
  case FORM_WIDE: return read_bound(module, md, wide_field_is_unsigned(node), out);
  case FORM_LIST: return read_number(field->slot, IRK_FIELD_OPERANDS, out);
  case FORM_BOOL: return read_number(stored, IRK_FIELD_BOOL, out);
  case FORM_U8:
  case FORM_U16:
  case FORM_U32:
  case FORM_U64: return read_number(stored, IRK_FIELD_UNSIGNED, out);
  case FORM_I32: return read_number((uint64_t)sign_extend(stored, 32), IRK_FIELD_SIGNED, out);
  case FORM_OPTIONAL: return stored ? read_number(stored - 1, IRK_FIELD_UNSIGNED, out) : IRK_FIELD_ABSENT;
  case FORM_ENUM_KIND: return stored ? read_keyword(field, stored - 1, out) : IRK_FIELD_ABSENT;
  case FORM_FLAGS:
  case FORM_SP_FLAGS: return read_number(stored, IRK_FIELD_FLAGS, out);
  case FORM_TAG:
  case FORM_ENCODING:
  case FORM_LANGUAGE:
  case FORM_LANGUAGE_NAME:
  case FORM_CONVENTION:
  case FORM_MACINFO:
  case FORM_VIRTUALITY:
  case FORM_EMISSION:
  case FORM_NAME_TABLE:
  case FORM_DIALECT:
  case FORM_CHECKSUM:
  case FORM_FIXED_POINT: return read_keyword(field, stored, out);
  case FORM_COUNT: break;
  }
  return IRK_FIELD_NONE;
}

// `field` may be null.
static bool give(const irk_module *module, Found owner, const FieldInfo *field, irk_field *out) {
  *out = (irk_field){.name = "", .text = {"", 0}};
  if (!field)
    return false;
  const Node *const node = as_node(module, owner);
  out->name = field_names[field->name].text;
  out->form = read_field(module_of(module), node, field, out);
  if (form_is_operand((FieldForm)field->form) && field->form != FORM_LIST)
    out->value = public_value(module, owner.function, md_as_operand(node_operand(node, field->slot)));
  return true;
}

typedef struct Fields {
  const FieldInfo *first;
  uint32_t count;
} Fields;

// Without the older spellings, which stand last and which the parser folds into other fields.
static inline Fields fields_of(const irk_module *module, Found node) {
  const NodeKind kind = (NodeKind)node_or_none(module, node)->kind;
  Fields fields = {fields_begin(kind), (uint32_t)(fields_end(kind) - fields_begin(kind))};
  while (fields.count && (fields.first[fields.count - 1].traits & INPUT_ONLY))
    fields.count--;
  return fields;
}

uint32_t irk_field_count(const irk_module *module, irk_value node) {
  return fields_of(module, find(module, node)).count;
}

bool irk_field_at(const irk_module *module, irk_value node, uint32_t index, irk_field *field) {
  const Found found = find(module, node);
  const Fields fields = fields_of(module, found);
  return give(module, found, index < fields.count ? &fields.first[index] : NULL, field);
}

bool irk_field_named(const irk_module *module, irk_value node, const char *name, irk_field *field) {
  const Found found = find(module, node);
  const Fields fields = fields_of(module, found);
  const Str wanted = str_of(name);
  for (const FieldInfo *row = fields.first; row < fields.first + fields.count; row++) {
    if (str_equal((Str){field_names[row->name].text, field_names[row->name].length}, wanted))
      return give(module, found, row, field);
  }
  return give(module, found, NULL, field);
}
