// What is declared inside a function, but once was listed by the compile unit: a `using` up to LLVM 16, and
// static variables and enumerations up to 22. Later releases move them to the subprogram as they read
// bitcode, even their own.
#include "convert/steps.h"

#include "support/sort.h"

typedef struct LocalEntity {
  MdId owner;
  MdId entity;
} LocalEntity;

typedef struct Mover {
  Module *module;
  Findings *findings;
  Arena *arena;
  ARRAY(LocalEntity) entities;
  MdIdArray list; // the one being made
  MdId empty_list;
} Mover;

// The lists of a unit, in the order in which LLVM goes through them.
static const struct {
  Field field;
  NodeKind kind;
  Releases retained;
} unit_lists[] = {{FIELD_GLOBALS, NODE_VARIABLE_EXPRESSION, WITH_RETAINED_STATICS},
                  {FIELD_IMPORTS, NODE_IMPORTED_ENTITY, WITH_RETAINED_IMPORTS},
                  {FIELD_ENUMS, NODE_COMPOSITE_TYPE, WITH_RETAINED_STATICS}};

MdId enclosing_subprogram(const Module *module, const Body *body, const Node *entity) {
  if (entity->kind == NODE_VARIABLE_EXPRESSION)
    entity = md_node(module, body, node_ref(entity, FIELD_VAR));
  MdId scope = entity ? node_ref(entity, FIELD_SCOPE) : MD_NONE;
  for (uint32_t depth = 0; md_is_node(scope) && depth < NESTING_LIMIT; depth++) {
    const Node *const node = md_node(module, body, scope);
    if (node->kind != NODE_LEXICAL_BLOCK && node->kind != NODE_LEXICAL_BLOCK_FILE)
      return node->kind == NODE_SUBPROGRAM ? scope : MD_NONE;
    scope = node_ref(node, FIELD_SCOPE);
  }
  return MD_NONE;
}

// Null if the field holds no tuple.
static const Node *list_in(const Mover *mover, MdId owner, Field field) {
  const Module *const module = mover->module;
  const Node *const list = md_node(module, NULL, node_ref(md_node(module, NULL, owner), field));
  findings_spend(mover->findings, list ? list->size * sizeof(MdId) : 0);
  return list && list->kind == NODE_TUPLE ? list : NULL;
}

static MdId make_list(Mover *mover, Pos pos) {
  NodePool *const pool = &mover->module->nodes;
  for (uint32_t i = 0; !mover->list.count && !mover->empty_list && i < pool->offsets.count; i++) {
    const Node *const node = pool_node(pool, i);
    if (node->kind == NODE_TUPLE && !node->size && !node->distinct)
      mover->empty_list = md_make(VALUE_MD_NODE, i);
  }
  if (!mover->list.count && mover->empty_list)
    return mover->empty_list;
  const Node head = {.kind = NODE_TUPLE, .pos = pos, .size = mover->list.count};
  return md_make(VALUE_MD_NODE,
                 pool_add(&mover->module->arena, pool, &head, (const uint32_t *)mover->list.items));
}

static void set_list(Mover *mover, MdId owner, Field field) {
  NodeDraft draft = node_draft_from(md_node(mover->module, NULL, owner));
  draft_set(&draft, field, make_list(mover, draft.pos));
  pool_define_draft(&mover->module->arena, &mover->module->nodes, md_index(owner), &draft);
}

static void take_from_unit(Mover *mover, MdId unit, Field field, NodeKind kind) {
  const Node *const list = list_in(mover, unit, field);
  mover->list.count = 0;
  for (uint32_t i = 0; list && i < list->size; i++) {
    const Node *const entity = md_node(mover->module, NULL, node_operand(list, i));
    const MdId subprogram =
        entity && entity->kind == kind ? enclosing_subprogram(mover->module, NULL, entity) : MD_NONE;
    if (subprogram)
      ARRAY_PUSH(mover->arena, &mover->entities, (LocalEntity){subprogram, node_operand(list, i)});
    else
      ARRAY_PUSH(mover->arena, &mover->list, node_operand(list, i));
  }
  if (list && mover->list.count < list->size)
    set_list(mover, unit, field);
}

