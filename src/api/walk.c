// Walking a module. An irk_value is a ValueId together with the function whose body it belongs to.
#include "api/place.h"

#include "ir/spell.h"
#include "load/load.h"
#include "text/text.h"

// What an irk_value stands for. `id` is VALUE_NONE for one that the module does not have.
typedef struct Found {
  const Module *module;
  const Body *body;
  ValueId id;
} Found;

typedef struct Spelling {
  Found value;
  const char *text;
} Spelling;

static bool is_local(ValueId id) {
  const ValueKind kind = value_kind(md_is_value(operand_as_md(id)) ? md_unwrap(operand_as_md(id)) : id);
  return (kind >= VALUE_ARGUMENT && kind <= VALUE_BLOCK) || kind == VALUE_MD_BODY_NODE;
}

static irk_value public_value(const Body *body, ValueId id) {
  const uint64_t function = body && is_local(id) ? body->function : GLOBAL_NONE;
  return (irk_value){function << 32 | id};
}

static uint32_t count_of_kind(const Module *module, const Body *body, ValueKind kind) {
  switch (kind) {
  case VALUE_CONSTANT: return constant_count(module);
  case VALUE_GLOBAL: return module->globals.count;
  case VALUE_ARGUMENT: return body ? body_signature(module, body)->member_count : 0;
  case VALUE_INST: return body ? body->insts.count : 0;
  case VALUE_BLOCK: return body ? body->blocks.count : 0;
  case VALUE_LITERAL: return VALUE_INDEX_LIMIT;
  case VALUE_MD_NODE: return module->nodes.offsets.count;
  case VALUE_MD_BODY_NODE: return body ? body->nodes.offsets.count : 0;
  case VALUE_BUNDLE:
  case VALUE_MD_STRING: return interner_count(&module->tables->strings);
  default: return 0;
  }
}

static bool is_walkable(const irk_module *handle) {
  return !handle->out_of_memory && !handle->reading.unusable;
}

static NOINLINE Found find_any(const irk_module *handle, irk_value value) {
  Found found = {.module = &handle->reading.module};
  const uint64_t function = value.opaque >> 32;
  const ValueId id = (ValueId)(value.opaque & VALUE_ID_RANGE);
  if (!is_walkable(handle) || function >= found.module->globals.count)
    return found;
  found.body = global_at(found.module, (GlobalId)function)->body;
  const ValueId bare = md_is_value(operand_as_md(id)) ? md_unwrap(operand_as_md(id)) : id;
  if (value_index(bare) < count_of_kind(found.module, found.body, value_kind(bare)))
    found.id = id;
  return found;
}

// A list of symbols asks for each global several times.
static inline Found find(const irk_module *handle, irk_value value) {
  const Module *const module = &handle->reading.module;
  const bool is_global =
      value.opaque - global_value(GLOBAL_NONE) < module->globals.count && is_walkable(handle);
  return is_global ? (Found){.module = module, .id = (ValueId)value.opaque} : find_any(handle, value);
}

// These three are null for any other value.
static const Global *as_global(Found value) {
  return value_global(value.id) ? global_at(value.module, value_global(value.id)) : NULL;
}
static const Node *as_node(Found value) { return md_node(value.module, value.body, operand_as_md(value.id)); }
static const Block *as_block(Found value) {
  return value_kind(value.id) == VALUE_BLOCK ? &value.body->blocks.items[value_index(value.id)] : NULL;
}

static const Body *body_of(Found function) { return as_global(function) ? as_global(function)->body : NULL; }

uint32_t irk_global_count(const irk_module *module) {
  return is_walkable(module) ? module->reading.module.order.count : 0;
}

irk_value irk_global(const irk_module *module, uint32_t index) {
  const bool exists = index < irk_global_count(module);
  return public_value(NULL, exists ? global_value(module->reading.module.order.items[index]) : VALUE_NONE);
}

irk_value irk_global_named(const irk_module *module, const char *name) {
  const GlobalId id =
      is_walkable(module) ? module_find_global(&module->reading.module, str_of(name)) : GLOBAL_NONE;
  return public_value(NULL, id ? global_value(id) : VALUE_NONE);
}

bool irk_is_definition(const irk_module *module, irk_value global) {
  const Global *const found = as_global(find(module, global));
  return found && !global_is_declaration(found);
}

