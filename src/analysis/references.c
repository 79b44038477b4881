#include "analysis/references.h"

#include "analysis/reference_waves.h"

static void move_to(const ReferenceWalk *walk, Site site) {
  if (walk->site)
    *walk->site = site;
}

static void walk_types(const ReferenceWalk *walk, TypeId *first, TypeId *second) {
  if (!walk->type)
    return;
  walk->type(walk->context, first);
  walk->type(walk->context, second);
}

static void walk_string(const ReferenceWalk *walk, StrId *string) {
  if (walk->string && *string)
    walk->string(walk->context, string);
}

static inline bool is_wanted(const ReferenceWalk *walk, const ValueId *values, uint32_t count) {
  uint32_t kinds = 0;
  for (uint32_t i = 0; i < count; i++)
    kinds |= (uint32_t)(values[i] != VALUE_NONE) << value_kind(values[i]);
  return kinds & ~walk->ignored_kinds;
}

static inline void walk_values(const ReferenceWalk *walk, Site site, ValueId *values, uint32_t count) {
  if (is_wanted(walk, values, count)) {
    move_to(walk, site);
    walk->values(walk->context, values, count);
  }
}

static inline void walk_attributes(const ReferenceWalk *walk, AttrListId *list) {
  const uint32_t known = walk->known_attributes ? dense_get(walk->known_attributes, *list) : 0;
  if (known)
    *list = (AttrListId)(known - 1);
  else if (walk->attributes)
    walk->attributes(walk->context, list);
}

static void walk_attachments(const ReferenceWalk *walk, const AttachmentArray *list) {
  for (uint32_t i = 0; i < list->count; i++) {
    walk_string(walk, &list->items[i].kind);
    if (is_wanted(walk, (ValueId *)&list->items[i].node, 1))
      walk->values(walk->context, (ValueId *)&list->items[i].node, 1);
  }
}

static void walk_nodes(const ReferenceWalk *walk, const NodePool *pool) {
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    Node *const node = pool_node(pool, i);
    walk_values(walk, site_at(node->pos), (ValueId *)node->words, node_operand_count(node));
  }
}

static void walk_global(const ReferenceWalk *walk, GlobalId id) {
  Global *const global = global_at(walk->module, id);
  move_to(walk, site_of_global(walk->module, id));
  walk_attributes(walk, &global->attrs);
  walk_string(walk, &global->section);
  walk_string(walk, &global->partition);
  walk_string(walk, &global->gc);
  if (!walk->values)
    return;
  if (is_wanted(walk, global->operands, GLOBAL_OPERAND_COUNT))
    walk->values(walk->context, global->operands, GLOBAL_OPERAND_COUNT);
  walk_attachments(walk, &global->attachments);
  if (!global->body)
    return;
  walk_attachments(walk, &global->body->own_attachments);
  walk_attachments(walk, &global->body->attachments);
  walk_nodes(walk, &global->body->nodes);
}

static const DenseMap nothing_known;

static inline void walk_inst_type(const ReferenceWalk *walk, const DenseMap *known, const Body *body,
                                  const Inst *inst, TypeId *type) {
  const TypeId mapped = (TypeId)dense_get(known, *type);
  if (LIKELY(mapped || !*type)) {
    *type = mapped;
    return;
  }
  move_to(walk, site_of_inst(body, inst));
  walk->type(walk->context, type);
}

// It takes no branch on the kind of an operand, which is hard to predict.
static inline void walk_operand(const ReferenceWalk *walk, const DenseMap *known, const Body *body,
                                const Inst *inst, ValueId *operand) {
  const ValueId value = *operand;
  const uint32_t mapped = known->capacity ? known->values[value < known->capacity ? value : VALUE_NONE] : 0;
  const uint32_t is_wanted = ~walk->ignored_kinds >> value_kind(value) & (value != VALUE_NONE);
  if (UNLIKELY(is_wanted & (mapped == 0))) {
    move_to(walk, site_of_inst(body, inst));
    walk->values(walk->context, operand, 1);
  } else if (known->capacity) {
    *operand = mapped ? (ValueId)mapped : value;
  }
}

static inline void walk_details(const ReferenceWalk *walk, const Body *body, Inst *inst) {
  const bool is_call = opcode_is_call((Opcode)inst->opcode);
  if (is_call ? !walk->attributes : !walk->string || !inst->memory.scope)
    return;
  move_to(walk, site_of_inst(body, inst));
  if (is_call)
    walk_attributes(walk, &inst->call.attrs);
  else
    walk->string(walk->context, &inst->memory.scope);
}

static void walk_insts(const ReferenceWalk *shared, GlobalId id) {
  const Body *const body = global_at(shared->module, id)->body;
  const ReferenceWalk walk = *shared;
  const DenseMap *const types = walk.known_types ? walk.known_types : &nothing_known;
  const DenseMap *const constants = walk.known_constants ? walk.known_constants : &nothing_known;
  for (uint32_t i = 0; body && i < body->insts.count; i++) {
    Inst *const inst = &body->insts.items[i];
    walk_details(&walk, body, inst);
    if (walk.type) {
      walk_inst_type(&walk, types, body, inst, &inst->type);
      walk_inst_type(&walk, types, body, inst, &inst->element_type);
    }
    if (!walk.values)
      continue;
    for (ValueId *operand = inst_operands(body, inst), *const end = operand + inst->operand_count;
         operand < end; operand++)
      walk_operand(&walk, constants, body, inst, operand);
    if (inst->location)
      walk_operand(&walk, constants, body, inst, (ValueId *)&inst->location);
  }
}

static void walk_own_types(const ReferenceWalk *walk, GlobalId id) {
  Global *const global = global_at(walk->module, id);
  move_to(walk, site_of_global(walk->module, id));
  walk_types(walk, &global->type, &global->value_type);
}

void walk_global_references(const ReferenceWalk *walk, GlobalId id) {
  walk_own_types(walk, id);
  walk_global(walk, id);
  walk_insts(walk, id);
}

static void walk_metadata(const ReferenceWalk *walk) {
  const Module *const module = walk->module;
  walk_nodes(walk, &module->nodes);
  for (uint32_t i = 0; i < module->named_metadata.count; i++) {
    const NamedMetadata *const entry = &module->named_metadata.items[i];
    move_to(walk, site_at(entry->pos));
    walk->values(walk->context, (ValueId *)entry->nodes.items, entry->nodes.count);
  }
}

void walk_module_references(const ReferenceWalk *walk) {
  const Module *const module = walk->module;
  const GlobalIdArray order = module->order;
  for (uint32_t i = 0; i < order.count; i++)
    walk_own_types(walk, order.items[i]);
  walk_in_waves(walk, walk_global);
  walk_in_waves(walk, walk_insts);
  if (walk->values)
    walk_metadata(walk);
}
