// Finds the metadata nodes of one pool that are reachable, in the order in which LLVM loads them fastest.
// A distinct node may refer ahead at no cost, but a uniqued one that does must be built twice. So the
// distinct nodes go first, and each uniqued node after its operands.
#ifndef IRK_BITCODE_WRITE_NODE_WALK_H
#define IRK_BITCODE_WRITE_NODE_WALK_H

#include "ir/node.h"

typedef struct NodeVisit {
  const Node *node;
  MdId md;
  uint32_t next; // operand
} NodeVisit;

typedef struct NodeWalk {
  Arena *arena;
  const NodePool *pool;
  ValueKind kind;               // of the references into the pool
  uint32_t *reached;            // by index in the pool: zeros at first
  const uint32_t *number_slots; // by NodeKind: a bit for each operand that the record holds as a number
  void (*note_other)(void *context, MdId md); // for all that is not in the pool
  void *context;

  MdIdArray distinct;
  MdIdArray uniqued;
  ARRAY(NodeVisit) stack;
} NodeWalk;

// The root is any metadata, or MD_NONE.
void node_walk_from(NodeWalk *walk, MdId root);

#endif
