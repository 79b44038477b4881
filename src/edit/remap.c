#include "edit/remap.h"

#include "analysis/references.h"

static const Module *source_of(const Remap *remap) {
  return remap->mapping->source ? remap->mapping->source : remap->module;
}

StrId remap_string(Remap *remap, StrId id) {
  if (!remap->mapping->source || id < STR_KNOWN_COUNT)
    return id;
  uint32_t *const mapped = dense_slot(remap->arena, &remap->strings, id);
  if (!*mapped)
    *mapped = module_intern(remap->module, module_string(remap->mapping->source, id));
  return (StrId)*mapped;
}

static TypeId map_nested_type(Remap *remap, TypeId id);

// Leaves the new members on the stack, and returns them.
static const TypeId *push_members(Remap *remap, const Type *type) {
  const uint32_t base = remap->type_stack.count;
  ARRAY_RESERVE(remap->arena, &remap->type_stack, 1U);
  for (uint32_t i = 0; i < type->member_count; i++) {
    const TypeId member = map_nested_type(remap, type->members[i]);
    ARRAY_PUSH(remap->arena, &remap->type_stack, member);
  }
  return remap->type_stack.items + base;
}

static TypeId rebuild_type(Remap *remap, TypeId id) {
  const Module *const module = remap->module;
  const Type *const type = type_at(source_of(remap), id);
  const TypeId element = map_nested_type(remap, type->element);
  const TypeId *const members = push_members(remap, type);
  const uint32_t count = type->member_count;
  remap->type_stack.count -= count;
  switch ((TypeKind)type->kind) {
  case TYPE_POINTER: return type_pointer(module, element, (uint32_t)type->size);
  case TYPE_ARRAY: return type_array(module, element, type->size);
  case TYPE_VECTOR: return type_vector(module, element, (uint32_t)type->size, type->flags & TYPE_SCALABLE);
  case TYPE_STRUCT: return type_struct(module, members, count, type->flags & TYPE_PACKED);
  case TYPE_FUNCTION: return type_function(module, element, members, count, type->flags & TYPE_VARIADIC);
  case TYPE_TARGET:
    return type_target(module, remap_string(remap, type->name), members, count,
                       (const uint32_t *)type->members + count, (uint32_t)type->size);
  case TYPE_INTEGER: return type_integer(module, (uint32_t)type->size);
  case TYPE_BYTE: return type_byte(module, (uint32_t)type->size);
#include "lang/simple_type_cases.def"
    break;
  }
  return id;
}

static TypeId map_nested_type(Remap *remap, TypeId id) {
  TypeId mapped = (TypeId)dense_get(&remap->types, id);
  if (mapped || !id)
    return mapped;
  const Mapping *const mapping = remap->mapping;
  if (type_at(source_of(remap), id)->flags & TYPE_IDENTIFIED) {
    mapped = mapping->identified ? mapping->identified(mapping->context, id) : id;
    if (!mapping->source || type_at(remap->module, mapped)->flags & TYPE_OPAQUE)
      ARRAY_PUSH(remap->arena, &remap->structs, id);
  } else {
    mapped = rebuild_type(remap, id);
    mapped = mapping->type ? mapping->type(mapping->context, mapped) : mapped;
  }
  *dense_slot(remap->arena, &remap->types, id) = mapped;
  return mapped;
}

static void map_members(Remap *remap, TypeId id) {
  const Type *const type = type_at(source_of(remap), id);
  const TypeId *const members = push_members(remap, type);
  remap->type_stack.count = 0;
  if (remap->mapping->source ? !(type->flags & TYPE_OPAQUE)
                             : memcmp(members, type->members, type->member_count * sizeof(TypeId)) != 0)
    type_set_members(remap->module, (TypeId)dense_get(&remap->types, id), members, type->member_count,
                     type->flags & TYPE_PACKED);
}

TypeId remap_type(Remap *remap, TypeId id) {
  if (!remap->mapping->type && !remap->mapping->source)
    return id;
  const TypeId mapped = map_nested_type(remap, id);
  while (remap->structs.count)
    map_members(remap, ARRAY_POP(&remap->structs));
  return mapped;
}

static ValueId make_constant(const Module *module, const Constant *head, const ValueId *operands, Str data) {
  if (head->kind == CONSTANT_AGGREGATE)
    return constant_aggregate(module, head->type, operands, head->operand_count);
  return constant_make(module, head, operands, data);
}

ValueId constant_remake(const Module *module, ValueId original, const Constant *head,
                        const ValueId *operands) {
  return make_constant(module, head, operands, constant_data(constant_at(module, original)));
}