const char *irk_linkage(const irk_module *module, irk_value global) {
  const Global *const found = as_global(find(module, global));
  return found ? keyword_text(GROUP_LINKAGE, found->linkage) : "";
}

static void materialize(irk_module *handle, void *function) {
  Reading *const reading = &handle->reading;
  module_load_bodies(&reading->module, function, 1, &reading->findings);
}

irk_status irk_materialize(irk_module *module, irk_value function) {
  if (!is_walkable(module))
    return module->out_of_memory ? IRK_NO_MEMORY : IRK_INVALID;
  GlobalId id = value_global(find(module, function).id);
  if (!id)
    return IRK_MISUSE;
  if (driver_run(module, materialize, &id) == IRK_NO_MEMORY)
    return IRK_NO_MEMORY;
  const bool broken =
      module->reading.unusable || global_at(&module->reading.module, id)->flags & GLOBAL_BROKEN;
  return broken ? IRK_INVALID : IRK_OK;
}

irk_value_kind irk_kind(const irk_module *module, irk_value value) {
  static const irk_value_kind of_global[] = {[GLOBAL_VARIABLE] = IRK_VARIABLE,
                                             [GLOBAL_FUNCTION] = IRK_FUNCTION,
                                             [GLOBAL_ALIAS] = IRK_ALIAS,
                                             [GLOBAL_IFUNC] = IRK_IFUNC};
  const Found found = find(module, value);
  switch (value_kind(found.id)) {
  case VALUE_CONSTANT: return found.id ? IRK_CONSTANT : IRK_NO_VALUE;
  case VALUE_GLOBAL: return of_global[global_at(found.module, value_global(found.id))->kind];
  case VALUE_ARGUMENT: return IRK_ARGUMENT;
  case VALUE_INST: return IRK_INSTRUCTION;
  case VALUE_BLOCK: return IRK_BLOCK;
  case VALUE_LITERAL: return IRK_INDEX;
  case VALUE_BUNDLE: return IRK_BUNDLE;
  case VALUE_MD_STRING: return IRK_METADATA_STRING;
  default: return as_node(found) ? IRK_METADATA_NODE : IRK_METADATA_VALUE;
  }
}

irk_string irk_name(const irk_module *module, irk_value value) {
  const Found found = find(module, value);
  switch (value_kind(found.id)) {
  case VALUE_GLOBAL: return public_string(global_name(found.module, value_global(found.id)));
  case VALUE_ARGUMENT:
  case VALUE_INST:
  case VALUE_BLOCK: return public_string(name_text(found.body, local_name(found.body, found.id)));
  case VALUE_BUNDLE:
  case VALUE_MD_STRING: return public_string(module_string(found.module, (StrId)value_index(found.id)));
  default: return public_string(STR(""));
  }
}

const char *irk_opcode(const irk_module *module, irk_value value) {
  const Found found = find(module, value);
  if (value_kind(found.id) == VALUE_INST)
    return opcode_info[value_inst(found.body, found.id)->opcode].keyword;
  if (found.id && constant_kind(found.module, found.id) == CONSTANT_EXPR)
    return opcode_info[constant_at(found.module, found.id)->opcode].keyword;
  return as_node(found) ? node_info[as_node(found)->kind].keyword : "";
}

static void spell_value(irk_module *handle, void *context) {
  Spelling *const spelling = context;
  const Found value = spelling->value;
  const Budget bound = text_limit(module_share(value.module));
  Buffer text = {.arena = &handle->answer, .bound = &bound};
  if (value_kind(value.id) == VALUE_INST)
    text_write_inst(reading_excerpter(&handle->reading), value.body, value_inst(value.body, value.id), &text);
  else if (value_kind(value.id) == VALUE_LITERAL)
    put_unsigned(&text, value_index(value.id));
  else if (value_kind(value.id) == VALUE_BUNDLE)
    spell_quoted(&text, module_string(value.module, (StrId)value_index(value.id)));
  else if (value.id)
    text_write_value(reading_excerpter(&handle->reading), value.body, value.id, &text);
  spelling->text = buffer_text(&text);
  spelling->text += strspn(spelling->text, " ");
}

