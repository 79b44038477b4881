// What each body uses, in the order in which text numbers it. Bodies are listed on any thread.
#include "text/write/slot_tracker.h"

typedef struct Lister {
  const Module *module;
  Arena *arena;
  const Body *body;
  uint32_t *reached; // for each of its nodes
  uint32_t attachments_passed;
  bool metadata_has_structs;
  MdIdArray stack;
  uint64_t *seen_nodes; // of the module, a bit for each
  DenseMap seen_types;  // by this worker, in this body or an earlier one
  DenseMap seen_constants;
  DenseMap seen_lists;
  ValueIdArray typed;
  MdIdArray nodes;
  ARRAY(AttrSetId) groups;
} Lister;

static inline bool is_new(Lister *lister, DenseMap *seen, uint32_t id) {
  uint32_t *const mark = dense_slot(lister->arena, seen, id);
  if (LIKELY(*mark))
    return false;
  *mark = true;
  return true;
}

static inline void list_type(Lister *lister, TypeId type) {
  if (type > TY_PTR && is_new(lister, &lister->seen_types, type))
    ARRAY_PUSH(lister->arena, &lister->typed, value_make(VALUE_LITERAL, type));
}

static inline bool is_new_node(const Lister *lister, MdId md) {
  if (md_kind(md) == VALUE_MD_NODE)
    return !(lister->seen_nodes[md_index(md) / 64] >> md_index(md) % 64 & 1);
  return md_kind(md) == VALUE_MD_BODY_NODE && !lister->reached[md_index(md)];
}

static void list_own_node(Lister *lister, MdId md) {
  const Node *const node = pool_node(&lister->body->nodes, md_index(md));
  if (node_is_inline(node))
    return;
  lister->reached[md_index(md)] = true;
  ARRAY_PUSH(lister->arena, &lister->nodes, md);
  const uint32_t count = node_operand_count(node);
  ARRAY_RESERVE(lister->arena, &lister->stack, count);
  for (uint32_t i = count; i-- > 0;) {
    const MdId operand = (MdId)node->words[i];
    if (is_new_node(lister, operand))
      lister->stack.items[lister->stack.count++] = operand;
    else if (UNLIKELY(md_kind(operand) == VALUE_MD_CONSTANT))
      lister->metadata_has_structs |= may_hold_struct(lister->module, operand);
  }
}

// Depth first, a node before its operands. No node of the module leads back into a body.
static void list_new_node(Lister *lister, MdId md) {
  do {
    if (md_kind(md) == VALUE_MD_BODY_NODE) {
      list_own_node(lister, md);
    } else {
      lister->seen_nodes[md_index(md) / 64] |= 1ULL << md_index(md) % 64;
      ARRAY_PUSH(lister->arena, &lister->nodes, md);
    }
    md = MD_NONE;
    while (lister->stack.count && !is_new_node(lister, md))
      md = ARRAY_POP(&lister->stack);
  } while (is_new_node(lister, md));
}

static inline void list_node(Lister *lister, MdId md) {
  if (is_new_node(lister, md))
    list_new_node(lister, md);
}

static inline void list_constant(Lister *lister, ValueId value) {
  if (value_kind(value) == VALUE_CONSTANT && is_new(lister, &lister->seen_constants, value))
    ARRAY_PUSH(lister->arena, &lister->typed, value);
}

static void list_metadata_operand(Lister *lister, MdId md) {
  const Node *const node = md_node(lister->module, lister->body, md);
  if (!node) {
    list_constant(lister, md_unwrap(md));
  } else if (node->kind == NODE_ARG_LIST) {
    for (uint32_t i = 0; i < node->size; i++)
      list_constant(lister, md_unwrap(node_operand(node, i)));
  } else if (node->kind != NODE_EXPRESSION) {
    list_node(lister, md);
    if (node->kind == NODE_TUPLE)
      ARRAY_PUSH(lister->arena, &lister->typed, md_as_operand(md));
  }
}

