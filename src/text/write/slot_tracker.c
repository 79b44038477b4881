#include "text/write/slot_tracker.h"

typedef struct Merger {
  SlotTracker *numbering;
  const Module *module;
  Arena *arena;
  GlobalId function;
  MdIdArray stack;
  bool bodies_share_nodes;
  HashMap shared_nodes;
  bool metadata_has_structs;
} Merger;

bool may_hold_struct(const Module *module, MdId md) {
  const Constant *const constant = constant_at(module, md_unwrap(md));
  return constant->kind != CONSTANT_INT && (constant->type > TY_PTR || constant->operand_count);
}

static void push_operands(Merger *merger, const Node *node) {
  const NodePool *const pool = &merger->module->nodes;
  ARRAY_RESERVE(merger->arena, &merger->stack, node_operand_count(node));
  for (uint32_t i = node_operand_count(node); i-- > 0;) {
    const MdId operand = (MdId)node->words[i];
    if (md_kind(operand) == VALUE_MD_NODE && !merger->numbering->module_nodes[md_index(operand)]) {
      merger->stack.items[merger->stack.count++] = operand;
      __builtin_prefetch(pool_node(pool, md_index(operand)));
    } else if (md_kind(operand) == VALUE_MD_CONSTANT) {
      merger->metadata_has_structs |= may_hold_struct(merger->module, operand);
    }
  }
}

// Code inlined into a function without a subprogram keeps its locations as they were, so two bodies can each
// hold the same one. Returns the number, plus one, of an equal node; or else the place for this one's.
static uint32_t *number_of_equal(Merger *merger, const Node *node) {
  for (uint64_t key = node_hash(node);; key = hash_map_next_key(key)) {
    uint32_t *const number = hash_map_slot(merger->arena, &merger->shared_nodes, key);
    if (!*number)
      return number;
    const NumberedNode other = merger->numbering->nodes.items[*number - 1];
    if (nodes_equal(node, md_node(merger->module, global_at(merger->module, other.function)->body, other.md)))
      return number;
  }
}

static bool can_be_shared(const Node *node) {
  bool shareable = !node->distinct;
  for (uint32_t i = 0; i < node_operand_count(node); i++)
    shareable &= md_kind(node_operand(node, i)) != VALUE_MD_BODY_NODE;
  return shareable;
}

static inline uint32_t give_number(Merger *merger, MdId md) {
  SlotTracker *const numbering = merger->numbering;
  ARRAY_PUSH(merger->arena, &numbering->nodes, (NumberedNode){merger->function, md});
  return numbering->nodes.count;
}

static uint32_t give_or_share_number(Merger *merger, MdId md) {
  const Node *const node = md_node(merger->module, global_at(merger->module, merger->function)->body, md);
  if (!can_be_shared(node))
    return give_number(merger, md);
  uint32_t *const equal = number_of_equal(merger, node);
  if (!*equal)
    *equal = give_number(merger, md);
  return *equal;
}

// Of the module. Depth first, a node before its operands.
static void number_node(Merger *merger, MdId md) {
  uint32_t *const numbers = merger->numbering->module_nodes;
  for (;; md = ARRAY_POP(&merger->stack)) {
    const bool is_new = md_kind(md) == VALUE_MD_NODE && !numbers[md_index(md)];
    const Node *const node = is_new ? pool_node(&merger->module->nodes, md_index(md)) : NULL;
    if (node && !node_is_inline(node)) {
      numbers[md_index(md)] = give_number(merger, md);
      push_operands(merger, node);
    }
    if (!merger->stack.count)
      return;
  }
}

static void number_attachments(Merger *merger, const Global *global) {
  const Attachments attachments = global_attachments(global);
  for (uint32_t i = 0; i < attachments.count; i++)
    number_node(merger, attachments.items[i].node);
}

static void number_group(Merger *merger, AttrSetId set) {
  SlotTracker *const numbering = merger->numbering;
  if (!set || dense_get(&numbering->group_numbers, set))
    return;
  ARRAY_PUSH(merger->arena, &numbering->groups, set);
  *dense_slot(merger->arena, &numbering->group_numbers, set) = numbering->groups.count;
}

static void number_own_group(Merger *merger, const Global *global) {
  number_group(merger, attr_list_slot(attr_list_at(merger->module, global->attrs), SLOT_FUNCTION));
}

