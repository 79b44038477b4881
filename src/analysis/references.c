#include "analysis/references.h"

#include "analysis/reference_waves.h"

static void move_to(const ReferenceWalk *walk, Site site) {
  if (walk->site)
    *walk->site = site;
}

static void walk_types(const ReferenceWalk *walk, TypeId *first, TypeId *second) {
  if (!walk->type)
    return;
  walk->type(walk->context, first);
  walk->type(walk->context, second);
}

static void walk_string(const ReferenceWalk *walk, StrId *string) {
  if (walk->string && *string)
    walk->string(walk->context, string);
}

static inline bool is_known_to_stay(const ReferenceWalk *walk, ValueId value) {
  return value_kind(value) == VALUE_MD_CONSTANT && walk->known_constants && value_index(value) &&
         dense_get(walk->known_constants, value_index(value)) == value_index(value);
}

static inline bool is_wanted(const ReferenceWalk *walk, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (~walk->ignored_kinds >> value_kind(values[i]) & (values[i] != VALUE_NONE) &&
        !is_known_to_stay(walk, values[i]))
      return true;
  }
  return false;
}

static inline void walk_values(const ReferenceWalk *walk, Site site, ValueId *values, uint32_t count) {
  if (is_wanted(walk, values, count)) {
    move_to(walk, site);
    walk->values(walk->context, values, count);
  }
}

static inline void walk_attributes(const ReferenceWalk *walk, AttrListId *list) {
  const uint32_t known = walk->known_attributes ? dense_get(walk->known_attributes, *list) : 0;
  if (known)
    *list = (AttrListId)(known - 1);
  else if (walk->attributes)
    walk->attributes(walk->context, list);
}

static void walk_attachments(const ReferenceWalk *walk, const AttachmentArray *list) {
  for (uint32_t i = 0; i < list->count; i++) {
    walk_string(walk, &list->items[i].kind);
    if (is_wanted(walk, (ValueId *)&list->items[i].node, 1))
      walk->values(walk->context, (ValueId *)&list->items[i].node, 1);
  }
}

static bool may_be_wanted(const ReferenceWalk *walk, const NodePool *pool) {
  if (~walk->ignored_kinds & low_bits(VALUE_MD_STRING + 1) & ~low_bits(VALUE_MD_GLOBAL + 1))
    return true;
  const ValueKind first = walk->ignored_kinds >> VALUE_MD_CONSTANT & 1 ? VALUE_MD_GLOBAL : VALUE_MD_CONSTANT;
  for (uint32_t at = 0; (at = pool_find_kinds(pool, at, first, VALUE_MD_GLOBAL)) < pool->words.count; at++) {
    if (is_wanted(walk, (const ValueId *)&pool->words.items[at], 1))
      return true;
  }
  return false;
}

static void walk_nodes(const ReferenceWalk *walk, const NodePool *pool) {
  if (!may_be_wanted(walk, pool))
    return;
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    Node *const node = pool_node(pool, i);
    walk_values(walk, site_at(node->pos), (ValueId *)node->words, node_operand_count(node));
  }
}

static void walk_global(const ReferenceWalk *walk, GlobalId id) {
  Global *const global = global_at(walk->module, id);
  move_to(walk, site_of_global(walk->module, id));
  walk_attributes(walk, &global->attrs);
  walk_string(walk, &global->section);
  walk_string(walk, &global->partition);
  walk_string(walk, &global->gc);
  if (!walk->values)
    return;
  if (is_wanted(walk, global->operands, GLOBAL_OPERAND_COUNT))
    walk->values(walk->context, global->operands, GLOBAL_OPERAND_COUNT);
  walk_attachments(walk, &global->attachments);
  if (!global->body)
    return;
  walk_attachments(walk, &global->body->own_attachments);
  walk_attachments(walk, &global->body->attachments);
  walk_nodes(walk, &global->body->nodes);
}

static const DenseMap nothing_known;

static inline void walk_inst_type(const ReferenceWalk *walk, const DenseMap *known, const Body *body,
                                  const Inst *inst, TypeId *type) {
  const TypeId mapped = (TypeId)dense_get(known, *type);
  if (LIKELY(mapped || !*type)) {
    *type = mapped;
    return;
  }
  move_to(walk, site_of_inst(body, inst));
  walk->type(walk->context, type);
}

static void walk_inst_types(const ReferenceWalk *walk, const Body *body) {
  const DenseMap *const known = walk->known_types ? walk->known_types : &nothing_known;
  for (Inst *inst = body->insts.items, *const end = inst + body->insts.count; inst < end; inst++) {
    walk_inst_type(walk, known, body, inst, &inst->type);
    walk_inst_type(walk, known, body, inst, &inst->element_type);
  }
}

