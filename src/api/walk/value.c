// What all values have, and the way from a module down to its operands.
#include "api/walk/handle.h"

#include "load/load.h"

uint32_t irk_global_count(const irk_module *module) {
  return is_walkable(module) ? module_of(module)->order.count : 0;
}

irk_value irk_global(const irk_module *module, uint32_t index) {
  const bool exists = index < irk_global_count(module);
  return public_constant(module, exists ? global_value(module_of(module)->order.items[index]) : VALUE_NONE);
}

irk_value irk_global_named(const irk_module *module, const char *name) {
  const GlobalId id = is_walkable(module) ? module_find_global(module_of(module), str_of(name)) : GLOBAL_NONE;
  return public_constant(module, id ? global_value(id) : VALUE_NONE);
}

bool irk_is_definition(const irk_module *module, irk_value global) {
  const Global *const found = as_global(module, find(module, global));
  return found && !global_is_declaration(found);
}

const char *irk_linkage(const irk_module *module, irk_value global) {
  const Global *const found = as_global(module, find(module, global));
  return found ? keyword_text(GROUP_LINKAGE, found->linkage) : "";
}

typedef struct Loading {
  GlobalId function; // GLOBAL_NONE for all
  bool complete;
} Loading;

static void load(irk_module *handle, void *context) {
  Loading *const loading = context;
  Module *const module = &handle->reading.module;
  Findings *const findings = &handle->reading.findings;
  module_prepare(module, findings); // it may add globals
  loading->complete = loading->function ? module_load_bodies(module, &loading->function, 1, findings)
                                        : module_load_all_bodies(module, findings);
}

static irk_status materialize(irk_module *module, GlobalId function) {
  Loading loading = {function, false};
  if (is_walkable(module))
    driver_run(module, load, &loading);
  if (module->out_of_memory)
    return IRK_NO_MEMORY;
  return loading.complete ? IRK_OK : IRK_INVALID;
}

irk_status irk_materialize(irk_module *module, irk_value function) {
  const GlobalId id = value_global(find(module, function).id);
  return id || !is_walkable(module) ? materialize(module, id) : IRK_MISUSE;
}

irk_status irk_materialize_all(irk_module *module) { return materialize(module, GLOBAL_NONE); }

irk_value_kind irk_kind(const irk_module *module, irk_value value) {
  static const irk_value_kind of_global[] = {[GLOBAL_VARIABLE] = IRK_VARIABLE,
                                             [GLOBAL_FUNCTION] = IRK_FUNCTION,
                                             [GLOBAL_ALIAS] = IRK_ALIAS,
                                             [GLOBAL_IFUNC] = IRK_IFUNC};
  const Found found = find(module, value);
  switch (value_kind(found.id)) {
  case VALUE_CONSTANT: return found.id ? IRK_CONSTANT : IRK_NO_VALUE;
  case VALUE_GLOBAL: return of_global[global_at(module_of(module), value_global(found.id))->kind];
  case VALUE_ARGUMENT: return IRK_ARGUMENT;
  case VALUE_INST: return IRK_INSTRUCTION;
  case VALUE_BLOCK: return IRK_BLOCK;
  case VALUE_LITERAL: return IRK_INDEX;
  case VALUE_BUNDLE: return IRK_BUNDLE;
  case VALUE_MD_STRING: return IRK_METADATA_STRING;
  default: return md_is_node(operand_as_md(found.id)) ? IRK_METADATA_NODE : IRK_METADATA_VALUE;
  }
}

irk_string irk_name(const irk_module *module, irk_value value) {
  const Found found = find(module, value);
  switch (value_kind(found.id)) {
  case VALUE_GLOBAL: return public_string(global_name(module_of(module), value_global(found.id)));
  case VALUE_ARGUMENT:
  case VALUE_INST:
  case VALUE_BLOCK:
    return public_string(found.body ? name_text(found.body, local_name(found.body, found.id)) : STR(""));
  case VALUE_BUNDLE:
  case VALUE_MD_STRING: return public_interned(module, (StrId)value_index(found.id));
  default: return public_string(STR(""));
  }
}

