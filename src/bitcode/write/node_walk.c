#include "bitcode/write/node_walk.h"

static void begin_visit(NodeWalk *walk, MdId md) {
  ARRAY_PUSH(walk->arena, &walk->stack, (NodeVisit){pool_node(walk->pool, md_index(md)), md, 0});
}

// Returns whether a visit has begun.
static inline bool reach(NodeWalk *walk, MdId md) {
  if (md_kind(md) != walk->kind) {
    if (md)
      walk->note_other(walk->context, md);
    return false;
  }
  if (walk->reached[md_index(md)])
    return false;
  walk->reached[md_index(md)] = 1;
  if (pool_node(walk->pool, md_index(md))->distinct) {
    ARRAY_PUSH(walk->arena, &walk->distinct, md);
    return false;
  }
  begin_visit(walk, md);
  return true;
}

static void continue_visit(NodeWalk *walk) {
  const uint32_t top = walk->stack.count - 1;
  const NodeVisit visit = walk->stack.items[top];
  const uint32_t number_slots = walk->number_slots[visit.node->kind];
  const uint32_t count = node_operand_count(visit.node);
  for (uint32_t i = visit.next; i < count; i++) {
    if (!(number_slots >> i % 32 & 1) && reach(walk, (MdId)visit.node->words[i])) {
      walk->stack.items[top].next = i + 1;
      return;
    }
  }
  walk->stack.count = top;
  if (!visit.node->distinct)
    ARRAY_PUSH(walk->arena, &walk->uniqued, visit.md);
}

void node_walk_from(NodeWalk *walk, MdId root) {
  uint32_t visited = walk->distinct.count;
  reach(walk, root);
  while (walk->stack.count || visited < walk->distinct.count) {
    if (!walk->stack.count)
      begin_visit(walk, walk->distinct.items[visited++]);
    continue_visit(walk);
  }
}