static void spell_its_type(irk_module *handle, void *context) {
  Spelling *const spelling = context;
  const Found value = spelling->value;
  const Budget bound = text_limit(module_share(value.module));
  Buffer text = {.arena = &handle->answer, .bound = &bound};
  const TypeId type = value.id ? value_type(value.module, value.body, value.id) : TY_NONE;
  if (type)
    spell_type(&text, value.module, type, NULL);
  spelling->text = buffer_text(&text);
}

const char *irk_text(irk_module *module, irk_value value) {
  Spelling spelling = {find(module, value), NULL};
  return driver_answer(module, spell_value, &spelling) ? spelling.text : NULL;
}

const char *irk_type_text(irk_module *module, irk_value value) {
  Spelling spelling = {find(module, value), NULL};
  return driver_answer(module, spell_its_type, &spelling) ? spelling.text : NULL;
}

uint32_t irk_block_count(const irk_module *module, irk_value function) {
  const Body *const body = body_of(find(module, function));
  return body ? body->blocks.count : 0;
}

irk_value irk_block(const irk_module *module, irk_value function, uint32_t index) {
  const Body *const body = body_of(find(module, function));
  return public_value(body, body && index < body->blocks.count ? value_make(VALUE_BLOCK, index) : VALUE_NONE);
}

uint32_t irk_instruction_count(const irk_module *module, irk_value block) {
  const Block *const found = as_block(find(module, block));
  return found ? found->count : 0;
}

irk_value irk_instruction(const irk_module *module, irk_value block, uint32_t index) {
  const Found found = find(module, block);
  const Block *const run = as_block(found);
  return public_value(found.body,
                      run && index < run->count ? value_make(VALUE_INST, run->first + index) : VALUE_NONE);
}

// `single` is room for an operand that is not stored as one.
static Operands operands_of(Found value, ValueId *single) {
  const Inst *const inst = value_kind(value.id) == VALUE_INST ? value_inst(value.body, value.id) : NULL;
  if (inst)
    return (Operands){inst_operands(value.body, inst), inst->operand_count};
  if (as_node(value))
    return (Operands){(const ValueId *)as_node(value)->words, node_operand_count(as_node(value))};
  if (value.id && value_kind(value.id) == VALUE_CONSTANT) {
    const Constant *const constant = constant_at(value.module, value.id);
    return (Operands){constant->operands, constant->operand_count};
  }
  *single = as_global(value) ? as_global(value)->initializer : md_unwrap(operand_as_md(value.id));
  return (Operands){single, *single != VALUE_NONE};
}

uint32_t irk_operand_count(const irk_module *module, irk_value value) {
  ValueId single = VALUE_NONE;
  return operands_of(find(module, value), &single).count;
}

irk_value irk_operand(const irk_module *module, irk_value value, uint32_t index) {
  ValueId single = VALUE_NONE;
  const Found found = find(module, value);
  const Operands operands = operands_of(found, &single);
  if (index >= operands.count)
    return public_value(NULL, VALUE_NONE);
  if (constant_kind(found.module, found.id) == CONSTANT_BLOCK_ADDRESS && index)
    return (irk_value){(uint64_t)value_global(operands.items[0]) << 32 | operands.items[index]};
  return public_value(found.body, operands.items[index]);
}

// An instruction's location is kept apart, and comes before these.
static Attachments attachments_of(Found value, MdId *location) {
  const Inst *const inst = value_kind(value.id) == VALUE_INST ? value_inst(value.body, value.id) : NULL;
  *location = inst ? inst->location : MD_NONE;
  if (inst)
    return inst_attachments(value.body, inst);
  return as_global(value) ? global_attachments(as_global(value)) : (Attachments){0};
}

uint32_t irk_attachment_count(const irk_module *module, irk_value value) {
  MdId location = MD_NONE;
  const uint32_t count = attachments_of(find(module, value), &location).count;
  return count + (location != MD_NONE);
}

irk_value irk_attachment(const irk_module *module, irk_value value, uint32_t index, irk_string *kind) {
  const Found found = find(module, value);
  Attachment attachment = {.kind = STR_MD_DBG};
  const Attachments others = attachments_of(found, &attachment.node);
  const uint32_t skipped = attachment.node != MD_NONE;
  if (index >= skipped)
    attachment = index - skipped < others.count ? others.items[index - skipped] : (Attachment){0};
  if (kind)
    *kind = public_string(attachment.node ? module_string(found.module, attachment.kind) : STR(""));
  return public_value(found.body ? found.body : body_of(found), md_as_operand(attachment.node));
}
