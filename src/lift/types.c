// Today only an identified struct can lie on a cycle. So a struct is identified if it has a name or leads to
// a cycle, and if cycles remain, pointers become opaque, which cuts them all. A type that contains itself
// outright can have no value, and is left opaque.
#include "lift/types.h"

#include "edit/remap.h"

typedef enum TypeMark { UNSEEN, OPEN, FINITE, ENDLESS } TypeMark;

typedef struct Visit {
  uint32_t type;
  uint32_t next_part;
} Visit;

typedef struct TypeSort {
  const TypeGraph *graph;
  Arena *arena;
  bool *identified;
  bool *hollow;   // identified, and without members
  bool *cut;      // a pointer that is made without its pointee
  uint8_t *marks; // TypeMark
  U32Array order; // the finite types, each after its parts
  ARRAY(Visit) stack;
} TypeSort;

static uint32_t part_of(const TypeGraph *graph, uint32_t id, uint32_t index) {
  return graph->parts[graph->types[id].first_part + index];
}

static uint32_t needed_parts(const TypeSort *sort, uint32_t id) {
  return sort->identified[id] || sort->cut[id] ? 0 : sort->graph->types[id].part_count;
}

static void open_type(TypeSort *sort, uint32_t id) {
  if (sort->marks[id] == UNSEEN) {
    sort->marks[id] = OPEN;
    ARRAY_PUSH(sort->arena, &sort->stack, (Visit){id, 0});
  }
}

static void close_type(TypeSort *sort, uint32_t id) {
  bool finite = true;
  for (uint32_t i = 0; i < needed_parts(sort, id); i++)
    finite = finite && sort->marks[part_of(sort->graph, id, i)] == FINITE;
  sort->marks[id] = finite ? FINITE : ENDLESS;
  if (finite)
    ARRAY_PUSH(sort->arena, &sort->order, id);
}

// Returns whether all are finite.
static bool sort_types(TypeSort *sort) {
  const uint32_t count = sort->graph->count;
  memset(sort->marks, UNSEEN, count);
  sort->order.count = 0;
  for (uint32_t id = 0; id < count; id++) {
    open_type(sort, id);
    while (sort->stack.count) {
      Visit *const visit = &ARRAY_LAST(&sort->stack);
      if (visit->next_part < needed_parts(sort, visit->type))
        open_type(sort, part_of(sort->graph, visit->type, visit->next_part++));
      else
        close_type(sort, ARRAY_POP(&sort->stack).type);
    }
  }
  return sort->order.count == count;
}

static void find_hollow_types(TypeSort *sort, Findings *findings) {
  const TypeGraph *const graph = sort->graph;
  for (uint32_t id = 0; id < graph->count; id++)
    sort->cut[id] = graph->types[id].kind == TYPE_POINTER;
  sort_types(sort);
  Pos first = POS_NONE;
  for (uint32_t id = 0; id < graph->count; id++) {
    const StructuralType *const type = &graph->types[id];
    const bool endless = sort->marks[id] == ENDLESS && type->kind != TYPE_FUNCTION;
    sort->hollow[id] = endless || (type->flags & TYPE_OPAQUE);
    first = endless ? min_u32(first, type->pos) : first;
  }
  if (first != POS_NONE)
    report(findings, RULE_LIFTED, ALL_RELEASES, site_at(first),
           "a type contains itself other than through a pointer, and is now opaque");
}

static bool has_no_typed_form(const TypeGraph *graph, uint32_t id) {
  const TypeId pointee =
      graph->types[id].kind == TYPE_POINTER ? graph->types[part_of(graph, id, 0)].lifted : TY_NONE;
  return pointee == TY_VOID || pointee == TY_LABEL || pointee == TY_METADATA;
}

// Returns whether any pointer is cut.
static bool break_cycles(TypeSort *sort) {
  const TypeGraph *const graph = sort->graph;
  bool cuts = false;
  for (uint32_t id = 0; id < graph->count; id++) {
    sort->identified[id] =
        sort->hollow[id] || (graph->types[id].kind == TYPE_STRUCT && graph->types[id].name.size);
    cuts |= has_no_typed_form(graph, id);
  }
  for (uint32_t id = 0; id < graph->count; id++)
    sort->cut[id] &= cuts;
  if (sort_types(sort))
    return cuts;
  for (uint32_t id = 0; id < graph->count; id++)
    sort->identified[id] |= sort->marks[id] == ENDLESS && graph->types[id].kind == TYPE_STRUCT;
  if (sort_types(sort))
    return false;
  for (uint32_t id = 0; id < graph->count; id++)
    sort->cut[id] = sort->marks[id] == ENDLESS && graph->types[id].kind == TYPE_POINTER;
  sort_types(sort);
  return true;
}

