#include "convert/properties.h"

#include "lift/lift.h"

Str string_in(const Conversion *conversion, AttrSetId id, Str key) {
  const Module *const module = conversion->module;
  const Attr *const attr = attr_set_find_string(module, attr_set_at(module, id), key);
  return !attr ? (Str){0} : attr->value ? module_string(module, attr->value) : STR("");
}

AttrSetId with_string(const Conversion *conversion, AttrSetId id, Str key, Str value) {
  Attr attr = {.kind = ATTR_STRING, .key = module_intern(conversion->module, key)};
  attr.value = module_intern(conversion->module, value);
  return attr_set_with(conversion->module, id, attr);
}

AttrSetId without_string(const Conversion *conversion, AttrSetId id, Str key) {
  const AttrSet *const set = attr_set_at(conversion->module, id);
  const Attr *const unwanted = attr_set_find_string(conversion->module, set, key);
  if (!unwanted)
    return id;
  Attr *const attrs = arena_copy(conversion->arena, set->attrs, set->count * sizeof(Attr));
  attrs[unwanted - set->attrs] = attrs[set->count - 1];
  return attr_set_make(conversion->module, attrs, (uint32_t)set->count - 1);
}

char feature_sign(Str list, Str name) {
  char sign = 0;
  while (list.size) {
    const Str feature = str_split(&list, ',');
    if (feature.size && str_equal(str_after(feature, 1), name))
      sign = feature.data[0];
  }
  return sign;
}

void convert_each_function(Conversion *conversion, FunctionVisitor *visit, void *context) {
  const Module *const module = conversion->module;
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const function = global_at(module, module->order.items[i]);
    if (function->kind != GLOBAL_FUNCTION)
      continue;
    conversion->site = site_of_global(module, module->order.items[i]);
    const AttrSetId before = attr_list_slot(attr_list_at(module, function->attrs), SLOT_FUNCTION);
    const AttrSetId after = visit(conversion, function, before, context);
    if (after != before)
      function->attrs = attr_list_with(module, function->attrs, SLOT_FUNCTION, after);
  }
}

static NamedMetadata *module_flags(const Conversion *conversion) {
  return module_find_named_metadata(conversion->module, MODULE_FLAGS);
}

static Node *well_formed_flag(const Conversion *conversion, MdId md) {
  Node *const flag = convert_node_at(conversion, NULL, md);
  return flag && flag->kind == NODE_TUPLE && flag->size == FLAG_OPERANDS ? flag : NULL;
}

// Where the list has it, or null.
static MdId *find_flag(const Conversion *conversion, Str key) {
  const NamedMetadata *const flags = module_flags(conversion);
  for (uint32_t i = 0; flags && i < flags->nodes.count; i++) {
    const Node *const flag = well_formed_flag(conversion, flags->nodes.items[i]);
    if (flag && str_equal(md_text(conversion->module, node_operand(flag, FLAG_ID)), key))
      return &flags->nodes.items[i];
  }
  return NULL;
}

uint64_t flag_number(const Conversion *conversion, Str key) {
  uint64_t number = 0;
  return constant_as_unsigned(conversion->module, md_unwrap(module_flag(conversion->module, key)), &number)
             ? number
             : 0;
}

void set_flag(Conversion *conversion, Str key, uint64_t number, Behaviour behaviour) {
  const MdId value = md_wrap(constant_int(conversion->module, TY_I32, (int64_t)number));
  const MdId *const flag = find_flag(conversion, key);
  if (flag)
    well_formed_flag(conversion, *flag)->words[FLAG_VALUE] = value;
  else
    lift_add_flag(conversion->module, behaviour, key, value, POS_NONE);
}

void remove_flag(Conversion *conversion, Str key) {
  MdId *const flag = find_flag(conversion, key);
  if (!flag)
    return;
  MdIdArray *const list = &module_flags(conversion)->nodes;
  list->count--;
  memmove(flag, flag + 1, (size_t)(list->items + list->count - flag) * sizeof *flag);
}

void filter_module_flags(Conversion *conversion, FlagTest *goes) {
  NamedMetadata *const flags = module_flags(conversion);
  if (!flags)
    return;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < flags->nodes.count; i++) {
    const Node *const flag = well_formed_flag(conversion, flags->nodes.items[i]);
    if (!flag || !goes(conversion, flag))
      flags->nodes.items[kept++] = flags->nodes.items[i];
  }
  flags->nodes.count = kept;
}