static void walk_details(const ReferenceWalk *walk, const Body *body) {
  for (Inst *inst = body->insts.items, *const end = inst + body->insts.count; inst < end; inst++) {
    const bool is_call = opcode_is_call((Opcode)inst->opcode);
    if (is_call ? !walk->attributes : !walk->string || !inst->memory.scope)
      continue;
    move_to(walk, site_of_inst(body, inst));
    if (is_call)
      walk_attributes(walk, &inst->call.attrs);
    else
      walk->string(walk->context, &inst->memory.scope);
  }
}

// Its instruction is this one or a later one of the run, and is returned.
static const Inst *visit_operand(const ReferenceWalk *walk, const Body *body, const Inst *inst,
                                 uint32_t index) {
  while (inst->first_operand + inst->operand_count <= index)
    inst++;
  move_to(walk, site_of_inst(body, inst));
  walk->values(walk->context, &body->operands.items[index], 1);
  return inst;
}

// It has at least the entry for none.
static inline DenseMap known_constants(const ReferenceWalk *walk) {
  static const uint32_t none[1];
  const DenseMap *const known = walk->known_constants;
  return known && known->capacity ? *known : (DenseMap){(uint32_t *)none, 1};
}

// It takes no branch on the kind of an operand, nor on how many an instruction has. Both are hard to predict.
static inline void walk_run(const ReferenceWalk *walk, const Body *body, const Inst *inst, uint32_t end) {
  const bool wants_constants = !(walk->ignored_kinds >> VALUE_CONSTANT & 1);
  const uint32_t constant_end = wants_constants ? VALUE_INDEX_LIMIT : 0;
  const uint32_t other_kinds = ~walk->ignored_kinds & ~(1U << VALUE_CONSTANT);
  const ValueId *const operands = body->operands.items;
  DenseMap known = known_constants(walk);
  for (uint32_t i = inst->first_operand; i < end; i++) {
    const uint32_t constant = operands[i] & (0U - (operands[i] < constant_end)); // or else 0, which stays
    if (LIKELY(constant < known.capacity && known.values[constant] == constant &&
               !(other_kinds >> value_kind(operands[i]) & 1)))
      continue;
    if (constant && dense_get(&known, constant))
      body->operands.items[i] = (ValueId)known.values[constant];
    else
      inst = visit_operand(walk, body, inst, i);
    known = known_constants(walk);
  }
}

// A run is of instructions whose operands follow each other. Not all do: bitcode has a debug record after the
// instruction that it stands before.
static void walk_operands(const ReferenceWalk *walk, const Body *body) {
  for (const Inst *inst = body->insts.items, *const last = &ARRAY_LAST(&body->insts); inst <= last;) {
    const Inst *const first = inst;
    uint32_t end = inst->first_operand;
    for (; inst <= last && inst->first_operand == end; inst++)
      end += inst->operand_count;
    walk_run(walk, body, first, end);
  }
}

static void walk_locations(const ReferenceWalk *walk, const Body *body) {
  for (Inst *inst = body->insts.items, *const end = inst + body->insts.count; inst < end; inst++)
    walk_values(walk, site_of_inst(body, inst), (ValueId *)&inst->location, 1);
}

static void walk_insts(const ReferenceWalk *walk, GlobalId id) {
  const Body *const body = global_at(walk->module, id)->body;
  if (!body || !body->insts.count)
    return;
  if (walk->string || (walk->attributes && body->census.opcodes & CALL_OPCODES))
    walk_details(walk, body);
  if (walk->type)
    walk_inst_types(walk, body);
  if (walk->values)
    walk_operands(walk, body);
  if (walk->values && ~walk->ignored_kinds & (1U << VALUE_MD_NODE | 1U << VALUE_MD_BODY_NODE))
    walk_locations(walk, body);
}

static void walk_own_types(const ReferenceWalk *walk, GlobalId id) {
  Global *const global = global_at(walk->module, id);
  move_to(walk, site_of_global(walk->module, id));
  walk_types(walk, &global->type, &global->value_type);
}

void walk_global_references(const ReferenceWalk *walk, GlobalId id) {
  walk_own_types(walk, id);
  walk_global(walk, id);
  walk_insts(walk, id);
}

static void walk_metadata(const ReferenceWalk *walk) {
  const Module *const module = walk->module;
  walk_nodes(walk, &module->nodes);
  for (uint32_t i = 0; i < module->named_metadata.count; i++) {
    const NamedMetadata *const entry = &module->named_metadata.items[i];
    move_to(walk, site_at(entry->pos));
    walk->values(walk->context, (ValueId *)entry->nodes.items, entry->nodes.count);
  }
}

void walk_module_references(const ReferenceWalk *walk) {
  const Module *const module = walk->module;
  const GlobalIdArray order = module->order;
  for (uint32_t i = 0; i < order.count; i++)
    walk_own_types(walk, order.items[i]);
  walk_in_waves(walk, walk_global);
  walk_in_waves(walk, walk_insts);
  if (walk->values)
    walk_metadata(walk);
}