static void number_function(Merger *merger, GlobalId function, const BodyUses *uses) {
  const Global *const global = global_at(merger->module, function);
  merger->function = function;
  merger->metadata_has_structs |= uses->metadata_has_structs;
  if (!global->body)
    number_attachments(merger, global);
  uint32_t *const own_numbers = merger->numbering->body_nodes[function];
  for (uint32_t i = 0; i < uses->node_count; i++) {
    const MdId md = uses->nodes[i];
    if (md_kind(md) == VALUE_MD_NODE)
      number_node(merger, md);
    else
      own_numbers[md_index(md)] =
          UNLIKELY(merger->bodies_share_nodes) ? give_or_share_number(merger, md) : give_number(merger, md);
  }
  for (uint32_t i = 0; i < uses->group_count; i++)
    number_group(merger, uses->groups[i]);
}

static void number_outside_bodies(void *context) {
  Merger *const merger = context;
  const Module *const module = merger->module;
  FOR_EACH_GLOBAL_OF_KIND(module, GLOBAL_VARIABLE, id) {
    number_attachments(merger, global_at(module, *id));
    number_own_group(merger, global_at(module, *id));
  }
  FOR_EACH_GLOBAL_OF_KIND(module, GLOBAL_IFUNC, id) { number_attachments(merger, global_at(module, *id)); }
  for (uint32_t i = 0; i < module->named_metadata.count; i++) {
    const MdIdArray *const nodes = &module->named_metadata.items[i].nodes;
    for (uint32_t j = 0; j < nodes->count; j++)
      number_node(merger, nodes->items[j]);
  }
  FOR_EACH_GLOBAL_OF_KIND(module, GLOBAL_FUNCTION, id) { number_own_group(merger, global_at(module, *id)); }
}

void number_unnamed_globals(SlotTracker *numbering, const Module *module, Arena *arena) {
  uint32_t count = 0;
  for (size_t i = 0; i < COUNT_OF(printed_kinds); i++) {
    FOR_EACH_GLOBAL_OF_KIND(module, printed_kinds[i], id) {
      if (!global_at(module, *id)->name)
        *dense_slot(arena, &numbering->globals, *id) = ++count;
    }
  }
}

// The numbers of a body's nodes are cleared when it is listed.
static void make_room_for_nodes(SlotTracker *numbering, const Module *module, Arena *arena) {
  uint64_t count = module->nodes.offsets.count;
  numbering->module_nodes = ARENA_NEW(arena, uint32_t, count);
  numbering->body_nodes = ARENA_NEW(arena, uint32_t *, module->globals.count);
  for (uint32_t i = 0; i < module->globals.count; i++) {
    const Body *const body = module->globals.items[i].body;
    const uint32_t own = body ? body->nodes.offsets.count : 0;
    numbering->body_nodes[i] = own ? arena_alloc(arena, own * sizeof(uint32_t)) : NULL;
    count += own;
  }
  ARRAY_RESERVE(arena, &numbering->nodes, min_u64(count, UINT32_MAX));
}

static bool has_nodes_outside_subprogram(const Module *module) {
  for (uint32_t i = 0; i < module->globals.count; i++) {
    const Global *const global = &module->globals.items[i];
    if (global->body && global->body->nodes.offsets.count &&
        !attachment_of_kind(global_attachments(global), STR_MD_DBG))
      return true;
  }
  return false;
}

typedef struct Merging {
  Merger merger;
  const BodyUses *uses;
} Merging;

static void merge_body_uses(void *context, Worker *worker, uint32_t item) {
  (void)worker, (void)item;
  Merging *const merging = context;
  Merger *const merger = &merging->merger;
  FOR_EACH_GLOBAL_OF_KIND(merger->module, GLOBAL_FUNCTION, id) {
    number_function(merger, *id, &merging->uses[*id]);
  }
  order_structs(merger->numbering, merger->module, merging->uses, merger->metadata_has_structs,
                merger->arena);
}

void number_for_printing(SlotTracker *numbering, const Module *module, Arena *arena, Job *meanwhile,
                         void *context) {
  number_unnamed_globals(numbering, module, arena);
  make_room_for_nodes(numbering, module, arena);
  Crew crew;
  crew_open(&crew, module->team);
  Merging merging = {.merger = {.numbering = numbering,
                                .module = module,
                                .arena = arena,
                                .bodies_share_nodes = has_nodes_outside_subprogram(module)}};
  crew_meanwhile(&crew, number_outside_bodies, &merging.merger);
  merging.uses = list_body_uses(numbering, module, &crew);
  crew_meanwhile(&crew, meanwhile, context);
  crew_run(&crew, 1, merge_body_uses, &merging);
  crew_close(&crew);
}
