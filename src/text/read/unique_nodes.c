// Equal nodes that are not distinct are one node to LLVM, however many numbers the text gives them.
// Compilers never write two, so the usual case is one quick pass that finds none.
#include "text/read/grammar.h"

typedef struct Uniquer {
  NodePool *pool;
  Arena *arena;
  _Atomic uint32_t *slots; // node index plus one
  _Atomic bool has_duplicates;
  uint32_t mask;
  uint32_t *canonical; // by node index: the index that stands for it, plus one
} Uniquer;

static bool is_uniqued(const Node *node) { return !node->distinct && node->kind != NODE_UNDEFINED; }

// Returns the first node that was equal to this one.
static uint32_t find_or_add(const Uniquer *uniquer, uint32_t index, uint32_t hash) {
  // The bits of a slot above the index hold more of the hash, so few nodes need comparing.
  const uint32_t mark = hash & ~uniquer->mask;
  for (uint32_t at = hash;; at++) {
    _Atomic uint32_t *const slot = &uniquer->slots[at & uniquer->mask];
    uint32_t held = 0;
    if (atomic_compare_exchange_strong(slot, &held, mark | (index + 1)))
      return index;
    const uint32_t other = (held & uniquer->mask) - 1;
    if ((held & ~uniquer->mask) == mark &&
        nodes_equal(pool_node(uniquer->pool, other), pool_node(uniquer->pool, index)))
      return other;
  }
}

// LLVM makes a node that contains itself distinct.
static void mark_self_reference(Node *node, uint32_t index) {
  for (uint32_t i = 0; i < node_operand_count(node); i++) {
    if (UNLIKELY(node->words[i] == md_make(VALUE_MD_NODE, index)))
      node->distinct = true;
  }
}

enum { NODES_PER_TASK = 4096 };

static void find_duplicates(void *context, Worker *worker, uint32_t item) {
  enum { BATCH = 32 };
  (void)worker;
  Uniquer *const uniquer = context;
  const uint32_t end = min_u32((item + 1) * NODES_PER_TASK, uniquer->pool->offsets.count);
  for (uint32_t first = item * NODES_PER_TASK; first < end; first += BATCH) {
    uint32_t hashes[BATCH];
    const uint32_t size = min_u32(BATCH, end - first);
    for (uint32_t i = 0; i < size; i++) {
      Node *const node = pool_node(uniquer->pool, first + i);
      mark_self_reference(node, first + i);
      hashes[i] = is_uniqued(node) ? node_hash(node) : 0;
      __builtin_prefetch((const void *)&uniquer->slots[hashes[i] & uniquer->mask]);
    }
    for (uint32_t i = 0; i < size; i++) {
      if (is_uniqued(pool_node(uniquer->pool, first + i)) &&
          find_or_add(uniquer, first + i, hashes[i]) != first + i)
        uniquer->has_duplicates = true;
    }
  }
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

void unique_nodes(Parser *p) {
  TextFile *const file = p->file;
  const uint32_t count = file->module->nodes.offsets.count;
  Scratch scratch;
  Uniquer uniquer = {.pool = &file->module->nodes, .arena = scratch_open(&scratch)};
  uniquer.mask = (uint32_t)low_bits(bit_length(count + count / 2 + 1));
  uniquer.slots = ARENA_NEW(uniquer.arena, _Atomic uint32_t, uniquer.mask + 1ULL);
  Crew crew;
  crew_open(&crew, file->module->team);
  crew_run(&crew, (count + NODES_PER_TASK - 1) / NODES_PER_TASK, find_duplicates, &uniquer);
  crew_close(&crew);
  if (uniquer.has_duplicates) {
    for (; file->plain_nodes; file->plain_nodes--)
      symbol_for_node(p, file->plain_nodes - 1);
    p->plain_nodes = 0;
    memset((void *)uniquer.slots, 0, (uniquer.mask + 1ULL) * sizeof(uint32_t));
    uniquer.canonical = ARENA_NEW(uniquer.arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
      if (!uniquer.canonical[i])
        merge_from(&uniquer, i);
    }
    redirect_all(&uniquer, file);
  }
  scratch_close(&scratch);
}
