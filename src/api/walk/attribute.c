// The attributes of globals and calls, with their values unpacked.
#include "api/walk/handle.h"

#include "ir/attribute.h"

_Static_assert(IRK_ON_FUNCTION == (int)SLOT_FUNCTION && IRK_ON_RESULT == (int)SLOT_RESULT &&
                   IRK_ON_PARAMETER == (int)SLOT_FIRST_PARAM,
               "the public slots must follow AttrSlot");

static inline const AttrSet *find_set(const irk_module *module, irk_value value, uint32_t slot) {
  static const AttrSet none = {0};
  const Found found = find(module, value);
  if (as_inst(found) && opcode_is_call((Opcode)as_inst(found)->opcode))
    return attrs_in(module_of(module), as_inst(found)->call.attrs, slot);
  return as_global(module, found) ? attrs_in(module_of(module), as_global(module, found)->attrs, slot)
                                  : &none;
}

static irk_attribute_form with_numbers(irk_attribute *out, irk_attribute_form form, uint64_t number,
                                       uint64_t second) {
  out->number = number;
  out->second = second;
  return form;
}

static irk_attribute_form unpack_value(const irk_module *module, const Attr *attr, irk_attribute *out) {
  const uint64_t n = attr->number;
  switch ((AttrForm)attr_info[attr->kind].form) {
  case ATTR_FORM_FLAG: break;
  case ATTR_FORM_TYPE: out->type = public_type(module, attr->type); return IRK_ATTRIBUTE_TYPE;
  case ATTR_FORM_ALIGN:
  case ATTR_FORM_BYTES: return with_numbers(out, IRK_ATTRIBUTE_BYTES, n, 0);
  case ATTR_FORM_OPTIONAL_BYTES: return with_numbers(out, n ? IRK_ATTRIBUTE_BYTES : IRK_ATTRIBUTE_FLAG, n, 0);
  case ATTR_FORM_DENORMAL: return with_numbers(out, IRK_ATTRIBUTE_DENORMAL, n & low_bits(4), n >> 4);
  case ATTR_FORM_ALLOC_KIND: return with_numbers(out, IRK_ATTRIBUTE_ALLOC_KIND, n, 0);
  case ATTR_FORM_ALLOC_SIZE: return with_numbers(out, IRK_ATTRIBUTE_ALLOC_SIZE, n >> 32, (uint32_t)n);
  case ATTR_FORM_CAPTURES: return with_numbers(out, IRK_ATTRIBUTE_CAPTURES, n >> 4, n & low_bits(4));
  case ATTR_FORM_MEMORY: return with_numbers(out, IRK_ATTRIBUTE_MEMORY, n, 0);
  case ATTR_FORM_FP_CLASS: return with_numbers(out, IRK_ATTRIBUTE_FP_CLASS, n, 0);
  case ATTR_FORM_UNWIND_TABLE: return with_numbers(out, IRK_ATTRIBUTE_UNWIND_TABLE, n, 0);
  case ATTR_FORM_VSCALE_RANGE: return with_numbers(out, IRK_ATTRIBUTE_VSCALE_RANGE, n >> 32, (uint32_t)n);
  case ATTR_FORM_RANGE:
    out->value = public_constant(module, attr->range.start);
    out->end = public_constant(module, attr->range.end);
    return IRK_ATTRIBUTE_RANGE;
  case ATTR_FORM_RANGE_LIST:
    out->value = public_constant(module, attr->ranges);
    return IRK_ATTRIBUTE_RANGE_LIST;
  }
  return IRK_ATTRIBUTE_FLAG;
}

static Str keyword_of(const Attr *attr) {
  return (Str){attr_info[attr->kind].keyword, attr_info[attr->kind].length};
}

// Either pointer may be null.
static bool give(const irk_module *module, const Attr *attr, irk_attribute *out) {
  if (!out)
    return attr;
  *out = (irk_attribute){.name = {"", 0}, .text = {"", 0}};
  if (attr && attr->kind == ATTR_STRING) {
    out->form = IRK_ATTRIBUTE_STRING;
    out->name = public_interned(module, attr->key);
    out->text = public_interned(module, attr->value);
  } else if (attr) {
    out->form = unpack_value(module, attr, out);
    out->name = public_string(keyword_of(attr));
  }
  return attr;
}

uint32_t irk_attribute_count(const irk_module *module, irk_value value, uint32_t slot) {
  return (uint32_t)find_set(module, value, slot)->count;
}

bool irk_attribute_at(const irk_module *module, irk_value value, uint32_t slot, uint32_t index,
                      irk_attribute *attribute) {
  const AttrSet *const set = find_set(module, value, slot);
  return give(module, index < set->count ? &set->attrs[index] : NULL, attribute);
}

bool irk_attribute_named(const irk_module *module, irk_value value, uint32_t slot, const char *name,
                         irk_attribute *attribute) {
  const AttrSet *const set = find_set(module, value, slot);
  for (uint32_t i = 0; i < set->count && set->attrs[i].kind != ATTR_STRING; i++) {
    if (str_is(keyword_of(&set->attrs[i]), name))
      return give(module, &set->attrs[i], attribute);
  }
  return give(module, NULL, attribute);
}

bool irk_string_attribute_named(const irk_module *module, irk_value value, uint32_t slot, const char *name,
                                irk_attribute *attribute) {
  const AttrSet *const set = find_set(module, value, slot);
  return give(module, set->count ? attr_set_find_string(module_of(module), set, str_of(name)) : NULL,
              attribute);
}