static int compare_owners(const void *left, const void *right, const void *context) {
  (void)context;
  return (int)((const LocalEntity *)left)->owner - (int)((const LocalEntity *)right)->owner;
}

// Adds each entity to a list of its owner, unless that has it.
static void give_to_owners(Mover *mover, Field field) {
  const LocalEntity *const entities = mover->entities.items;
  sort_stable(mover->entities.items, mover->entities.count, sizeof(LocalEntity), compare_owners, NULL);
  DenseMap holders = {0};
  for (uint32_t i = 0; i < mover->entities.count;) {
    const MdId owner = entities[i].owner;
    const Node *const before = list_in(mover, owner, field);
    mover->list.count = 0;
    for (uint32_t k = 0; before && k < before->size; k++) {
      ARRAY_PUSH(mover->arena, &mover->list, node_operand(before, k));
      if (md_is_node(node_operand(before, k)))
        *dense_slot(mover->arena, &holders, md_index(node_operand(before, k))) = owner;
    }
    for (; i < mover->entities.count && entities[i].owner == owner; i++) {
      uint32_t *const holder = dense_slot(mover->arena, &holders, md_index(entities[i].entity));
      if (*holder != owner)
        ARRAY_PUSH(mover->arena, &mover->list, entities[i].entity);
      *holder = owner;
    }
    set_list(mover, owner, field);
  }
  mover->entities.count = 0;
}

void retain_local_entities(Conversion *conversion) {
  Module *const module = conversion->module;
  const NamedMetadata *const units = module_find_named_metadata(module, STR("llvm.dbg.cu"));
  Mover mover = {.module = module, .findings = conversion->findings, .arena = conversion->arena};
  for (uint32_t i = 0; units && i < units->nodes.count; i++) {
    for (size_t k = 0; md_is_node(units->nodes.items[i]) && k < COUNT_OF(unit_lists); k++) {
      if (module_was_parsed(module) ? conversion_enters(conversion, unit_lists[k].retained)
                                    : target_in(conversion, unit_lists[k].retained))
        take_from_unit(&mover, units->nodes.items[i], unit_lists[k].field, unit_lists[k].kind);
    }
  }
  give_to_owners(&mover, FIELD_RETAINED_NODES);
}

static void take_from_subprogram(Mover *mover, MdId subprogram, NodeKind kind) {
  const Module *const module = mover->module;
  const Node *const list = list_in(mover, subprogram, FIELD_RETAINED_NODES);
  const MdId unit = node_ref(md_node(module, NULL, subprogram), FIELD_UNIT);
  const bool has_unit = md_is_node(unit) && md_node(module, NULL, unit)->kind == NODE_COMPILE_UNIT;
  for (uint32_t i = 0; list && has_unit && i < list->size; i++) {
    const Node *const entity = md_node(module, NULL, node_operand(list, i));
    if (entity && entity->kind == kind &&
        (kind != NODE_COMPOSITE_TYPE || entity->tag == DW_TAG_enumeration_type))
      ARRAY_PUSH(mover->arena, &mover->entities, (LocalEntity){unit, node_operand(list, i)});
  }
}

// lists.c then takes them out of the subprograms.
void list_statics_in_units(Conversion *conversion) {
  Module *const module = conversion->module;
  Mover mover = {.module = module, .findings = conversion->findings, .arena = conversion->arena};
  for (size_t k = 0; k < COUNT_OF(unit_lists); k++) {
    if (unit_lists[k].retained != WITH_RETAINED_STATICS ||
        !conversion_leaves(conversion, WITH_RETAINED_STATICS))
      continue;
    for (uint32_t i = 0; i < module->nodes.offsets.count; i++) {
      if (pool_node(&module->nodes, i)->kind == NODE_SUBPROGRAM)
        take_from_subprogram(&mover, md_make(VALUE_MD_NODE, i), unit_lists[k].kind);
    }
    give_to_owners(&mover, unit_lists[k].field);
  }
}
