#include "analysis/references.h"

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
  if (walk->attributes)
    walk->attributes(walk->context, &global->attrs);
  walk_string(walk, &global->section);
  walk_string(walk, &global->partition);
  walk_string(walk, &global->gc);
  if (!walk->values)
    return;
  walk->values(walk->context, global->operands, GLOBAL_OPERAND_COUNT);
  walk_attachments(walk, &global->attachments);
  if (!global->body)
    return;
  walk_attachments(walk, &global->body->own_attachments);
  walk_attachments(walk, &global->body->attachments);
  walk_nodes(walk, &global->body->nodes);
}

static void walk_inst(const ReferenceWalk *walk, const Body *body, Inst *inst) {
  const bool is_call = opcode_is_call((Opcode)inst->opcode);
  if (is_call || walk->type || walk->string) {
    move_to(walk, site_of_inst(body, inst));
    if (!is_call)
      walk_string(walk, &inst->memory.scope);
    else if (walk->attributes)
      walk->attributes(walk->context, &inst->call.attrs);
    walk_types(walk, &inst->type, &inst->element_type);
  }
  if (walk->values) {
    walk_values(walk, site_of_inst(body, inst), inst_operands(body, inst), inst->operand_count);
    walk_values(walk, site_of_inst(body, inst), (ValueId *)&inst->location, 1);
  }
}

static void walk_insts(const ReferenceWalk *walk, const Body *body) {
  for (uint32_t i = 0; body && i < body->insts.count; i++)
    walk_inst(walk, body, &body->insts.items[i]);
}

static void walk_own_types(const ReferenceWalk *walk, GlobalId id) {
  Global *const global = global_at(walk->module, id);
  move_to(walk, site_of_global(walk->module, id));
  walk_types(walk, &global->type, &global->value_type);
}

void walk_global_references(const ReferenceWalk *walk, GlobalId id) {
  walk_own_types(walk, id);
  walk_global(walk, id);
  walk_insts(walk, global_at(walk->module, id)->body);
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
  for (uint32_t i = 0; i < order.count; i++)
    walk_global(walk, order.items[i]);
  for (uint32_t i = 0; i < order.count; i++)
    walk_insts(walk, global_at(module, order.items[i])->body);
  if (walk->values)
    walk_metadata(walk);
}
