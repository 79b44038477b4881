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

static void walk_attachments(const ReferenceWalk *walk, const AttachmentArray *list) {
  for (uint32_t i = 0; i < list->count; i++)
    walk->values(walk->context, (ValueId *)&list->items[i].node, 1);
}

static void walk_nodes(const ReferenceWalk *walk, const NodePool *pool) {
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    Node *const node = pool_node(pool, i);
    move_to(walk, site_at(node->pos));
    walk->values(walk->context, (ValueId *)node->words, node_operand_count(node));
  }
}

static void walk_global(const ReferenceWalk *walk, GlobalId id) {
  Global *const global = global_at(walk->module, id);
  move_to(walk, site_of_global(walk->module, id));
  if (walk->attributes)
    walk->attributes(walk->context, &global->attrs);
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
  move_to(walk, site_of_inst(body, inst));
  if (walk->attributes && opcode_is_call((Opcode)inst->opcode))
    walk->attributes(walk->context, &inst->call.attrs);
  walk_types(walk, &inst->type, &inst->element_type);
  if (!walk->values)
    return;
  walk->values(walk->context, inst_operands(body, inst), inst->operand_count);
  if (inst->location)
    walk->values(walk->context, (ValueId *)&inst->location, 1);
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
  for (uint32_t i = 0; i < order.count; i++) {
    Global *const global = global_at(module, order.items[i]);
    move_to(walk, site_of_global(module, order.items[i]));
    walk_types(walk, &global->type, &global->value_type);
  }
  for (uint32_t i = 0; i < order.count; i++)
    walk_global(walk, order.items[i]);
  for (uint32_t i = 0; i < order.count; i++) {
    const Body *const body = global_at(module, order.items[i])->body;
    for (uint32_t k = 0; body && k < body->insts.count; k++)
      walk_inst(walk, body, &body->insts.items[k]);
  }
  if (walk->values)
    walk_metadata(walk);
}
