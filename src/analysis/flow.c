#include "analysis/flow.h"

enum { KNOWN_BLOCKS = 1, KNOWN_EDGES = 2, KNOWN_ORDER = 4, KNOWN_DOMINATORS = 8, KNOWN_CYCLES = 16 };

// A reachable block. Nodes refer to each other by rank, and 0 is none.
typedef struct FlowNode {
  uint32_t block;
  uint32_t parent;    // in the depth-first walk
  uint32_t next_edge; // during the walk
  uint32_t last_descendant;

  // Lengauer and Tarjan's working fields.
  uint32_t semi;
  uint32_t ancestor;
  uint32_t best;
  uint32_t bucket;
  uint32_t next_in_bucket;

  // A node dominates those whose place in the dominator tree is among the `dominated` from its own on.
  uint32_t dominator;
  uint32_t place;
  uint32_t dominated;
  uint32_t next_place;
  uint32_t way_in; // the source of the only edge by which it can first be reached

  uint32_t cycle; // the header of the innermost cycle that holds it, other than one that it heads
  bool is_header;
  bool has_side_entry;
} FlowNode;

// Marks a part as known, and tells whether it has yet to be worked out.
static bool is_due(Flow *flow, uint32_t part) {
  const bool due = !(flow->known & part);
  flow->known |= part;
  return due;
}

static uint32_t *resize(Arena *arena, U32Array *array, uint32_t count) {
  array->count = 0;
  ARRAY_RESERVE(arena, array, count + 1);
  array->count = count;
  return array->items;
}

static uint32_t *cleared(Arena *arena, U32Array *array, uint32_t count) {
  return memset(resize(arena, array, count), 0, count * sizeof(uint32_t));
}

uint32_t flow_block_of(Flow *flow, uint32_t inst) {
  if (is_due(flow, KNOWN_BLOCKS)) {
    const Body *const body = flow->body;
    uint32_t *next = resize(flow->arena, &flow->blocks_of, body->insts.count);
    for (uint32_t block = 0; block < body->blocks.count; block++) {
      for (uint32_t left = body->blocks.items[block].count; left; left--)
        *next++ = block;
    }
  }
  return flow->blocks_of.items[inst];
}

static void list_successors(Flow *flow) {
  const Body *const body = flow->body;
  uint32_t *const starts = resize(flow->arena, &flow->successor_starts, body->blocks.count + 1);
  resize(flow->arena, &flow->successors, 0);
  for (uint32_t block = 0; block < body->blocks.count; block++) {
    starts[block] = flow->successors.count;
    const Operands operands = successor_operands(body, block_terminator(body, block));
    for (uint32_t i = 0; i < operands.count; i++) {
      if (value_kind(operands.items[i]) == VALUE_BLOCK)
        ARRAY_PUSH(flow->arena, &flow->successors, value_index(operands.items[i]));
    }
  }
  starts[body->blocks.count] = flow->successors.count;
}

static Blocks run_of(const U32Array *starts, const U32Array *blocks, uint32_t block) {
  return (Blocks){blocks->items + starts->items[block], starts->items[block + 1] - starts->items[block]};
}

static void list_edges(Flow *flow) {
  if (!is_due(flow, KNOWN_EDGES))
    return;
  list_successors(flow);
  const uint32_t count = flow->body->blocks.count;
  uint32_t *const starts = cleared(flow->arena, &flow->predecessor_starts, count + 1);
  uint32_t *const predecessors = resize(flow->arena, &flow->predecessors, flow->successors.count);
  for (uint32_t i = 0; i < flow->successors.count; i++)
    starts[flow->successors.items[i]]++;
  for (uint32_t block = 0; block < count; block++)
    starts[block + 1] += starts[block];
  for (uint32_t block = count; block-- > 0;) {
    const Blocks successors = run_of(&flow->successor_starts, &flow->successors, block);
    for (uint32_t i = 0; i < successors.count; i++)
      predecessors[--starts[successors.items[i]]] = block;
  }
}

Blocks flow_successors(Flow *flow, uint32_t block) {
  list_edges(flow);
  return run_of(&flow->successor_starts, &flow->successors, block);
}

Blocks flow_predecessors(Flow *flow, uint32_t block) {
  list_edges(flow);
  return run_of(&flow->predecessor_starts, &flow->predecessors, block);
}

