#include "text/numbering.h"

#include "support/crew.h"

// Listing the uses of a body.

typedef struct Lister {
  const Module *module;
  Arena *arena;
  const Body *body;
  DenseMap seen_types; // by this worker, in this body or an earlier one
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

static inline void list_node(Lister *lister, MdId md) {
  if (md_is_node(md) && (!lister->nodes.count || ARRAY_LAST(&lister->nodes) != md))
    ARRAY_PUSH(lister->arena, &lister->nodes, md);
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
  const Attachments attachments =
      inst->flags & FLAG_ATTACHED ? inst_attachments(lister->body, inst) : (Attachments){0};
  for (uint32_t i = 0; i < attachments.count; i++)
    list_metadata_operand(lister, attachments.items[i].node);
}

typedef struct Listing {
  const Module *module;
  BodyUses *uses;
} Listing;

static void list_body(void *context, Worker *worker, uint32_t item) {
  const Listing *const listing = context;
  const GlobalId function = listing->module->order.items[item];
  const Body *const body = global_at(listing->module, function)->body;
  if (!body)
    return;
  if (!worker->state)
    worker->state = arena_copy(&worker->arena, &(Lister){.module = listing->module, .arena = &worker->arena},
                               sizeof(Lister));
  Lister *const lister = worker->state;
  lister->body = body;
  lister->typed.count = lister->nodes.count = lister->groups.count = 0;
  for (uint32_t i = 0; i < body->insts.count; i++)
    list_inst(lister, &body->insts.items[i]);
  listing->uses[function] = (BodyUses){
      .typed = arena_copy(lister->arena, lister->typed.items, lister->typed.count * sizeof(ValueId)),
      .nodes = arena_copy(lister->arena, lister->nodes.items, lister->nodes.count * sizeof(MdId)),
      .groups = arena_copy(lister->arena, lister->groups.items, lister->groups.count * sizeof(AttrSetId)),
      .typed_count = lister->typed.count,
      .node_count = lister->nodes.count,
      .group_count = lister->groups.count,
  };
}

// Merging.

typedef struct Merger {
  Numbering *numbering;
  const Module *module;
  Arena *arena;
  GlobalId function;
  const Body *body;
  MdIdArray stack;
  bool bodies_share_nodes;
  HashMap shared_nodes;
  bool metadata_has_structs;
} Merger;

static inline uint32_t *number_of(const Merger *merger, MdId md) {
  const Numbering *const numbering = merger->numbering;
  return md_kind(md) == VALUE_MD_NODE ? &numbering->module_nodes[md_index(md)]
                                      : &numbering->body_nodes[merger->function][md_index(md)];
}

static void push_operands(Merger *merger, const Node *node) {
  ARRAY_RESERVE(merger->arena, &merger->stack, node_operand_count(node));
  for (uint32_t i = node_operand_count(node); i-- > 0;) {
    const MdId operand = node_operand(node, i);
    if (md_is_node(operand) && !*number_of(merger, operand)) {
      merger->stack.items[merger->stack.count++] = operand;
    } else if (md_kind(operand) == VALUE_MD_CONSTANT) {
      const Constant *const constant = constant_at(merger->module, md_unwrap(operand));
      merger->metadata_has_structs |=
          constant->kind != CONSTANT_INT && (constant->type > TY_PTR || constant->operand_count);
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

static bool can_be_shared(MdId md, const Node *node) {
  bool shareable = md_kind(md) == VALUE_MD_BODY_NODE && !node->distinct;
  for (uint32_t i = 0; i < node_operand_count(node); i++)
    shareable &= md_kind(node_operand(node, i)) != VALUE_MD_BODY_NODE;
  return shareable;
}

static uint32_t give_number(Merger *merger, MdId md, const Node *node) {
  Numbering *const numbering = merger->numbering;
  uint32_t *const equal =
      UNLIKELY(merger->bodies_share_nodes) && can_be_shared(md, node) ? number_of_equal(merger, node) : NULL;
  if (equal && *equal)
    return *equal;
  ARRAY_PUSH(merger->arena, &numbering->nodes, (NumberedNode){merger->function, md});
  if (equal)
    *equal = numbering->nodes.count;
  return numbering->nodes.count;
}

// Depth first, a node before its operands.
static void number_node(Merger *merger, MdId md) {
  for (;; md = ARRAY_POP(&merger->stack)) {
    uint32_t *const number = md_is_node(md) ? number_of(merger, md) : NULL;
    const Node *const node = number && !*number ? md_node(merger->module, merger->body, md) : NULL;
    if (node && !node_is_inline(node)) {
      *number = give_number(merger, md, node);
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
  Numbering *const numbering = merger->numbering;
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
  merger->body = global->body;
  if (global->body)
    merger->numbering->body_nodes[function] =
        ARENA_NEW(merger->arena, uint32_t, global->body->nodes.offsets.count);
  number_attachments(merger, global);
  for (uint32_t i = 0; i < uses->node_count; i++) {
    if (!*number_of(merger, uses->nodes[i]))
      number_node(merger, uses->nodes[i]);
  }
  for (uint32_t i = 0; i < uses->group_count; i++)
    number_group(merger, uses->groups[i]);
}

static void merge(Merger *merger, const BodyUses *uses) {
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
  FOR_EACH_GLOBAL_OF_KIND(module, GLOBAL_FUNCTION, id) { number_function(merger, *id, &uses[*id]); }
}

void number_unnamed_globals(Numbering *numbering, const Module *module, Arena *arena) {
  uint32_t count = 0;
  for (size_t i = 0; i < COUNT_OF(printed_kinds); i++) {
    FOR_EACH_GLOBAL_OF_KIND(module, printed_kinds[i], id) {
      if (!global_at(module, *id)->name)
        *dense_slot(arena, &numbering->globals, *id) = ++count;
    }
  }
}

static uint32_t count_nodes(const Module *module) {
  uint64_t count = module->nodes.offsets.count;
  for (uint32_t i = 0; i < module->globals.count; i++)
    count += module->globals.items[i].body ? module->globals.items[i].body->nodes.offsets.count : 0;
  return (uint32_t)min_u64(count, UINT32_MAX);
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

void number_for_printing(Numbering *numbering, const Module *module, Arena *arena) {
  number_unnamed_globals(numbering, module, arena);
  numbering->module_nodes = ARENA_NEW(arena, uint32_t, module->nodes.offsets.count);
  numbering->body_nodes = ARENA_NEW(arena, uint32_t *, module->globals.count);
  ARRAY_RESERVE(arena, &numbering->nodes, count_nodes(module));
  Listing listing = {module, ARENA_NEW(arena, BodyUses, module->globals.count)};
  Crew crew;
  crew_open(&crew, module->threads);
  crew_run(&crew, module->order.count, list_body, &listing);
  Merger merger = {.numbering = numbering, .module = module, .arena = arena};
  merger.bodies_share_nodes = has_nodes_outside_subprogram(module);
  merge(&merger, listing.uses);
  order_structs(numbering, module, listing.uses, merger.metadata_has_structs, arena);
  crew_close(&crew);
}
