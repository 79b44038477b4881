// The first step of numbering, which runs in parallel: each body lists what it uses.
#include "bitcode/write/enumerator.h"

// A worker takes batches in rising order, so what it has listed once it need never list again.
typedef struct UseCollector {
  const Module *module;
  Arena *arena;
  Batch *batch;
  const Body *body;
  bool has_block_addresses;
  bool *listed_types;
  bool *listed_attr_lists;
  bool *listed_nodes;
  GlobalId *last_users; // by constant
  NumberTables reached;
  U32Array reached_memory;
  MdIdArray wrapped_locals;
  NodeWalk walk;
} UseCollector;

static inline void list_type(UseCollector *collector, TypeId type) {
  if (LIKELY(collector->listed_types[type]))
    return;
  collector->listed_types[type] = true;
  ARRAY_PUSH(collector->arena, &collector->batch->types, type);
}

static void list_operand(UseCollector *collector, ValueId operand) {
  ARRAY_PUSH(collector->arena, &collector->batch->operands, operand);
}

static void find_block_addresses(UseCollector *collector, const Constant *constant) {
  const GlobalId user = collector->body->function;
  if (constant->kind == CONSTANT_BLOCK_ADDRESS && value_global(constant->operands[0]) != user)
    ARRAY_PUSH(collector->arena, &collector->batch->block_address_uses,
               (BlockAddressUser){value_global(constant->operands[0]), user});
  for (uint32_t i = 0; i < constant->operand_count; i++) {
    const ValueId part = constant->operands[i];
    if (value_kind(part) != VALUE_CONSTANT || collector->last_users[part] == user ||
        constant_is_local(constant_at(collector->module, part)))
      continue;
    collector->last_users[part] = user;
    find_block_addresses(collector, constant_at(collector->module, part));
  }
}

static void note_constant(UseCollector *collector, ValueId value) {
  const Constant *const constant = constant_at(collector->module, value);
  collector->last_users[value] = collector->body->function;
  if (constant_is_local(constant)) {
    list_type(collector, constant->type);
    ARRAY_PUSH(collector->arena, &collector->batch->locals, value);
    return;
  }
  list_operand(collector, value);
  if (collector->has_block_addresses)
    find_block_addresses(collector, constant);
}

// Any metadata but a node of the body.
static void note_other_metadata(void *context, MdId md) {
  UseCollector *const collector = context;
  const ValueKind kind = md_kind(md);
  if (kind >= VALUE_MD_ARGUMENT && kind <= VALUE_MD_BLOCK) {
    if (!*md_number_slot(&collector->reached, md))
      ARRAY_PUSH(collector->arena, &collector->wrapped_locals, md);
    *md_number_slot(&collector->reached, md) = 1;
    list_type(collector, value_type(collector->module, collector->body, md_unwrap(md)));
    return;
  }
  if (kind == VALUE_MD_NODE)
    collector->listed_nodes[md_index(md)] = true;
  list_operand(collector, md_as_operand(md));
}

static inline void note_metadata(UseCollector *collector, MdId md) {
  if (md && (md_kind(md) != VALUE_MD_NODE || !collector->listed_nodes[md_index(md)]))
    node_walk_from(&collector->walk, md);
}

static inline void note_operand(UseCollector *collector, ValueId operand) {
  if (value_kind(operand) == VALUE_CONSTANT) {
    if (collector->last_users[operand] != collector->body->function)
      note_constant(collector, operand);
  } else if (value_is_metadata(operand)) {
    note_metadata(collector, operand_as_md(operand));
  } else if (value_kind(operand) == VALUE_BUNDLE) {
    list_operand(collector, operand);
  }
}

static void note_location(UseCollector *collector, const Inst *inst) {
  const Node *const location = plain_location(collector->module, collector->body, inst);
  if (!location) {
    note_metadata(collector, inst->location);
    return;
  }
  for (uint32_t i = 0; i < node_operand_count(location); i++)
    note_metadata(collector, node_operand(location, i));
}

static void note_inst(UseCollector *collector, const Inst *inst) {
  const Opcode opcode = (Opcode)inst->opcode;
  list_type(collector, inst->type);
  list_type(collector, inst->element_type);
  const ValueId *const operands = inst_operands(collector->body, inst);
  const bool skips_first = opcode == OP_DBG_VALUE && is_simple_dbg_value(collector->body, inst);
  for (uint32_t i = skips_first; i < inst->operand_count; i++)
    note_operand(collector, operands[i]);
  if (inst->location)
    note_location(collector, inst);
  if (opcode_is_call(opcode) && !collector->listed_attr_lists[inst->call.attrs]) {
    collector->listed_attr_lists[inst->call.attrs] = true;
    ARRAY_PUSH(collector->arena, &collector->batch->attr_lists, inst->call.attrs);
  } else if (opcode >= OP_LOAD && opcode <= OP_ATOMICRMW && inst->memory.scope) {
    ARRAY_PUSH(collector->arena, &collector->batch->sync_scopes, inst->memory.scope);
  }
}