static uint32_t add_node(Flow *flow, uint32_t block, uint32_t parent) {
  const uint32_t rank = flow->nodes.count++;
  flow->nodes.items[rank] =
      (FlowNode){.block = block, .parent = parent, .semi = rank, .best = rank, .dominated = 1};
  return flow->ranks.items[block] = rank;
}

static void walk_depth_first(Flow *flow) {
  if (!is_due(flow, KNOWN_ORDER))
    return;
  const uint32_t count = flow->body->blocks.count;
  const uint32_t *const ranks = cleared(flow->arena, &flow->ranks, count);
  flow->postorder.count = flow->nodes.count = 0;
  ARRAY_RESERVE(flow->arena, &flow->nodes, count + 1);
  add_node(flow, 0, 0); // stands for none
  for (uint32_t rank = add_node(flow, 0, 0); rank;) {
    FlowNode *const node = &flow->nodes.items[rank];
    const Blocks successors = flow_successors(flow, node->block);
    while (node->next_edge < successors.count && ranks[successors.items[node->next_edge]])
      node->next_edge++;
    if (node->next_edge < successors.count) {
      rank = add_node(flow, successors.items[node->next_edge], rank);
    } else {
      node->last_descendant = flow->nodes.count - 1;
      ARRAY_PUSH(flow->arena, &flow->postorder, node->block);
      rank = node->parent;
    }
  }
}

Blocks flow_postorder(Flow *flow) {
  walk_depth_first(flow);
  return (Blocks){flow->postorder.items, flow->postorder.count};
}

bool flow_is_reachable(Flow *flow, uint32_t block) {
  walk_depth_first(flow);
  return flow->ranks.items[block];
}

// Of the nodes on the linked path above `rank`, the one with the least semidominator. Shortens the path.
static uint32_t best_above(Flow *flow, uint32_t rank) {
  FlowNode *const nodes = flow->nodes.items;
  for (uint32_t at = rank; nodes[nodes[at].ancestor].ancestor; at = nodes[at].ancestor)
    ARRAY_PUSH(flow->arena, &flow->stack, at);
  while (flow->stack.count) {
    FlowNode *const node = &nodes[ARRAY_POP(&flow->stack)];
    const FlowNode *const above = &nodes[node->ancestor];
    if (nodes[above->best].semi < nodes[node->best].semi)
      node->best = above->best;
    node->ancestor = above->ancestor;
  }
  return nodes[rank].best;
}

static void find_semidominator(Flow *flow, uint32_t rank) {
  FlowNode *const nodes = flow->nodes.items;
  FlowNode *const node = &nodes[rank];
  const Blocks predecessors = flow_predecessors(flow, node->block);
  for (uint32_t i = 0; i < predecessors.count; i++) {
    const uint32_t from = flow->ranks.items[predecessors.items[i]];
    if (from)
      node->semi = min_u32(node->semi, nodes[best_above(flow, from)].semi);
  }
  node->next_in_bucket = nodes[node->semi].bucket;
  nodes[node->semi].bucket = rank;
  node->ancestor = node->parent;
  for (uint32_t waiting = nodes[node->parent].bucket; waiting; waiting = nodes[waiting].next_in_bucket) {
    const uint32_t best = best_above(flow, waiting);
    nodes[waiting].dominator = nodes[best].semi < nodes[waiting].semi ? best : node->parent;
  }
  nodes[node->parent].bucket = 0;
}

static bool node_dominates(const FlowNode *dominator, const FlowNode *node) {
  return node->place - dominator->place < dominator->dominated;
}

static uint32_t only_way_in(Flow *flow, const FlowNode *node) {
  const Blocks predecessors = flow_predecessors(flow, node->block);
  uint32_t way_in = 0;
  for (uint32_t i = 0; i < predecessors.count; i++) {
    const uint32_t from = flow->ranks.items[predecessors.items[i]];
    if (!from || node_dominates(node, &flow->nodes.items[from]))
      continue;
    if (way_in)
      return 0;
    way_in = from;
  }
  return way_in;
}

