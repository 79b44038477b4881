#include "edit/declare.h"

GlobalId global_under(const Module *module, ValueId value) {
  while (constant_kind(module, value) == CONSTANT_EXPR && constant_at(module, value)->operand_count)
    value = constant_at(module, value)->operands[0];
  return value_global(value);
}

GlobalId global_base(const Module *module, GlobalId id) {
  for (uint32_t depth = 0; global_at(module, id)->kind == GLOBAL_ALIAS; depth++) {
    if (depth == NESTING_LIMIT)
      return GLOBAL_NONE;
    id = global_under(module, global_at(module, id)->initializer);
  }
  return id;
}

void make_declaration(const Module *module, Global *global) {
  const bool is_function = type_kind(module, global->value_type) == TYPE_FUNCTION;
  global_drop_body(global);
  global->kind = is_function ? GLOBAL_FUNCTION : GLOBAL_VARIABLE;
  global->flags &= (uint16_t) ~(GLOBAL_HAS_BODY | GLOBAL_BROKEN);
  global->linkage = LINKAGE_EXTERNAL;
  global->comdat = COMDAT_NONE;
  memset(global->operands, 0, sizeof global->operands);
  global->attachments.count = 0;
}

void make_local(Global *global, uint8_t linkage) {
  global->linkage = linkage;
  global->visibility = VISIBILITY_DEFAULT;
  global->dll_storage = DLL_NONE;
  global->flags |= GLOBAL_DSO_LOCAL;
}

GlobalId module_declare_function(Module *module, Str name, TypeId type, AttrListId attrs) {
  const StrId interned = module_intern(module, name);
  GlobalId id = module_global_named(module, interned);
  if (id)
    return id;
  id = module_add_global(module, GLOBAL_FUNCTION, interned);
  Global *const function = global_at(module, id);
  function->type = type_pointer(module, type, 0);
  function->value_type = type;
  function->attrs = attrs;
  return id;
}