static void list_attributes(Lister *lister, AttrListId id) {
  if (!id || !is_new(lister, &lister->seen_lists, id))
    return;
  const AttrList *const list = attr_list_at(lister->module, id);
  ARRAY_PUSH(lister->arena, &lister->groups, list->sets[SLOT_FUNCTION]);
  ARRAY_PUSH(lister->arena, &lister->typed, value_make(VALUE_BUNDLE, id));
}

static void list_inst(Lister *lister, const Inst *inst) {
  const ValueId *const operands = inst_operands(lister->body, inst);
  const bool is_call = opcode_is_call((Opcode)inst->opcode);
  list_type(lister, inst->type);
  for (uint32_t i = is_call; i < inst->operand_count; i++) {
    if (value_is_metadata(operands[i]))
      list_metadata_operand(lister, operand_as_md(operands[i]));
    else
      list_constant(lister, operands[i]);
  }
  if (is_call) {
    list_constant(lister, operands[0]); // to LLVM the callee is the last operand
    list_attributes(lister, inst->call.attrs);
  } else {
    list_type(lister, inst->element_type);
  }
  list_node(lister, inst->location);
  const Attachments attachments = inst->flags & FLAG_ATTACHED
                                      ? next_attachments(lister->body, inst, &lister->attachments_passed)
                                      : (Attachments){0};
  for (uint32_t i = 0; i < attachments.count; i++)
    list_metadata_operand(lister, attachments.items[i].node);
}

typedef struct Listing {
  const Module *module;
  const SlotTracker *numbering;
  BodyUses *uses;
} Listing;

static Lister *new_lister(const Module *module, Arena *arena) {
  const Lister lister = {.module = module,
                         .arena = arena,
                         .seen_nodes = ARENA_NEW(arena, uint64_t, module->nodes.offsets.count / 64 + 1)};
  return arena_copy(arena, &lister, sizeof lister);
}

static void begin_body(Lister *lister, const Body *body, uint32_t *node_numbers) {
  lister->body = body;
  body_prefetch(body);
  lister->reached =
      node_numbers ? memset(node_numbers, 0, body->nodes.offsets.count * sizeof(uint32_t)) : NULL;
  lister->attachments_passed = lister->typed.count = lister->nodes.count = lister->groups.count = 0;
  for (uint32_t i = 0; i < body->own_attachments.count; i++)
    list_node(lister, body->own_attachments.items[i].node);
}

static void list_body(void *context, Worker *worker, uint32_t item) {
  const Listing *const listing = context;
  const GlobalId function = listing->module->order.items[item];
  const Body *const body = global_at(listing->module, function)->body;
  if (!body)
    return;
  if (!worker->state)
    worker->state = new_lister(listing->module, &worker->arena);
  Lister *const lister = worker->state;
  begin_body(lister, body, listing->numbering->body_nodes[function]);
  for (uint32_t i = 0; i < body->insts.count; i++)
    list_inst(lister, &body->insts.items[i]);
  listing->uses[function] = (BodyUses){
      .typed = arena_copy(lister->arena, lister->typed.items, lister->typed.count * sizeof(ValueId)),
      .nodes = arena_copy(lister->arena, lister->nodes.items, lister->nodes.count * sizeof(MdId)),
      .groups = arena_copy(lister->arena, lister->groups.items, lister->groups.count * sizeof(AttrSetId)),
      .typed_count = lister->typed.count,
      .node_count = lister->nodes.count,
      .group_count = lister->groups.count,
      .metadata_has_structs = lister->metadata_has_structs,
  };
}

const BodyUses *list_body_uses(const SlotTracker *numbering, const Module *module, Crew *crew) {
  Listing listing = {module, numbering, ARENA_NEW(&crew->workers[0].arena, BodyUses, module->globals.count)};
  crew_run(crew, module->order.count, list_body, &listing);
  return listing.uses;
}