const char *irk_opcode(const irk_module *module, irk_value value) {
  const Found found = find(module, value);
  if (as_inst(found))
    return opcode_info[as_inst(found)->opcode].keyword;
  const Constant *const constant = as_constant(module, found);
  if (constant && constant->kind == CONSTANT_EXPR)
    return opcode_info[constant->opcode].keyword;
  return as_node(module, found) ? node_info[as_node(module, found)->kind].keyword : "";
}

static const Body *body_of(const irk_module *module, Found function) {
  return as_global(module, function) ? sound_body(as_global(module, function)) : NULL;
}

uint32_t irk_block_count(const irk_module *module, irk_value function) {
  const Body *const body = body_of(module, find(module, function));
  return body ? body->blocks.count : 0;
}

irk_value irk_block(const irk_module *module, irk_value function, uint32_t index) {
  const Body *const body = body_of(module, find(module, function));
  if (!body || index >= body->blocks.count)
    return (irk_value){0};
  if (!index)
    body_prefetch(body); // a walk is about to begin
  return public_value(module, body->function, value_make(VALUE_BLOCK, index));
}

uint32_t irk_instruction_count(const irk_module *module, irk_value block) {
  const Block *const found = as_block(find(module, block));
  return found ? found->count : 0;
}

irk_value irk_instruction(const irk_module *module, irk_value block, uint32_t index) {
  const Found found = find(module, block);
  const Block *const run = as_block(found);
  if (!run || index >= run->count)
    return (irk_value){0};
  return public_value(module, found.function, value_make(VALUE_INST, run->first + index));
}

// `single` is room for an operand that is not stored as one.
static ALWAYS_INLINE Operands operands_of(const irk_module *module, Found value, ValueId *single) {
  const Inst *const inst = as_inst(value);
  if (inst)
    return (Operands){inst_operands(value.body, inst), inst->operand_count};
  const Node *const node = as_node(module, value);
  if (node)
    return (Operands){(const ValueId *)node->words, node_operand_count(node)};
  const Constant *const constant = as_constant(module, value);
  if (constant)
    return (Operands){constant->operands, constant->operand_count};
  const Global *const global = as_global(module, value);
  *single = global ? global->initializer : md_unwrap(operand_as_md(value.id));
  return (Operands){single, *single != VALUE_NONE};
}

uint32_t irk_operand_count(const irk_module *module, irk_value value) {
  ValueId single = VALUE_NONE;
  return operands_of(module, find(module, value), &single).count;
}

irk_value irk_operand(const irk_module *module, irk_value value, uint32_t index) {
  ValueId single = VALUE_NONE;
  const Found found = find(module, value);
  const Operands operands = operands_of(module, found, &single);
  if (index >= operands.count)
    return (irk_value){0};
  const bool is_address = constant_kind(module_of(module), found.id) == CONSTANT_BLOCK_ADDRESS;
  return public_value(module, is_address ? value_global(operands.items[0]) : found.function,
                      operands.items[index]);
}

// An instruction's location is kept apart, and comes before these.
static Attachments attachments_of(const irk_module *module, Found value, MdId *location) {
  const Inst *const inst = as_inst(value);
  *location = inst ? inst->location : MD_NONE;
  if (inst)
    return inst_attachments(value.body, inst);
  return as_global(module, value) ? global_attachments(as_global(module, value)) : (Attachments){0};
}

uint32_t irk_attachment_count(const irk_module *module, irk_value value) {
  MdId location = MD_NONE;
  const uint32_t count = attachments_of(module, find(module, value), &location).count;
  return count + (location != MD_NONE);
}

irk_value irk_attachment(const irk_module *module, irk_value value, uint32_t index, irk_string *kind) {
  const Found found = find(module, value);
  Attachment attachment = {.kind = STR_MD_DBG};
  const Attachments others = attachments_of(module, found, &attachment.node);
  const uint32_t skipped = attachment.node != MD_NONE;
  if (index >= skipped)
    attachment = index - skipped < others.count ? others.items[index - skipped] : (Attachment){0};
  if (kind)
    *kind = public_interned(module, attachment.node ? attachment.kind : STR_EMPTY);
  const GlobalId function = as_inst(found) ? found.function : value_global(found.id);
  return public_value(module, function, md_as_operand(attachment.node));
}
