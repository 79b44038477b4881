// Equal nodes that are not distinct are one node to LLVM, however many numbers the text gives them.
// Compilers never write two, so the usual case is one quick pass that finds none.
#include "text/read/grammar.h"

typedef struct Uniquer {
  NodePool *pool;
  Arena *arena;
  uint32_t *slots; // node index plus one
  uint32_t mask;
  uint32_t *canonical; // by node index: the index that stands for it, plus one
} Uniquer;

static bool is_uniqued(const Node *node) { return !node->distinct && node->kind != NODE_UNDEFINED; }

// Returns the first node that was equal to this one.
static uint32_t find_or_add(const Uniquer *uniquer, uint32_t index, uint32_t hash) {
  // The bits of a slot above the index hold more of the hash, so few nodes need comparing.
  const uint32_t mark = hash & ~uniquer->mask;
  for (uint32_t at = hash;; at++) {
    uint32_t *const slot = &uniquer->slots[at & uniquer->mask];
    if (!*slot) {
      *slot = mark | (index + 1);
      return index;
    }
    const uint32_t other = (*slot & uniquer->mask) - 1;
    if ((*slot & ~uniquer->mask) == mark &&
        nodes_equal(pool_node(uniquer->pool, other), pool_node(uniquer->pool, index)))
      return other;
  }
}

// A node that contains itself equals no other.
static void mark_self_reference(Node *node, uint32_t index) {
  for (uint32_t i = 0; node->kind == NODE_TUPLE && i < node->size; i++)
    node->distinct |= node->words[i] == md_make(VALUE_MD_NODE, index);
}

static bool has_duplicates(const Uniquer *uniquer) {
  enum { BATCH = 32 };
  const uint32_t count = uniquer->pool->offsets.count;
  bool found = false;
  for (uint32_t first = 0; first < count; first += BATCH) {
    uint32_t hashes[BATCH];
    const uint32_t size = min_u32(BATCH, count - first);
    for (uint32_t i = 0; i < size; i++) {
      Node *const node = pool_node(uniquer->pool, first + i);
      mark_self_reference(node, first + i);
      hashes[i] = is_uniqued(node) ? node_hash(node) : 0;
      __builtin_prefetch(&uniquer->slots[hashes[i] & uniquer->mask]);
    }
    for (uint32_t i = 0; i < size; i++) {
      if (is_uniqued(pool_node(uniquer->pool, first + i)))
        found |= find_or_add(uniquer, first + i, hashes[i]) != first + i;
    }
  }
  return found;
}

static MdId canonical(const Uniquer *uniquer, MdId md) {
  return md_kind(md) == VALUE_MD_NODE ? md_make(VALUE_MD_NODE, uniquer->canonical[md_index(md)] - 1) : md;
}

static void redirect_operands(const Uniquer *uniquer, Node *node) {
  for (uint32_t i = 0; i < node_operand_count(node); i++)
    node->words[i] = canonical(uniquer, node_operand(node, i));
}

// Settles operands before their users. In a cycle, a node stands for itself while it is on the stack.
static void merge_from(const Uniquer *uniquer, uint32_t root) {
  typedef struct Visit {
    uint32_t index;
    uint32_t next;
  } Visit;
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  ARRAY(Visit) stack = {0};
  uniquer->canonical[root] = root + 1;
  ARRAY_PUSH(arena, &stack, (Visit){root, 0});
  while (stack.count) {
    Visit *const visit = &ARRAY_LAST(&stack);
    Node *const node = pool_node(uniquer->pool, visit->index);
    if (!is_uniqued(node)) {
      stack.count--;
    } else if (visit->next == node_operand_count(node)) {
      redirect_operands(uniquer, node);
      uniquer->canonical[visit->index] = find_or_add(uniquer, visit->index, node_hash(node)) + 1;
      stack.count--;
    } else {
      const MdId operand = node_operand(node, visit->next++);
      if (md_kind(operand) == VALUE_MD_NODE && !uniquer->canonical[md_index(operand)]) {
        uniquer->canonical[md_index(operand)] = md_index(operand) + 1;
        ARRAY_PUSH(arena, &stack, (Visit){md_index(operand), 0});
      }
    }
  }
  scratch_close(&scratch);
}

static void redirect_attachments(const Uniquer *uniquer, const AttachmentArray *attachments) {
  for (uint32_t i = 0; i < attachments->count; i++)
    attachments->items[i].node = canonical(uniquer, attachments->items[i].node);
}

static void redirect_all(const Uniquer *uniquer, const TextFile *file) {
  const Module *const module = file->module;
  for (uint32_t i = 0; i < uniquer->pool->offsets.count; i++)
    redirect_operands(uniquer, pool_node(uniquer->pool, i));
  for (uint32_t i = 0; i < file->nodes.symbols.count; i++)
    file->nodes.symbols.items[i].id = canonical(uniquer, (MdId)file->nodes.symbols.items[i].id);
  for (uint32_t i = 0; i < module->named_metadata.count; i++) {
    const MdIdArray *const nodes = &module->named_metadata.items[i].nodes;
    for (uint32_t j = 0; j < nodes->count; j++)
      nodes->items[j] = canonical(uniquer, nodes->items[j]);
  }
  for (uint32_t i = 0; i < module->globals.count; i++)
    redirect_attachments(uniquer, &module->globals.items[i].attachments);
  redirect_attachments(uniquer, &file->attachments);
}

void unique_nodes(TextFile *file) {
  const uint32_t count = file->module->nodes.offsets.count;
  Scratch scratch;
  Uniquer uniquer = {.pool = &file->module->nodes, .arena = scratch_open(&scratch)};
  uniquer.mask = (uint32_t)low_bits(bit_length(count + count / 2 + 1));
  uniquer.slots = ARENA_NEW(uniquer.arena, uint32_t, uniquer.mask + 1ULL);
  if (has_duplicates(&uniquer)) {
    memset(uniquer.slots, 0, (uniquer.mask + 1ULL) * sizeof(uint32_t));
    uniquer.canonical = ARENA_NEW(uniquer.arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
      if (!uniquer.canonical[i])
        merge_from(&uniquer, i);
    }
    redirect_all(&uniquer, file);
  }
  scratch_close(&scratch);
}
