// Old types were structural, and any of them could lie on a cycle. Today only an identified struct can.
// So a struct is identified if it has a name or leads to a cycle, and if cycles remain, pointers become
// opaque, which cuts them all. A type that contains itself outright can have no value, and is left opaque.
#include "bytecode/decoder.h"

typedef enum TypeMark { UNSEEN, OPEN, FINITE, ENDLESS } TypeMark;

typedef struct Visit {
  OldTypeId type;
  uint32_t next_part;
} Visit;

typedef struct TypeSort {
  const BytecodeDecoder *d;
  Arena *arena;
  bool follows_pointers;
  bool *identified;
  bool *hollow;         // identified, and without members
  uint8_t *marks;       // Mark
  OldTypeIdArray order; // the finite types, each after its parts
  ARRAY(Visit) stack;
} TypeSort;

static uint32_t needed_parts(const TypeSort *sort, OldTypeId id) {
  const bool is_leaf =
      sort->identified[id] || (kind_of(sort->d, id) == KIND_POINTER && !sort->follows_pointers);
  return is_leaf ? 0 : old_type(sort->d, id)->part_count;
}

static void open_type(TypeSort *sort, OldTypeId id) {
  if (sort->marks[id] == UNSEEN) {
    sort->marks[id] = OPEN;
    ARRAY_PUSH(sort->arena, &sort->stack, (Visit){id, 0});
  }
}

static void close_type(TypeSort *sort, OldTypeId id) {
  bool finite = true;
  for (uint32_t i = 0; i < needed_parts(sort, id); i++)
    finite = finite && sort->marks[part_of(sort->d, id, i)] == FINITE;
  sort->marks[id] = finite ? FINITE : ENDLESS;
  if (finite)
    ARRAY_PUSH(sort->arena, &sort->order, id);
}

// Returns whether all are finite.
static bool sort_types(TypeSort *sort) {
  const uint32_t count = sort->d->source->types.count;
  memset(sort->marks, UNSEEN, count);
  sort->order.count = 0;
  for (uint32_t id = 0; id < count; id++) {
    open_type(sort, (OldTypeId)id);
    while (sort->stack.count) {
      Visit *const visit = &ARRAY_LAST(&sort->stack);
      if (visit->next_part < needed_parts(sort, visit->type))
        open_type(sort, part_of(sort->d, visit->type, visit->next_part++));
      else
        close_type(sort, ARRAY_POP(&sort->stack).type);
    }
  }
  return sort->order.count == count;
}

static bool has_no_typed_form(const BytecodeDecoder *d, OldTypeId id) {
  return kind_of(d, id) == KIND_POINTER && !kind_has_values(kind_of(d, part_of(d, id, 0)));
}

static void find_hollow_types(TypeSort *sort) {
  const BytecodeDecoder *const d = sort->d;
  Pos first = POS_NONE;
  sort_types(sort);
  for (uint32_t id = 0; id < d->source->types.count; id++) {
    const OldType *const type = old_type(d, (OldTypeId)id);
    const bool endless = sort->marks[id] == ENDLESS && type->kind != KIND_FUNCTION;
    sort->hollow[id] = endless || type->kind == KIND_OPAQUE;
    first = endless ? min_u32(first, type->pos) : first;
  }
  if (first != POS_NONE)
    report(d->findings, RULE_LIFTED, ALL_RELEASES, site_at(first),
           "a type contains itself other than through a pointer, and is now opaque");
}

static void break_cycles(TypeSort *sort, Module *module) {
  const BytecodeDecoder *const d = sort->d;
  const uint32_t count = d->source->types.count;
  for (uint32_t id = 0; id < count; id++) {
    const OldType *const type = old_type(d, (OldTypeId)id);
    sort->identified[id] = sort->hollow[id] || (type->kind == KIND_STRUCT && type->name.size);
    module->opaque_pointers |= has_no_typed_form(d, (OldTypeId)id);
  }
  sort->follows_pointers = !module->opaque_pointers;
  if (sort_types(sort))
    return;
  for (uint32_t id = 0; id < count; id++)
    sort->identified[id] |= sort->marks[id] == ENDLESS && kind_of(d, (OldTypeId)id) == KIND_STRUCT;
  if (sort_types(sort))
    return;
  module->opaque_pointers = true;
  sort->follows_pointers = false;
  sort_types(sort);
}

// A pointer that is opaque may come before its pointee, which is then still TY_NONE.
static void lift_parts(const BytecodeDecoder *d, OldTypeId id, TypeId *parts) {
  for (uint32_t i = 0; i < old_type(d, id)->part_count; i++)
    parts[i] = lifted(d, part_of(d, id, i));
}

static TypeId structural_type(const Module *module, const OldType *type, const TypeId *parts) {
  switch (type->kind) {
  case KIND_FUNCTION: return type_function(module, parts[0], parts + 1, type->part_count - 1, type->variadic);
  case KIND_STRUCT: return type_struct(module, parts, type->part_count, false);
  case KIND_ARRAY: return type_array(module, parts[0], type->length);
  case KIND_VECTOR: return type_vector(module, parts[0], (uint32_t)type->length, false);
  case KIND_POINTER: return type_pointer(module, parts[0], 0);
  default: return type->lifted;
  }
}

static void create_identified(const TypeSort *sort, Source *source, const Module *module) {
  DenseMap taken = {0};
  uint32_t unnamed = 0;
  for (uint32_t id = 0; id < source->types.count; id++) {
    if (!sort->identified[id])
      continue;
    OldType *const type = &source->types.items[id];
    const StrId name = module_intern(module, type->name);
    const bool named = name && !(*dense_slot(sort->arena, &taken, name))++;
    type->lifted =
        named ? type_new_identified(module, name, 0) : type_new_identified(module, STR_EMPTY, unnamed++);
  }
}

void lift_types(BytecodeDecoder *d, Source *source, Module *module) {
  Scratch scratch;
  TypeSort sort = {.d = d, .arena = scratch_open(&scratch)};
  sort.identified = ARENA_NEW(sort.arena, bool, source->types.count);
  sort.marks = ARENA_NEW(sort.arena, uint8_t, source->types.count);
  sort.hollow = ARENA_NEW(sort.arena, bool, source->types.count);
  find_hollow_types(&sort);
  break_cycles(&sort, module);
  create_identified(&sort, source, module);
  TypeId *const parts = ARENA_NEW(sort.arena, TypeId, source->parts.count);
  for (uint32_t i = 0; i < sort.order.count; i++) {
    const OldTypeId id = sort.order.items[i];
    lift_parts(d, id, parts);
    if (!sort.identified[id])
      source->types.items[id].lifted = structural_type(module, old_type(d, id), parts);
  }
  for (uint32_t i = 0; i < source->types.count; i++) {
    const OldTypeId id = (OldTypeId)i;
    if (!sort.identified[id] || sort.hollow[id])
      continue;
    lift_parts(d, id, parts);
    type_set_members(module, lifted(d, id), parts, old_type(d, id)->part_count, false);
  }
  scratch_close(&scratch);
}

TypeLayout sized_layout(BytecodeDecoder *d, OldTypeId type) {
  const TypeLayout layout = layout_of(&d->layout, lifted(d, type));
  if (!layout.sized || kind_of(d, type) == KIND_LABEL)
    no_modern_form(d, "a value of the %s %T has no modern form",
                   kind_of(d, type) == KIND_OPAQUE ? "opaque type" : "unsized type", lifted(d, type));
  return layout;
}
