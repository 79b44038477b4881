// Finds the nodes that break a rule, and reports those of them that LLVM would come across.
#include "support/threads/crew.h"
#include "verify/metadata/debug_info.h"

enum { NODES_PER_TASK = 1 << 11 };

// A short cut for the kind that most nodes have.
static inline bool is_sound_location(const Checker *checker, const Node *location) {
  const Node *const scope = node_of(checker, node_operand(location, SLOT_OF_LOCATION_SCOPE));
  const MdId caller = node_operand(location, SLOT_OF_LOCATION_INLINED_AT);
  return scope &&
         (scope->kind == NODE_LEXICAL_BLOCK || (scope->kind == NODE_SUBPROGRAM && is_definition(scope))) &&
         (!caller || node_of_kind(checker, caller, NODE_LOCATION));
}

static ALWAYS_INLINE Releases releases_refusing(Checker *checker, MdId md, const Node *node) {
  if (node->kind == NODE_LOCATION && is_sound_location(checker, node))
    return NO_RELEASE;
  NodeCheck check = {.checker = checker, .id = md, .node = node};
  check_node(&check);
  return check.refusing;
}

static uint32_t presumed_marks(const Checker *checker) { return checker->metadata->presumed_marks; }

// LLVM writes only nodes that it can reach. So in its bitcode, suspects that only other releases refuse
// need no search, except for those that are kept.
static uint8_t marks_to_presume(const Module *module, Releases suspicion) {
  const Release producer = module->origin.format == FORMAT_BITCODE ? module->origin.release : RELEASE_NONE;
  const bool is_known = producer >= RELEASE_BASE && producer <= RELEASE_NEWEST;
  return is_known && !releases_have(suspicion, producer) ? MARK_DEBUG : 0;
}

static void plan_search(const Checker *checker, Releases suspicion) {
  MetadataState *const state = checker->metadata;
  state->presumed_marks = marks_to_presume(checker->module, suspicion);
  state->noted_marks = suspicion ? (uint8_t)(MARKS_REACHED & ~state->presumed_marks) : 0;
  if (suspicion & ~checker->facts->reverify_for)
    checker->facts->reverify_for |= suspicion;
}

static void scan_part(void *context, Worker *worker, uint32_t part) {
  const Checker *const shared = context;
  if (!worker->state)
    worker->state = ARENA_NEW(&worker->arena, MetadataState, 1);
  Findings silence = {.module = shared->module, .arena = &worker->arena};
  Checker checker = {.module = shared->module,
                     .findings = &silence,
                     .arena = &worker->arena,
                     .facts = shared->facts,
                     .metadata = worker->state};
  MetadataFacts *const facts = shared->facts->metadata;
  const NodePool *const pool = &shared->module->nodes;
  const uint32_t end = min_u32((part + 1) * NODES_PER_TASK, pool->offsets.count);
  for (uint32_t i = part * NODES_PER_TASK; i < end; i++) {
    const Releases refusing = releases_refusing(&checker, md_make(VALUE_MD_NODE, i), pool_node(pool, i));
    if (UNLIKELY(refusing)) {
      facts->marks[i] = MARK_SUSPECT;
      facts->suspicion |= refusing;
    }
  }
}

void scan_module_nodes(Checker *checker, Job *meanwhile) {
  const uint32_t count = checker->module->nodes.offsets.count;
  Crew crew;
  crew_open(&crew, checker->module->team);
  crew_meanwhile(&crew, meanwhile, checker);
  crew_run(&crew, (count + NODES_PER_TASK - 1) / NODES_PER_TASK, scan_part, checker);
  crew_close(&crew);
  plan_search(checker, checker->facts->metadata->suspicion);
}

void scan_body_nodes(Checker *checker) {
  MetadataState *const state = checker->metadata;
  const NodePool *const pool = &checker->body->nodes;
  const MetadataFacts *const facts = checker->facts->metadata;
  Releases suspicion = NO_RELEASE;
  state->body_marks.count = 0;
  ARRAY_RESERVE(checker->arena, &state->body_marks, pool->offsets.count);
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    const Releases refusing = releases_refusing(checker, md_make(VALUE_MD_BODY_NODE, i), pool_node(pool, i));
    state->body_marks.items[i] = refusing ? MARK_SUSPECT : 0;
    suspicion |= refusing;
  }
  state->body_suspicion = suspicion;
  plan_search(checker, suspicion | facts->suspicion);
  if (!suspicion && !facts->unreached_suspects)
    state->noted_marks &= MARKS_STAYING;
}

// A root's MARK_LOOP may turn into another.
static bool is_unreached_suspect(uint32_t root_marks) {
  return (root_marks & (MARK_SUSPECT | (MARKS_REACHED & ~MARK_LOOP))) == MARK_SUSPECT;
}

void count_unreached_suspects(Checker *checker) {
  MetadataFacts *const facts = checker->facts->metadata;
  facts->unreached_suspects = 0;
  for (uint32_t i = 0, count = facts->suspicion ? checker->module->nodes.offsets.count : 0; i < count; i++)
    facts->unreached_suspects +=
        is_unreached_suspect(atomic_load_explicit(&facts->marks[i], memory_order_relaxed));
}

static inline void push(Checker *checker, MdId md, uint32_t marks) {
  ARRAY_PUSH(checker->arena, &checker->metadata->reach_stack, (uint64_t)marks << 32 | md);
}

static void mark_root(const Checker *checker, MdId md, uint32_t marks) {
  _Atomic uint8_t *const root = &checker->facts->metadata->marks[md_index(md)];
  if (marks & ~(uint32_t)atomic_load_explicit(root, memory_order_relaxed))
    atomic_fetch_or_explicit(root, (uint8_t)marks, memory_order_relaxed);
}