static const TypeId *lifted_parts(const TypeSort *sort, uint32_t id, TypeIdArray *room) {
  const TypeGraph *const graph = sort->graph;
  room->count = 0;
  ARRAY_RESERVE(sort->arena, room, graph->types[id].part_count + 1);
  for (uint32_t i = 0; i < graph->types[id].part_count; i++)
    room->items[i] = graph->types[part_of(graph, id, i)].lifted;
  return room->items;
}

static TypeId literal_type(const Module *module, const StructuralType *type, const TypeId *parts) {
  switch (type->kind) {
  case TYPE_FUNCTION:
    return type_function(module, parts[0], parts + 1, type->part_count - 1, type->flags & TYPE_VARIADIC);
  case TYPE_STRUCT: return type_struct(module, parts, type->part_count, type->flags & TYPE_PACKED);
  case TYPE_ARRAY: return type_array(module, parts[0], type->size);
  case TYPE_VECTOR: return type_vector(module, parts[0], (uint32_t)type->size, false);
  case TYPE_POINTER: return type_pointer(module, parts[0], (uint32_t)type->size);
  default: return type->lifted;
  }
}

static void create_leaves(const TypeSort *sort, const Module *module) {
  DenseMap taken = {0};
  uint32_t unnamed = 0;
  for (uint32_t id = 0; id < sort->graph->count; id++) {
    StructuralType *const type = &sort->graph->types[id];
    if (sort->cut[id]) {
      const TypeId stand_in =
          module->opaque_pointers ? TY_NONE : type_new_identified(module, STR_EMPTY, unnamed++);
      type->lifted = type_pointer(module, stand_in, (uint32_t)type->size);
    } else if (sort->identified[id]) {
      const StrId name = module_intern(module, type->name);
      const bool named = name && !(*dense_slot(sort->arena, &taken, name))++;
      type->lifted =
          named ? type_new_identified(module, name, 0) : type_new_identified(module, STR_EMPTY, unnamed++);
    }
  }
}

static void create_types(const TypeSort *sort, Module *module) {
  const TypeGraph *const graph = sort->graph;
  TypeIdArray room = {0};
  create_leaves(sort, module);
  for (uint32_t i = 0; i < sort->order.count; i++) {
    const uint32_t id = sort->order.items[i];
    if (!sort->identified[id] && !sort->cut[id])
      graph->types[id].lifted = literal_type(module, &graph->types[id], lifted_parts(sort, id, &room));
  }
  for (uint32_t id = 0; id < graph->count; id++) {
    const StructuralType *const type = &graph->types[id];
    if (sort->identified[id] && !sort->hollow[id])
      type_set_members(module, type->lifted, lifted_parts(sort, id, &room), type->part_count,
                       type->flags & TYPE_PACKED);
    if (sort->cut[id] && graph->pointees)
      *dense_slot(&module->arena, graph->pointees, type_at(module, type->lifted)->element) =
          graph->types[part_of(graph, id, 0)].lifted;
  }
}

void lift_structural_types(Module *module, const TypeGraph *graph, Findings *findings) {
  Scratch scratch;
  TypeSort sort = {.graph = graph, .arena = scratch_open(&scratch)};
  sort.identified = ARENA_NEW(sort.arena, bool, graph->count);
  sort.hollow = ARENA_NEW(sort.arena, bool, graph->count);
  sort.cut = ARENA_NEW(sort.arena, bool, graph->count);
  sort.marks = ARENA_NEW(sort.arena, uint8_t, graph->count);
  find_hollow_types(&sort, findings);
  module->opaque_pointers = break_cycles(&sort) && !graph->pointees;
  create_types(&sort, module);
  scratch_close(&scratch);
}

// In such a module, making a type anew is enough to take its pointees out.
static TypeId same_type(void *context, TypeId type) {
  (void)context;
  return type;
}

void lift_to_opaque_pointers(Module *module) {
  Scratch scratch;
  module->opaque_pointers = true;
  remap_module(module, &(Mapping){.type = same_type}, scratch_open(&scratch), NULL);
  scratch_close(&scratch);
}

static TypeId literal_if_marked(void *context, TypeId type) {
  const TypeId literal = (TypeId)dense_get(context, type);
  return literal ? literal : type;
}

void lift_to_literal_structs(Module *module, DenseMap *literals) {
  Scratch scratch;
  remap_module(module, &(Mapping){.type = same_type, .identified = literal_if_marked, .context = literals},
               scratch_open(&scratch), NULL);
  scratch_close(&scratch);
}
