#include "edit/remap.h"

#include "analysis/references.h"

typedef struct Remap {
  Module *module;
  Arena *arena;
  const Mapping *mapping;
  DenseMap types;
  DenseMap constants;
  DenseMap attr_lists; // to the new id plus one
  TypeIdArray structs; // identified ones whose members are still to do; they may chain without limit
  TypeIdArray type_stack;
  ValueIdArray value_stack;
} Remap;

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
  const Type *const type = type_at(module, id);
  const TypeId element = map_nested_type(remap, type->element);
  const TypeId *const members = push_members(remap, type);
  const uint32_t count = type->member_count;
  remap->type_stack.count -= count;
  switch ((TypeKind)type->kind) {
  case TYPE_POINTER: return type_pointer(module, element, (uint32_t)type->size);
  case TYPE_ARRAY: return type_array(module, element, type->size);
  case TYPE_VECTOR: return type_shaped_like(module, id, element);
  case TYPE_STRUCT: return type_struct(module, members, count, type->flags & TYPE_PACKED);
  case TYPE_FUNCTION: return type_function(module, element, members, count, type->flags & TYPE_VARIADIC);
  case TYPE_TARGET:
    return type_target(module, type->name, members, count, (const uint32_t *)type->members + count,
                       (uint32_t)type->size);
#include "lang/simple_type_cases.def"
  case TYPE_INTEGER: break;
  }
  return id;
}

static TypeId map_nested_type(Remap *remap, TypeId id) {
  TypeId mapped = (TypeId)dense_get(&remap->types, id);
  if (mapped || !id)
    return mapped;
  if (type_at(remap->module, id)->flags & TYPE_IDENTIFIED) {
    ARRAY_PUSH(remap->arena, &remap->structs, id);
    mapped = id;
  } else {
    mapped = remap->mapping->type(remap->mapping->context, rebuild_type(remap, id));
  }
  *dense_slot(remap->arena, &remap->types, id) = mapped;
  return mapped;
}

static TypeId map_type(Remap *remap, TypeId id) {
  if (!remap->mapping->type)
    return id;
  const TypeId mapped = map_nested_type(remap, id);
  while (remap->structs.count) {
    const TypeId next = ARRAY_POP(&remap->structs);
    const Type *const type = type_at(remap->module, next);
    const TypeId *const members = push_members(remap, type);
    remap->type_stack.count = 0;
    if (memcmp(members, type->members, type->member_count * sizeof(TypeId)) != 0)
      type_set_members(remap->module, next, members, type->member_count, type->flags & TYPE_PACKED);
  }
  return mapped;
}

ValueId constant_remake(const Module *module, ValueId original, const Constant *head,
                        const ValueId *operands) {
  if (head->kind == CONSTANT_AGGREGATE)
    return constant_aggregate(module, head->type, operands, head->operand_count);
  return constant_make(module, head, operands, constant_data(constant_at(module, original)));
}

static ValueId map_value(Remap *remap, ValueId value);

static ValueId rebuild_constant(Remap *remap, ValueId id) {
  const Constant *const constant = constant_at(remap->module, id);
  Constant head = *constant;
  head.type = map_type(remap, head.type);
  head.element_type = map_type(remap, head.element_type);
  bool changed = head.type != constant->type || head.element_type != constant->element_type;
  const uint32_t base = remap->value_stack.count;
  ARRAY_RESERVE(remap->arena, &remap->value_stack, 1U);
  for (uint32_t i = 0; i < constant->operand_count; i++) {
    const ValueId operand = map_value(remap, constant->operands[i]);
    ARRAY_PUSH(remap->arena, &remap->value_stack, operand);
    changed = changed || operand != constant->operands[i];
  }
  remap->value_stack.count = base;
  return changed ? constant_remake(remap->module, id, &head, remap->value_stack.items + base) : id;
}

static ValueId map_value(Remap *remap, ValueId value) {
  if (value_kind(value) == VALUE_MD_CONSTANT)
    return md_as_operand(md_wrap(map_value(remap, md_unwrap(operand_as_md(value)))));
  if (value_kind(value) != VALUE_CONSTANT || !value)
    return value;
  ValueId mapped = (ValueId)dense_get(&remap->constants, value);
  if (!mapped) {
    mapped = rebuild_constant(remap, value);
    if (remap->mapping->constant && value_kind(mapped) == VALUE_CONSTANT)
      mapped = remap->mapping->constant(remap->mapping->context, mapped);
    *dense_slot(remap->arena, &remap->constants, value) = mapped;
  }
  return mapped;
}

static AttrSetId map_attr_set(Remap *remap, AttrSetId id, uint32_t slot) {
  const AttrSet *const set = attr_set_at(remap->module, id);
  for (uint64_t i = 0; i < set->count && set->attrs[i].kind != ATTR_STRING; i++) {
    Attr attr = set->attrs[i];
    if (attr_info[attr.kind].form != ATTR_FORM_TYPE)
      continue;
    attr.type = map_type(remap, attr.type);
    if (attr.type != set->attrs[i].type)
      id = attr_set_with(remap->module, id, attr);
  }
  if (id && remap->mapping->attr_set)
    id = remap->mapping->attr_set(remap->mapping->context, id, (AttrSlot)min_u32(slot, SLOT_FIRST_PARAM));
  return id;
}

static AttrListId map_attr_list(Remap *remap, AttrListId id) {
  Arena *const arena = remap->arena;
  if (!dense_get(&remap->attr_lists, id)) {
    const AttrList *const list = attr_list_at(remap->module, id);
    AttrSetId *const sets = ARENA_NEW(arena, AttrSetId, list->count);
    for (uint32_t slot = 0; slot < list->count; slot++)
      sets[slot] = map_attr_set(remap, list->sets[slot], slot);
    *dense_slot(arena, &remap->attr_lists, id) = attr_list_make(remap->module, sets, list->count) + 1U;
  }
  return (AttrListId)(dense_get(&remap->attr_lists, id) - 1);
}

static void visit_type(void *remap, TypeId *type) { *type = map_type(remap, *type); }
static void visit_attributes(void *remap, AttrListId *list) { *list = map_attr_list(remap, *list); }

static void visit_values(void *remap, ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    values[i] = map_value(remap, values[i]);
}

void remap_module(Module *module, const Mapping *mapping, Arena *arena, Site *site) {
  Remap remap = {.module = module, .arena = arena, .mapping = mapping};
  walk_module_references(&(ReferenceWalk){.module = module,
                                          .type = mapping->type ? visit_type : NULL,
                                          .values = mapping->type || mapping->constant ? visit_values : NULL,
                                          .attributes = visit_attributes,
                                          .context = &remap,
                                          .site = site});
}