// The data of two kinds of constant holds ids.
static Str map_data(Remap *remap, const Constant *constant) {
  const Str data = constant_data(constant);
  if (!remap->mapping->source || !data.size)
    return data;
  if (constant->kind == CONSTANT_ASM) {
    const InlineAsm old = constant_inline_asm(constant);
    const InlineAsm copy = {remap_string(remap, old.text), remap_string(remap, old.constraints)};
    return (Str){arena_copy(remap->arena, &copy, sizeof copy), sizeof copy};
  }
  if (constant->kind != CONSTANT_EXPR)
    return data;
  const InRange old = constant_inrange(constant);
  const InRange copy = {old.operand, remap_value(remap, old.start), remap_value(remap, old.end)};
  return (Str){arena_copy(remap->arena, &copy, sizeof copy), sizeof copy};
}

static ValueId map_operand(Remap *remap, const Constant *constant, uint32_t index) {
  const ValueId operand = constant->operands[index];
  if (constant->kind == CONSTANT_BLOCK_ADDRESS && value_global(operand) && remap->mapping->global)
    return remap->mapping->global(remap->mapping->context, value_global(operand), true);
  return remap_value(remap, operand);
}

static ValueId rebuild_constant(Remap *remap, ValueId id) {
  const Constant *const constant = constant_at(source_of(remap), id);
  Constant head = *constant;
  head.type = remap_type(remap, head.type);
  head.element_type = remap_type(remap, head.element_type);
  const Str data = map_data(remap, constant);
  bool changed =
      remap->mapping->source || head.type != constant->type || head.element_type != constant->element_type;
  bool lost = false;
  const uint32_t base = remap->value_stack.count;
  ARRAY_RESERVE(remap->arena, &remap->value_stack, 1U);
  for (uint32_t i = 0; i < constant->operand_count && !lost; i++) {
    const ValueId operand = map_operand(remap, constant, i);
    ARRAY_PUSH(remap->arena, &remap->value_stack, operand);
    changed = changed || operand != constant->operands[i];
    lost = !operand && constant->operands[i];
  }
  remap->value_stack.count = base;
  if (lost)
    return VALUE_NONE;
  return changed ? make_constant(remap->module, &head, remap->value_stack.items + base, data) : id;
}

static ValueId map_constant(Remap *remap, ValueId value) {
  ValueId mapped = (ValueId)dense_get(&remap->constants, value);
  if (mapped || !value)
    return mapped;
  mapped = rebuild_constant(remap, value);
  if (mapped && remap->mapping->constant && value_kind(mapped) == VALUE_CONSTANT)
    mapped = remap->mapping->constant(remap->mapping->context, mapped);
  *dense_slot(remap->arena, &remap->constants, value) = mapped;
  return mapped;
}

static ValueId map_wrapped(Remap *remap, ValueId wrapper) {
  const ValueId value = md_unwrap(operand_as_md(wrapper));
  const ValueId mapped = remap_value(remap, value);
  return mapped || !value ? md_as_operand(md_wrap(mapped)) : VALUE_NONE;
}

ValueId remap_value(Remap *remap, ValueId value) {
  const Mapping *const mapping = remap->mapping;
  switch (value_kind(value)) {
  case VALUE_CONSTANT: return map_constant(remap, value);
  case VALUE_GLOBAL:
    return mapping->global ? mapping->global(mapping->context, value_global(value), false) : value;
  case VALUE_MD_CONSTANT:
  case VALUE_MD_GLOBAL: return map_wrapped(remap, value);
  case VALUE_MD_NODE:
    return mapping->source ? md_as_operand(mapping->node(mapping->context, operand_as_md(value))) : value;
  case VALUE_BUNDLE:
  case VALUE_MD_STRING: return value_make(value_kind(value), remap_string(remap, (StrId)value_index(value)));
  default: return value;
  }
}

static Attr copy_attr(Remap *remap, Attr attr) {
  if (attr.kind == ATTR_STRING) {
    attr.key = remap_string(remap, attr.key);
    attr.value = remap_string(remap, attr.value);
  } else if (attr_info[attr.kind].form == ATTR_FORM_TYPE) {
    attr.type = remap_type(remap, attr.type);
  } else if (attr_info[attr.kind].form == ATTR_FORM_RANGE) {
    attr.range.start = remap_value(remap, attr.range.start);
    attr.range.end = remap_value(remap, attr.range.end);
  } else if (attr_info[attr.kind].form == ATTR_FORM_RANGE_LIST) {
    attr.ranges = remap_value(remap, attr.ranges);
  }
  return attr;
}

