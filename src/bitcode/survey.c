// The first step of numbering, which runs in parallel: each body lists what it uses.
#include "bitcode/numbering.h"

// A worker takes batches in rising order, so what it has listed once it need never list again.
typedef struct Surveyor {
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
} Surveyor;

static inline void list_type(Surveyor *surveyor, TypeId type) {
  if (LIKELY(surveyor->listed_types[type]))
    return;
  surveyor->listed_types[type] = true;
  ARRAY_PUSH(surveyor->arena, &surveyor->batch->types, type);
}

static void list_operand(Surveyor *surveyor, ValueId operand) {
  ARRAY_PUSH(surveyor->arena, &surveyor->batch->operands, operand);
}

static void find_block_addresses(Surveyor *surveyor, const Constant *constant) {
  const GlobalId user = surveyor->body->function;
  if (constant->kind == CONSTANT_BLOCK_ADDRESS && value_global(constant->operands[0]) != user)
    ARRAY_PUSH(surveyor->arena, &surveyor->batch->block_address_uses,
               (BlockAddressUse){value_global(constant->operands[0]), user});
  for (uint32_t i = 0; i < constant->operand_count; i++) {
    const ValueId part = constant->operands[i];
    if (value_kind(part) != VALUE_CONSTANT || surveyor->last_users[part] == user ||
        constant_is_local(constant_at(surveyor->module, part)))
      continue;
    surveyor->last_users[part] = user;
    find_block_addresses(surveyor, constant_at(surveyor->module, part));
  }
}

static void note_constant(Surveyor *surveyor, ValueId value) {
  const Constant *const constant = constant_at(surveyor->module, value);
  surveyor->last_users[value] = surveyor->body->function;
  if (constant_is_local(constant)) {
    list_type(surveyor, constant->type);
    ARRAY_PUSH(surveyor->arena, &surveyor->batch->locals, value);
    return;
  }
  list_operand(surveyor, value);
  if (surveyor->has_block_addresses)
    find_block_addresses(surveyor, constant);
}

// Any metadata but a node of the body.
static void note_other_metadata(void *context, MdId md) {
  Surveyor *const surveyor = context;
  const ValueKind kind = md_kind(md);
  if (kind >= VALUE_MD_ARGUMENT && kind <= VALUE_MD_BLOCK) {
    if (!*md_number_slot(&surveyor->reached, md))
      ARRAY_PUSH(surveyor->arena, &surveyor->wrapped_locals, md);
    *md_number_slot(&surveyor->reached, md) = 1;
    list_type(surveyor, value_type(surveyor->module, surveyor->body, md_unwrap(md)));
    return;
  }
  if (kind == VALUE_MD_NODE)
    surveyor->listed_nodes[md_index(md)] = true;
  list_operand(surveyor, md_as_operand(md));
}

static inline void note_metadata(Surveyor *surveyor, MdId md) {
  if (md && (md_kind(md) != VALUE_MD_NODE || !surveyor->listed_nodes[md_index(md)]))
    node_walk_from(&surveyor->walk, md);
}

static inline void note_operand(Surveyor *surveyor, ValueId operand) {
  if (value_kind(operand) == VALUE_CONSTANT) {
    if (surveyor->last_users[operand] != surveyor->body->function)
      note_constant(surveyor, operand);
  } else if (value_is_metadata(operand)) {
    note_metadata(surveyor, operand_as_md(operand));
  } else if (value_kind(operand) == VALUE_BUNDLE) {
    list_operand(surveyor, operand);
  }
}

static void note_location(Surveyor *surveyor, const Inst *inst) {
  const Node *const location = plain_location(surveyor->module, surveyor->body, inst);
  if (!location) {
    note_metadata(surveyor, inst->location);
    return;
  }
  for (uint32_t i = 0; i < node_operand_count(location); i++)
    note_metadata(surveyor, node_operand(location, i));
}

static void note_inst(Surveyor *surveyor, const Inst *inst) {
  const Opcode opcode = (Opcode)inst->opcode;
  list_type(surveyor, inst->type);
  list_type(surveyor, inst->element_type);
  const ValueId *const operands = inst_operands(surveyor->body, inst);
  const bool skips_first = opcode == OP_DBG_VALUE && is_simple_dbg_value(surveyor->body, inst);
  for (uint32_t i = skips_first; i < inst->operand_count; i++)
    note_operand(surveyor, operands[i]);
  if (inst->location)
    note_location(surveyor, inst);
  if (opcode_is_call(opcode) && !surveyor->listed_attr_lists[inst->call.attrs]) {
    surveyor->listed_attr_lists[inst->call.attrs] = true;
    ARRAY_PUSH(surveyor->arena, &surveyor->batch->attr_lists, inst->call.attrs);
  } else if (opcode >= OP_LOAD && opcode <= OP_ATOMICRMW && inst->memory.scope) {
    ARRAY_PUSH(surveyor->arena, &surveyor->batch->sync_scopes, inst->memory.scope);
  }
}