// At a node of the module that has `marks` so far. Returns those of the fresh ones that still matter.
static inline uint32_t arrive(MetadataFacts *facts, uint32_t marks, uint32_t fresh) {
  if (!facts->unreached_suspects)
    return fresh & MARKS_STAYING;
  facts->unreached_suspects -= marks == MARK_SUSPECT && fresh;
  return fresh;
}

// Hands marks on through the nodes of one pool. Where that leads out of a body, it marks a root of the
// module.
static void spread(Checker *checker, ValueKind pool, uint8_t *marks, MdId start, uint32_t start_marks) {
  U64Array *const stack = &checker->metadata->reach_stack;
  push(checker, start, start_marks);
  while (stack->count) {
    const uint64_t entry = ARRAY_POP(stack);
    const MdId md = (MdId)(uint32_t)entry;
    const Node *const node = node_of(checker, md);
    uint32_t fresh = (uint32_t)(entry >> 32);
    if (fresh & MARK_LOOP && node->kind != NODE_TUPLE)
      fresh = (fresh & ~(uint32_t)MARK_LOOP) | (MARK_DEBUG & ~presumed_marks(checker));
    if (md_kind(md) != pool) {
      mark_root(checker, md, fresh);
      continue;
    }
    if (pool == VALUE_MD_NODE)
      fresh = arrive(checker->facts->metadata, marks[md_index(md)], fresh);
    fresh &= ~(uint32_t)marks[md_index(md)];
    marks[md_index(md)] |= (uint8_t)fresh;
    if (node->kind != NODE_VARIABLE_EXPRESSION)
      fresh &= ~(uint32_t)MARK_SHALLOW;
    for (uint32_t i = 0; fresh && i < node_operand_count(node); i++) {
      const MdId operand = node_operand(node, i);
      if (md_kind(operand) == pool ? fresh & ~(uint32_t)marks[md_index(operand)]
                                   : md_kind(operand) == VALUE_MD_NODE) {
        push(checker, operand, fresh);
        __builtin_prefetch(node_of(checker, operand));
      }
    }
  }
}

void mark_node(Checker *checker, MdId md, Mark mark) {
  if (md_kind(md) == VALUE_MD_NODE)
    mark_root(checker, md, mark);
  else if (node_of(checker, md))
    spread(checker, VALUE_MD_BODY_NODE, checker->metadata->body_marks.items, md, mark);
}

static void report_suspect(Checker *checker, MdId md, uint32_t marks) {
  marks |= presumed_marks(checker);
  const uint32_t counted = checker->facts->metadata->debug_info_counts ? MARKS_REACHED : MARKS_STAYING;
  if (marks & MARK_SUSPECT && marks & counted)
    check_node(&(NodeCheck){checker, md, node_of(checker, md), (uint8_t)(marks & MARKS_REACHED), NO_RELEASE});
}

void report_body_suspects(Checker *checker) {
  const MetadataState *const state = checker->metadata;
  for (uint32_t i = 0; state->body_suspicion && i < checker->body->nodes.offsets.count; i++) {
    if (state->body_marks.items[i] & MARK_SUSPECT)
      report_suspect(checker, md_make(VALUE_MD_BODY_NODE, i), state->body_marks.items[i]);
  }
}

// Text numbers its nodes depth first, so most references lead ahead, and those need no stack.
static void sweep_debug_marks(Checker *checker, uint8_t *reach) {
  MetadataFacts *const facts = checker->facts->metadata;
  const NodePool *const pool = &checker->module->nodes;
  for (uint32_t i = 0; i < pool->offsets.count && facts->unreached_suspects; i++) {
    if (!((atomic_load_explicit(&facts->marks[i], memory_order_relaxed) | reach[i]) & MARK_DEBUG))
      continue;
    reach[i] |= MARK_DEBUG;
    const Node *const node = pool_node(pool, i);
    for (uint32_t k = 0, count = node_operand_count(node); k < count; k++) {
      const uint32_t operand = node->words[k] - md_make(VALUE_MD_NODE, 0);
      if (operand >= pool->offsets.count || reach[operand] & MARK_DEBUG)
        continue;
      if (operand < i) {
        spread(checker, VALUE_MD_NODE, reach, (MdId)node->words[k], MARK_DEBUG);
      } else {
        facts->unreached_suspects -= reach[operand] == MARK_SUSPECT;
        reach[operand] |= MARK_DEBUG;
      }
    }
  }
}

void report_module_suspects(Checker *checker) {
  const MetadataFacts *const facts = checker->facts->metadata;
  if (!facts->suspicion)
    return;
  const uint32_t count = checker->module->nodes.offsets.count;
  uint8_t *const reach = arena_alloc(checker->arena, count);
  count_unreached_suspects(checker);
  for (uint32_t i = 0; i < count; i++)
    reach[i] = is_unreached_suspect(facts->marks[i]) ? MARK_SUSPECT : 0;
  sweep_debug_marks(checker, reach);
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t root_marks = facts->marks[i] & (facts->unreached_suspects ? MARKS_REACHED : MARKS_STAYING);
    if (root_marks & ~(uint32_t)reach[i])
      spread(checker, VALUE_MD_NODE, reach, md_make(VALUE_MD_NODE, i), root_marks);
  }
  for (uint32_t i = 0; i < count; i++) {
    if (facts->marks[i] & MARK_SUSPECT)
      report_suspect(checker, md_make(VALUE_MD_NODE, i), reach[i] | (facts->marks[i] & ~(uint32_t)MARK_LOOP));
  }
}