static void note_attachments(UseCollector *collector, const AttachmentArray *attachments) {
  for (uint32_t i = 0; i < attachments->count; i++)
    note_metadata(collector, attachments->items[i].node);
}

static void move_to_locals(UseCollector *collector, MdIdArray *metadata) {
  for (uint32_t i = 0; i < metadata->count; i++)
    ARRAY_PUSH(collector->arena, &collector->batch->locals, md_as_operand(metadata->items[i]));
  metadata->count = 0;
}

static void collect_body(UseCollector *collector, BodyPlan *plan) {
  const Body *const body = collector->body = plan->body;
  const ValueIdArray *const locals = &collector->batch->locals;
  clear_local_numbers(&collector->reached, collector->arena, &collector->reached_memory, collector->module,
                      body);
  collector->walk.pool = &body->nodes;
  collector->walk.reached = collector->reached.by_kind[VALUE_MD_BODY_NODE];
  plan->first_local = locals->count;
  note_attachments(collector, &body->own_attachments);
  for (uint32_t i = 0; i < body->insts.count; i++)
    note_inst(collector, &body->insts.items[i]);
  note_attachments(collector, &body->attachments);
  plan->constant_count = locals->count - plan->first_local;
  move_to_locals(collector, &collector->wrapped_locals);
  move_to_locals(collector, &collector->walk.distinct);
  move_to_locals(collector, &collector->walk.uniqued);
  plan->metadata_count = locals->count - plan->first_local - plan->constant_count;
}

static bool has_block_addresses(const Module *module) {
  for (uint32_t i = 0, count = constant_count(module); i < count; i++) {
    if (constant_at(module, (ValueId)i)->kind == CONSTANT_BLOCK_ADDRESS)
      return true;
  }
  return false;
}

static UseCollector *new_collector(const Enumerator *enumerator, Arena *arena) {
  const Module *const module = enumerator->module;
  UseCollector *const collector = ARENA_NEW(arena, UseCollector, 1);
  collector->module = module;
  collector->arena = arena;
  collector->has_block_addresses = has_block_addresses(module);
  collector->listed_types = ARENA_NEW(arena, bool, type_count(module));
  collector->listed_attr_lists = ARENA_NEW(arena, bool, interner_count(&module->tables->attr_lists));
  collector->listed_nodes = ARENA_NEW(arena, bool, module->nodes.offsets.count);
  collector->last_users = ARENA_NEW(arena, GlobalId, constant_count(module));
  collector->walk = (NodeWalk){.arena = arena,
                               .kind = VALUE_MD_BODY_NODE,
                               .number_slots = enumerator->number_slots,
                               .note_other = note_other_metadata,
                               .context = collector};
  return collector;
}

typedef struct Collection {
  const Enumerator *enumerator;
  BatchMerger *merge;
  void *context;
} Collection;

static void merge_batch(void *context, uint32_t item) {
  const Collection *const collection = context;
  collection->merge(collection->context, &collection->enumerator->batches.items[item]);
}

static void collect_batch(void *context, Worker *worker, uint32_t item) {
  const Enumerator *const enumerator = ((const Collection *)context)->enumerator;
  if (!worker->state)
    worker->state = new_collector(enumerator, &worker->arena);
  UseCollector *const collector = worker->state;
  Batch batch = enumerator->batches.items[item]; // a copy, since its neighbours belong to other threads
  collector->batch = &batch;
  for (uint32_t i = 0; i < batch.count; i++)
    collect_body(collector, &batch.plans[i]);
  collector->batch = NULL;
  enumerator->batches.items[item] = batch;
}

static void form_batches(Enumerator *enumerator) {
  enum { BATCH_INSTS = 8192 };
  for (uint32_t i = 0; i < enumerator->plans.count; i++) {
    BodyPlan *const plan = &enumerator->plans.items[i];
    if (!i || ARRAY_LAST(&enumerator->batches).inst_count >= BATCH_INSTS)
      ARRAY_PUSH(enumerator->arena, &enumerator->batches, (Batch){.plans = plan});
    ARRAY_LAST(&enumerator->batches).count++;
    ARRAY_LAST(&enumerator->batches).inst_count += plan->body->insts.count;
  }
}

void collect_uses(Enumerator *enumerator, Crew *crew, BatchMerger *merge, void *context) {
  for (uint32_t i = 0; i < enumerator->globals.count; i++) {
    const Body *const body = global_at(enumerator->module, enumerator->globals.items[i])->body;
    if (body)
      ARRAY_PUSH(enumerator->arena, &enumerator->plans, (BodyPlan){.function = body->function, .body = body});
  }
  form_batches(enumerator);
  crew_run_and_follow(crew, enumerator->batches.count, collect_batch, merge_batch,
                      &(Collection){enumerator, merge, context});
  for (uint32_t i = 0; i < crew->size; i++)
    crew->workers[i].state = NULL;
}
