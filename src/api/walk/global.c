// The properties of globals, and the strings at the head of a module.
#include "api/walk/handle.h"
#include "api/walk/keyword.h"

_Static_assert(IRK_INITIALIZER == (int)GLOBAL_INITIALIZER && IRK_PERSONALITY == (int)GLOBAL_PERSONALITY &&
                   IRK_PREFIX == (int)GLOBAL_PREFIX && IRK_PROLOGUE == (int)GLOBAL_PROLOGUE &&
                   IRK_PROLOGUE + 1 == GLOBAL_OPERAND_COUNT,
               "irk_global_part must follow GlobalOperand");

static irk_string head_string(const irk_module *module, Str text) {
  return public_string(is_walkable(module) ? text : STR(""));
}

irk_string irk_source_filename(const irk_module *module) {
  return head_string(module, module_of(module)->source_filename);
}
irk_string irk_triple(const irk_module *module) { return head_string(module, module_of(module)->triple); }
irk_string irk_data_layout(const irk_module *module) {
  return head_string(module, module_of(module)->data_layout);
}
irk_string irk_module_asm(const irk_module *module) {
  return head_string(module, buffer_str(&module_of(module)->inline_asm.text));
}

// Any other value gives a global that has nothing.
static const Global *find_global(const irk_module *module, irk_value value) {
  static const Global none = {0};
  const Global *const global = as_global(module, find(module, value));
  return global ? global : &none;
}

irk_linkage_kind irk_linkage_of(const irk_module *module, irk_value global) {
  const Global *const found = find_global(module, global);
  return found->kind ? (irk_linkage_kind)PUBLIC_KEYWORD(GROUP_LINKAGE, found->linkage) : IRK_LINKAGE_NONE;
}

irk_visibility irk_visibility_of(const irk_module *module, irk_value global) {
  return (irk_visibility)find_global(module, global)->visibility;
}

irk_dll_storage irk_dll_storage_of(const irk_module *module, irk_value global) {
  return (irk_dll_storage)find_global(module, global)->dll_storage;
}

irk_tls_model irk_tls_model_of(const irk_module *module, irk_value global) {
  return (irk_tls_model)find_global(module, global)->tls_model;
}

irk_unnamed_addr irk_unnamed_addr_of(const irk_module *module, irk_value global) {
  return (irk_unnamed_addr)find_global(module, global)->unnamed_addr;
}

irk_code_model irk_code_model_of(const irk_module *module, irk_value global) {
  return (irk_code_model)find_global(module, global)->code_model;
}

irk_string irk_section(const irk_module *module, irk_value global) {
  return public_interned(module, find_global(module, global)->section);
}

irk_string irk_partition(const irk_module *module, irk_value global) {
  return public_interned(module, find_global(module, global)->partition);
}

irk_string irk_gc(const irk_module *module, irk_value function) {
  return public_interned(module, find_global(module, function)->gc);
}

irk_selection irk_comdat(const irk_module *module, irk_value global, irk_string *name) {
  const ComdatId id = find_global(module, global)->comdat;
  const Comdat comdat = id ? module_of(module)->comdats.items[id] : (Comdat){0};
  if (name)
    *name = public_interned(module, comdat.name);
  return (irk_selection)comdat.selection;
}

uint32_t irk_global_flags(const irk_module *module, irk_value global) {
  const uint32_t flags = find_global(module, global)->flags;
  return (flags & GLOBAL_DSO_LOCAL ? IRK_GLOBAL_DSO_LOCAL : 0U) |
         (flags & GLOBAL_CONSTANT ? IRK_GLOBAL_CONSTANT : 0U) |
         (flags & GLOBAL_EXTERNALLY_INITIALIZED ? IRK_GLOBAL_EXTERNALLY_INITIALIZED : 0U);
}

uint32_t irk_sanitizers(const irk_module *module, irk_value variable) {
  return find_global(module, variable)->sanitizers;
}

irk_value irk_global_operand(const irk_module *module, irk_value global, irk_global_part part) {
  const bool exists = (uint32_t)part < GLOBAL_OPERAND_COUNT;
  return public_constant(module, exists ? find_global(module, global)->operands[part] : VALUE_NONE);
}
