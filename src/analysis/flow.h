// A body's control flow: predecessors, dominators and cycles. Each part is worked out when it is first
// asked for, in about linear time, and the memory serves one body after another.
#ifndef IRK_ANALYSIS_FLOW_H
#define IRK_ANALYSIS_FLOW_H

#include "ir/body.h"

#define NO_BLOCK UINT32_MAX

typedef struct Blocks {
  const uint32_t *items;
  uint32_t count;
} Blocks;

// Start with {.arena = ...}. The arrays are private to flow.c.
typedef struct Flow {
  Arena *arena;
  const Body *body;
  uint32_t known; // the parts that have been worked out

  U32Array blocks_of; // by instruction
  U32Array successor_starts;
  U32Array successors;
  U32Array predecessor_starts;
  U32Array predecessors;
  U32Array ranks;               // by block: its place in a depth-first walk, from 1; 0 if it is unreachable
  U32Array postorder;           // the reachable blocks
  ARRAY(struct FlowNode) nodes; // by rank
  U32Array stack;
} Flow;

static inline void flow_begin(Flow *flow, const Body *body) {
  flow->body = body;
  flow->known = 0;
}

uint32_t flow_block_of(Flow *flow, uint32_t inst);
// These two have an entry for each edge, so a block may be listed twice. Predecessors are in rising order.
Blocks flow_successors(Flow *flow, uint32_t block);
Blocks flow_predecessors(Flow *flow, uint32_t block);
Blocks flow_postorder(Flow *flow);
bool flow_is_reachable(Flow *flow, uint32_t block);

// Whether every path from the entry to `block` goes through `dominator`: always, if there is no such path.
bool flow_dominates(Flow *flow, uint32_t dominator, uint32_t block);
// The same for the one edge between two blocks.
bool flow_edge_dominates(Flow *flow, uint32_t from, uint32_t to, uint32_t block);

// A cycle is known by its header, the first of its blocks that a depth-first walk meets.
typedef struct Cycle {
  uint32_t header; // NO_BLOCK if there is no cycle
  uint32_t outer;  // the header of the cycle around it, or NO_BLOCK
  bool has_side_entry;
} Cycle;

// The innermost cycle that holds the block.
Cycle flow_cycle_of(Flow *flow, uint32_t block);
// Whether a cycle that holds some block also holds this dominator of that block.
bool flow_cycle_holds(const Flow *flow, uint32_t header, uint32_t dominator);

#endif