static NOINLINE void find_dominators(Flow *flow) {
  walk_depth_first(flow);
  FlowNode *const nodes = flow->nodes.items;
  const uint32_t last = flow->nodes.count - 1;
  for (uint32_t rank = last; rank > 1; rank--)
    find_semidominator(flow, rank);
  for (uint32_t rank = 2; rank <= last; rank++) {
    if (nodes[rank].dominator != nodes[rank].semi)
      nodes[rank].dominator = nodes[nodes[rank].dominator].dominator;
  }
  for (uint32_t rank = last; rank > 1; rank--)
    nodes[nodes[rank].dominator].dominated += nodes[rank].dominated;
  for (uint32_t rank = 1; rank <= last; rank++) {
    FlowNode *const dominator = &nodes[nodes[rank].dominator];
    nodes[rank].place = dominator->next_place;
    nodes[rank].next_place = dominator->next_place + 1;
    dominator->next_place += nodes[rank].dominated;
  }
  for (uint32_t rank = 1; rank <= last; rank++)
    nodes[rank].way_in = only_way_in(flow, &nodes[rank]);
}

bool flow_dominates(Flow *flow, uint32_t dominator, uint32_t block) {
  if (is_due(flow, KNOWN_DOMINATORS))
    find_dominators(flow);
  const uint32_t upper = flow->ranks.items[dominator];
  const uint32_t lower = flow->ranks.items[block];
  return !lower || (upper && node_dominates(&flow->nodes.items[upper], &flow->nodes.items[lower]));
}

bool flow_edge_dominates(Flow *flow, uint32_t from, uint32_t to, uint32_t block) {
  if (!flow_dominates(flow, to, block))
    return false;
  const uint32_t *const ranks = flow->ranks.items;
  return !ranks[block] || (ranks[from] && flow->nodes.items[ranks[to]].way_in == ranks[from]);
}

// Cycles are found from the inside out, and each is then merged into its header.
typedef struct Merged {
  uint32_t into;   // 0 while the node stands for itself
  U32Array inlets; // the sources of the edges that enter it
} Merged;

static uint32_t merged_into(Merged *merged, uint32_t rank) {
  while (merged[rank].into) {
    const uint32_t above = merged[rank].into;
    if (merged[above].into)
      merged[rank].into = merged[above].into;
    rank = merged[rank].into;
  }
  return rank;
}

static bool descends_from(const Flow *flow, uint32_t rank, uint32_t ancestor) {
  return rank >= ancestor && rank <= flow->nodes.items[ancestor].last_descendant;
}

// Follows the edges on the stack backward, as far as they stay below the header.
static void gather_cycle(Flow *flow, Arena *arena, Merged *merged, uint32_t header) {
  FlowNode *const nodes = flow->nodes.items;
  while (flow->stack.count) {
    const uint32_t member = merged_into(merged, ARRAY_POP(&flow->stack));
    if (!descends_from(flow, member, header)) {
      nodes[header].has_side_entry = true;
      ARRAY_PUSH(arena, &merged[header].inlets, member);
    } else if (member != header) {
      nodes[member].cycle = merged[member].into = header;
      ARRAY_APPEND(flow->arena, &flow->stack, merged[member].inlets.items, merged[member].inlets.count);
    }
  }
}

static void find_cycles(Flow *flow) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  Merged *const merged = ARENA_NEW(arena, Merged, flow->nodes.count);
  for (uint32_t rank = flow->nodes.count - 1; rank > 0; rank--) {
    const Blocks predecessors = flow_predecessors(flow, flow->nodes.items[rank].block);
    for (uint32_t i = 0; i < predecessors.count; i++) {
      const uint32_t from = flow->ranks.items[predecessors.items[i]];
      if (descends_from(flow, from, rank))
        ARRAY_PUSH(flow->arena, &flow->stack, from);
      else if (from)
        ARRAY_PUSH(arena, &merged[rank].inlets, from);
    }
    flow->nodes.items[rank].is_header = flow->stack.count;
    gather_cycle(flow, arena, merged, rank);
  }
  scratch_close(&scratch);
}

Cycle flow_cycle_of(Flow *flow, uint32_t block) {
  walk_depth_first(flow);
  if (is_due(flow, KNOWN_CYCLES))
    find_cycles(flow);
  const FlowNode *const nodes = flow->nodes.items;
  const FlowNode *const node = &nodes[flow->ranks.items[block]];
  if (!node->is_header && !node->cycle)
    return (Cycle){NO_BLOCK, NO_BLOCK, false};
  const FlowNode *const header = node->is_header ? node : &nodes[node->cycle];
  return (Cycle){header->block, header->cycle ? nodes[header->cycle].block : NO_BLOCK,
                 header->has_side_entry};
}

bool flow_cycle_holds(const Flow *flow, uint32_t header, uint32_t dominator) {
  return flow->ranks.items[dominator] >= flow->ranks.items[header];
}
