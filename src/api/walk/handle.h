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

static inline uint32_t parameter_count(const Module *module, const Global *global) {
  return global->kind == GLOBAL_FUNCTION ? type_at(module, global->value_type)->member_count : 0;
}

static ALWAYS_INLINE bool has_value(const Module *module, Found value) {
  const uint32_t index = value_index(value.id);
  switch (value_kind(value.id)) {
  case VALUE_MD_CONSTANT:
  case VALUE_CONSTANT: return index && index < constant_count(module);
  case VALUE_MD_GLOBAL:
  case VALUE_GLOBAL: return index && index < module->globals.count;
  case VALUE_MD_ARGUMENT:
  case VALUE_ARGUMENT: return index < parameter_count(module, global_at(module, value.function));
  case VALUE_MD_INST:
  case VALUE_INST: return value.body && index < value.body->insts.count;
  case VALUE_MD_BLOCK:
  case VALUE_BLOCK: return value.body && index < value.body->blocks.count;
  case VALUE_LITERAL: return true;
  case VALUE_MD_NODE: return index < module->nodes.offsets.count;
  case VALUE_MD_BODY_NODE: return value.body && index < value.body->nodes.offsets.count;
  case VALUE_BUNDLE:
  case VALUE_MD_STRING: return index < interner_count(&module->tables->strings);
  default: return false;
  }
}

// Takes a handle apart. Only the function has been checked.
static ALWAYS_INLINE Found unpack(const irk_module *handle, irk_value value) {
  const Module *const module = module_of(handle);
  const uint64_t bits = value.opaque - handle->reading.stamp;
  if (UNLIKELY(!is_walkable(handle) || bits >> 32 >= module->globals.count))
    return (Found){0};
  return (Found){(ValueId)bits, (GlobalId)(bits >> 32),
                 sound_body(global_at(module, (GlobalId)(bits >> 32)))};
}

static ALWAYS_INLINE bool is_inst(Found value) {
  return value.body && value_kind(value.id) == VALUE_INST && value_index(value.id) < value.body->insts.count;
}

// Most questions are about instructions. With all of this in line, an accessor calls nothing, and the
// compiler leaves out the kinds that it has no answer for.
static ALWAYS_INLINE Found find(const irk_module *handle, irk_value value) {
  const Found found = unpack(handle, value);
  if (LIKELY(is_inst(found)))
    return found;
  return has_value(module_of(handle), found) ? found : (Found){0};
}

// Nothing for any other value.
static ALWAYS_INLINE Found find_inst(const irk_module *handle, irk_value value) {
  const Found found = unpack(handle, value);
  return LIKELY(is_inst(found)) ? found : (Found){0};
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
static ALWAYS_INLINE TypeId found_type(const irk_module *handle, Found value) {
  const Module *const module = module_of(handle);
  if (value_kind(value.id) == VALUE_ARGUMENT)
    return type_at(module, global_at(module, value.function)->value_type)->members[value_index(value.id)];
  return value.id ? value_type(module, value.body, value.id) : TY_NONE;
}

#endif
