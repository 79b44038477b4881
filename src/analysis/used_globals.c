#include "analysis/used_globals.h"

static void mark_globals(bool *used, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (value_kind(values[i]) == VALUE_GLOBAL || value_kind(values[i]) == VALUE_MD_GLOBAL)
      used[value_index(values[i])] = true;
  }
}

static void mark_globals_in_nodes(bool *used, const NodePool *pool) {
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    const Node *const node = pool_node(pool, i);
    mark_globals(used, (const ValueId *)node->words, node_operand_count(node));
  }
}

const bool *find_used_globals(const Module *module, Arena *arena) {
  bool *const used = ARENA_NEW(arena, bool, module->globals.count);
  for (uint32_t i = 0; i < constant_count(module); i++)
    mark_globals(used, constant_at(module, (ValueId)i)->operands,
                 constant_at(module, (ValueId)i)->operand_count);
  mark_globals_in_nodes(used, &module->nodes);
  for (uint32_t i = 0; i < module->order.count; i++) {
    const Global *const global = global_at(module, module->order.items[i]);
    const ValueId parts[] = {global->initializer, global->personality, global->prefix, global->prologue};
    mark_globals(used, parts, COUNT_OF(parts));
    if (global->body) {
      mark_globals(used, global->body->operands.items, global->body->operands.count);
      mark_globals_in_nodes(used, &global->body->nodes);
    }
  }
  return used;
}
