#include "api/walk/handle.h"

static uint32_t count_of_kind(const Module *module, const Global *function, ValueKind kind) {
  const Body *const body = sound_body(function);
  switch (kind) {
  case VALUE_CONSTANT: return constant_count(module);
  case VALUE_GLOBAL: return module->globals.count;
  case VALUE_ARGUMENT: return parameter_count(module, function);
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

Found find_any(const irk_module *handle, irk_value value) {
  const Module *const module = module_of(handle);
  const uint64_t bits = value.opaque - handle->reading.stamp;
  if (!is_walkable(handle) || bits >> 32 >= module->globals.count || (uint32_t)bits > VALUE_ID_RANGE)
    return (Found){0};
  const Global *const function = global_at(module, (GlobalId)(bits >> 32));
  const ValueId bare = bare_value((ValueId)bits);
  if (!bare || bare == global_value(GLOBAL_NONE) ||
      value_index(bare) >= count_of_kind(module, function, value_kind(bare)))
    return (Found){0};
  return (Found){(ValueId)bits, (GlobalId)(bits >> 32), sound_body(function)};
}

TypeId found_type(const irk_module *handle, Found value) {
  const Module *const module = module_of(handle);
  if (value_kind(value.id) == VALUE_ARGUMENT)
    return type_at(module, global_at(module, value.function)->value_type)->members[value_index(value.id)];
  return value.id ? value_type(module, value.body, value.id) : TY_NONE;
}