static AttrSetId copy_attr_set(Remap *remap, AttrSetId id) {
  const AttrSet *const set = attr_set_at(remap->mapping->source, id);
  Attr *const attrs = arena_copy(remap->arena, set->attrs, set->count * sizeof(Attr));
  for (uint64_t i = 0; i < set->count; i++)
    attrs[i] = copy_attr(remap, attrs[i]);
  return attr_set_make(remap->module, attrs, (uint32_t)set->count);
}

static AttrSetId map_types_in_set(Remap *remap, AttrSetId id) {
  const AttrSet *const set = attr_set_at(remap->module, id);
  for (uint64_t i = 0; i < set->count && set->attrs[i].kind != ATTR_STRING; i++) {
    Attr attr = set->attrs[i];
    if (attr_info[attr.kind].form != ATTR_FORM_TYPE)
      continue;
    attr.type = remap_type(remap, attr.type);
    if (attr.type != set->attrs[i].type)
      id = attr_set_with(remap->module, id, attr);
  }
  return id;
}

static AttrSetId map_attr_set(Remap *remap, AttrSetId id, AttrSlot slot) {
  if (id && !dense_get(&remap->attr_sets[slot], id)) {
    AttrSetId mapped = remap->mapping->source ? copy_attr_set(remap, id) : map_types_in_set(remap, id);
    if (remap->mapping->attr_set)
      mapped = remap->mapping->attr_set(remap->mapping->context, mapped, slot);
    *dense_slot(remap->arena, &remap->attr_sets[slot], id) = mapped + 1U;
  }
  return id ? (AttrSetId)(dense_get(&remap->attr_sets[slot], id) - 1) : id;
}

static AttrListId map_attr_list(Remap *remap, AttrListId id) {
  Arena *const arena = remap->arena;
  if (!dense_get(&remap->attr_lists, id)) {
    const AttrList *const list = attr_list_at(source_of(remap), id);
    AttrSetId *const sets = ARENA_NEW(arena, AttrSetId, list->count);
    for (uint32_t slot = 0; slot < list->count; slot++)
      sets[slot] = map_attr_set(remap, list->sets[slot], (AttrSlot)min_u32(slot, SLOT_FIRST_PARAM));
    *dense_slot(arena, &remap->attr_lists, id) = attr_list_make(remap->module, sets, list->count) + 1U;
  }
  return (AttrListId)(dense_get(&remap->attr_lists, id) - 1);
}

static void visit_type(void *remap, TypeId *type) { *type = remap_type(remap, *type); }

static void visit_attributes(void *remap, AttrListId *list) { *list = map_attr_list(remap, *list); }

static void visit_values(void *remap, ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    values[i] = remap_value(remap, values[i]);
}

static void visit_string(void *remap, StrId *string) { *string = remap_string(remap, *string); }

static ReferenceWalk walk_for(Remap *remap, Site *site) {
  const Mapping *const mapping = remap->mapping;
  const uint32_t kinds = 1U << VALUE_CONSTANT | 1U << VALUE_MD_CONSTANT |
                         (mapping->global ? 1U << VALUE_GLOBAL | 1U << VALUE_MD_GLOBAL : 0);
  const uint32_t local_kinds =
      1U << VALUE_ARGUMENT | 1U << VALUE_INST | 1U << VALUE_BLOCK | 1U << VALUE_LITERAL;
  return (ReferenceWalk){
      .module = remap->module,
      .type = mapping->type || mapping->source ? visit_type : NULL,
      .values = mapping->type || mapping->constant || mapping->global ? visit_values : NULL,
      .attributes = mapping->type || mapping->attr_set || mapping->source ? visit_attributes : NULL,
      .string = mapping->source ? visit_string : NULL,
      .ignored_kinds = mapping->source ? local_kinds : ~kinds,
      .known_types = &remap->types,
      .known_constants = &remap->constants,
      .known_attributes = &remap->attr_lists,
      .context = remap,
      .site = site};
}

void remap_global(Remap *remap, GlobalId id) {
  const ReferenceWalk walk = walk_for(remap, NULL);
  walk_global_references(&walk, id);
}

// Most operands that are constants are these, so most bodies then hold nothing to stop for.
static void keep_integers(Remap *remap) {
  for (uint32_t id = constant_count(remap->module); id-- > 0;) {
    const Constant *const constant = constant_at(remap->module, (ValueId)id);
    if (constant->kind == CONSTANT_INT && type_is_integer(remap->module, constant->type))
      *dense_slot(remap->arena, &remap->constants, id) = id;
  }
}

void remap_module(Module *module, const Mapping *mapping, Arena *arena, Site *site) {
  Remap remap = {.module = module, .arena = arena, .mapping = mapping};
  const ReferenceWalk walk = walk_for(&remap, site);
  if (walk.values && !mapping->source)
    keep_integers(&remap);
  walk_module_references(&walk);
}
