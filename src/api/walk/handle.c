#include "api/walk/handle.h"

static bool has_value(const Module *module, Found value) {
  const ValueId bare = bare_value(value.id);
  const uint32_t index = value_index(bare);
  switch (value_kind(bare)) {
  case VALUE_CONSTANT: return index && index < constant_count(module);
  case VALUE_GLOBAL: return index && index < module->globals.count;
  case VALUE_ARGUMENT: return index < parameter_count(module, global_at(module, value.function));
  case VALUE_INST: return value.body && index < value.body->insts.count;
  case VALUE_BLOCK: return value.body && index < value.body->blocks.count;
  case VALUE_LITERAL: return true;
  case VALUE_MD_BODY_NODE: return value.body && index < value.body->nodes.offsets.count;
  case VALUE_BUNDLE:
  case VALUE_MD_STRING: return index < interner_count(&module->tables->strings);
  default: return false;
  }
}

Found find_other(const Module *module, Found value) { return has_value(module, value) ? value : (Found){0}; }

TypeId found_type(const irk_module *handle, Found value) {
  const Module *const module = module_of(handle);
  if (value_kind(value.id) == VALUE_ARGUMENT)
    return type_at(module, global_at(module, value.function)->value_type)->members[value_index(value.id)];
  return value.id ? value_type(module, value.body, value.id) : TY_NONE;
}
