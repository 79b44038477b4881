// Between public handles and the ids of the model.
//
// An irk_value is a ValueId, above it the function that a local value belongs to, and to both added the
// reading's stamp. Taking away any other stamp leaves a number that is out of range. 0 is no value.
#ifndef IRK_API_WALK_HANDLE_H
#define IRK_API_WALK_HANDLE_H

#include "api/api.h"

// What an irk_value stands for. `id` is VALUE_NONE for one that the module does not have.
typedef struct Found {
  ValueId id;
  GlobalId function; // of a local value
  const Body *body;  // of that function; only an argument may be found without it
} Found;

static inline const Module *module_of(const irk_module *handle) { return &handle->reading.module; }

static inline bool is_walkable(const irk_module *handle) {
  return !handle->out_of_memory && !handle->reading.unusable;
}

static inline ValueId bare_value(ValueId id) {
  return md_is_value(operand_as_md(id)) ? md_unwrap(operand_as_md(id)) : id;
}

static inline bool is_local(ValueId id) {
  enum {
    IN_BODY = 1 << VALUE_ARGUMENT | 1 << VALUE_INST | 1 << VALUE_BLOCK,
    LOCAL = IN_BODY | IN_BODY << VALUE_MD_CONSTANT | 1 << VALUE_MD_BODY_NODE
  };
  return LOCAL >> value_kind(id) & 1;
}

// `function` matters only for a local value.
static inline irk_value public_value(const irk_module *handle, GlobalId function, ValueId id) {
  const uint64_t owner = is_local(id) ? function : GLOBAL_NONE;
  return (irk_value){id ? (owner << 32 | id) + handle->reading.stamp : 0};
}

static inline irk_value public_constant(const irk_module *handle, ValueId id) {
  return public_value(handle, GLOBAL_NONE, id);
}

// What is left of a body with errors is not to be walked.
static inline const Body *sound_body(const Global *global) {
  return global->flags & GLOBAL_BROKEN ? NULL : global->body;
}

// The same again if the module has it, and otherwise nothing.
Found find_other(const Module *module, Found value);

// Most questions are about instructions and nodes, which take the short way.
static inline Found find(const irk_module *handle, irk_value value) {
  const Module *const module = module_of(handle);
  const uint64_t bits = value.opaque - handle->reading.stamp;
  if (UNLIKELY(!is_walkable(handle) || bits >> 32 >= module->globals.count))
    return (Found){0};
  if (bits - value_make(VALUE_MD_NODE, 0) < module->nodes.offsets.count)
    return (Found){.id = (ValueId)bits};
  const Body *const body = sound_body(global_at(module, (GlobalId)(bits >> 32)));
  if (value_kind((ValueId)bits) == VALUE_INST && body && value_index((ValueId)bits) < body->insts.count)
    return (Found){(ValueId)bits, (GlobalId)(bits >> 32), body};
  return find_other(module, (Found){(ValueId)bits, (GlobalId)(bits >> 32), body});
}

// These are null for any other value.
static inline const Inst *as_inst(Found value) { return value_inst(value.body, value.id); }

static inline const Block *as_block(Found value) {
  return value_kind(value.id) == VALUE_BLOCK ? &value.body->blocks.items[value_index(value.id)] : NULL;
}

static inline const Global *as_global(const irk_module *handle, Found value) {
  return value_global(value.id) ? global_at(module_of(handle), value_global(value.id)) : NULL;
}

static inline const Constant *as_constant(const irk_module *handle, Found value) {
  return value.id && value_kind(value.id) == VALUE_CONSTANT ? constant_at(module_of(handle), value.id) : NULL;
}

static inline const Node *as_node(const irk_module *handle, Found value) {
  return md_node(module_of(handle), value.body, operand_as_md(value.id));
}

// Any other value gives a node that has nothing.
static inline const Node *node_or_none(const irk_module *handle, Found value) {
  static const Node none = {.pos = POS_NONE};
  const Node *const node = as_node(handle, value);
  return node ? node : &none;
}

static inline uint32_t parameter_count(const Module *module, const Global *global) {
  return global->kind == GLOBAL_FUNCTION ? type_at(module, global->value_type)->member_count : 0;
}

// The empty string needs no tables, which a module that ran out of memory may lack.
static inline irk_string public_interned(const irk_module *handle, StrId id) {
  return public_string(id ? module_string(module_of(handle), id) : STR(""));
}

// A type has the bit that no ValueId has.
static inline irk_type public_type(const irk_module *handle, TypeId id) {
  return (irk_type){id ? id + (VALUE_ID_RANGE + 1ULL) + handle->reading.stamp : 0};
}

// TY_NONE for one that the module does not have.
static inline TypeId find_type(const irk_module *handle, irk_type type) {
  const uint64_t id = type.opaque - handle->reading.stamp - (VALUE_ID_RANGE + 1ULL);
  return is_walkable(handle) && id < type_count(module_of(handle)) ? (TypeId)id : TY_NONE;
}

// TY_NONE for no value.
TypeId found_type(const irk_module *handle, Found value);

#endif