static void note_attachments(Surveyor *surveyor, const AttachmentArray *attachments) {
  for (uint32_t i = 0; i < attachments->count; i++)
    note_metadata(surveyor, attachments->items[i].node);
}

static void move_to_locals(Surveyor *surveyor, MdIdArray *metadata) {
  for (uint32_t i = 0; i < metadata->count; i++)
    ARRAY_PUSH(surveyor->arena, &surveyor->batch->locals, md_as_operand(metadata->items[i]));
  metadata->count = 0;
}

static void survey_body(Surveyor *surveyor, BodyPlan *plan) {
  const Body *const body = surveyor->body = plan->body;
  const ValueIdArray *const locals = &surveyor->batch->locals;
  clear_local_numbers(&surveyor->reached, surveyor->arena, &surveyor->reached_memory, surveyor->module, body);
  surveyor->walk.pool = &body->nodes;
  surveyor->walk.reached = surveyor->reached.by_kind[VALUE_MD_BODY_NODE];
  plan->first_local = locals->count;
  note_attachments(surveyor, &body->own_attachments);
  for (uint32_t i = 0; i < body->insts.count; i++)
    note_inst(surveyor, &body->insts.items[i]);
  note_attachments(surveyor, &body->attachments);
  plan->constant_count = locals->count - plan->first_local;
  move_to_locals(surveyor, &surveyor->wrapped_locals);
  move_to_locals(surveyor, &surveyor->walk.distinct);
  move_to_locals(surveyor, &surveyor->walk.uniqued);
  plan->metadata_count = locals->count - plan->first_local - plan->constant_count;
}

static bool has_block_addresses(const Module *module) {
  for (uint32_t i = 0, count = constant_count(module); i < count; i++) {
    if (constant_at(module, (ValueId)i)->kind == CONSTANT_BLOCK_ADDRESS)
      return true;
  }
  return false;
}

static Surveyor *new_surveyor(const Numbering *numbering, Arena *arena) {
  const Module *const module = numbering->module;
  Surveyor *const surveyor = ARENA_NEW(arena, Surveyor, 1);
  surveyor->module = module;
  surveyor->arena = arena;
  surveyor->has_block_addresses = has_block_addresses(module);
  surveyor->listed_types = ARENA_NEW(arena, bool, type_count(module));
  surveyor->listed_attr_lists = ARENA_NEW(arena, bool, interner_count(&module->tables->attr_lists));
  surveyor->listed_nodes = ARENA_NEW(arena, bool, module->nodes.offsets.count);
  surveyor->last_users = ARENA_NEW(arena, GlobalId, constant_count(module));
  surveyor->walk = (NodeWalk){.arena = arena,
                              .kind = VALUE_MD_BODY_NODE,
                              .number_slots = numbering->number_slots,
                              .note_other = note_other_metadata,
                              .context = surveyor};
  return surveyor;
}

static void survey_batch(void *context, Worker *worker, uint32_t item) {
  const Numbering *const numbering = context;
  if (!worker->state)
    worker->state = new_surveyor(numbering, &worker->arena);
  Surveyor *const surveyor = worker->state;
  Batch batch = numbering->batches.items[item]; // a copy, since its neighbours belong to other threads
  surveyor->batch = &batch;
  for (uint32_t i = 0; i < batch.count; i++)
    survey_body(surveyor, &batch.plans[i]);
  surveyor->batch = NULL;
  numbering->batches.items[item] = batch;
}

static void form_batches(Numbering *numbering) {
  enum { BATCH_INSTS = 8192 };
  for (uint32_t i = 0; i < numbering->plans.count; i++) {
    BodyPlan *const plan = &numbering->plans.items[i];
    if (!i || ARRAY_LAST(&numbering->batches).inst_count >= BATCH_INSTS)
      ARRAY_PUSH(numbering->arena, &numbering->batches, (Batch){.plans = plan});
    ARRAY_LAST(&numbering->batches).count++;
    ARRAY_LAST(&numbering->batches).inst_count += plan->body->insts.count;
  }
}

void survey_bodies(Numbering *numbering, Crew *crew) {
  for (uint32_t i = 0; i < numbering->globals.count; i++) {
    const Body *const body = global_at(numbering->module, numbering->globals.items[i])->body;
    if (body)
      ARRAY_PUSH(numbering->arena, &numbering->plans, (BodyPlan){.body = body});
  }
  form_batches(numbering);
  crew_run(crew, numbering->batches.count, survey_batch, numbering);
  for (uint32_t i = 0; i < crew->size; i++)
    crew->workers[i].state = NULL;
}
