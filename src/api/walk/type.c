// Types and their parts.
#include "api/walk/handle.h"

// Any other handle gives a type that has nothing.
static const Type *type_of(const irk_module *module, irk_type type) {
  static const Type none = {0};
  const TypeId id = find_type(module, type);
  return id ? type_at(module_of(module), id) : &none;
}

irk_type irk_type_of(const irk_module *module, irk_value value) {
  return public_type(module, found_type(module, find(module, value)));
}

irk_type irk_stated_type(const irk_module *module, irk_value value) {
  const Found found = find(module, value);
  const Inst *const inst = as_inst(found);
  if (inst &&
      (inst->opcode == OP_ALLOCA || inst->opcode == OP_GETELEMENTPTR || opcode_is_call((Opcode)inst->opcode)))
    return public_type(module, inst->element_type);
  if (as_constant(module, found))
    return public_type(module, as_constant(module, found)->element_type);
  return public_type(module, as_global(module, found) ? as_global(module, found)->value_type : TY_NONE);
}

irk_type irk_next_struct(const irk_module *module, irk_type previous) {
  const TypeId last = find_type(module, previous);
  if (!is_walkable(module) || (previous.opaque && !last))
    return (irk_type){0};
  for (uint32_t id = last + 1; id < type_count(module_of(module)); id++) {
    if (type_at(module_of(module), (TypeId)id)->flags & TYPE_IDENTIFIED)
      return public_type(module, (TypeId)id);
  }
  return (irk_type){0};
}

irk_type_kind irk_type_kind_of(const irk_module *module, irk_type type) {
  static const irk_type_kind simple_kinds[TYPE_INTEGER] = {
#define SIMPLE_TYPE(id, name, bits, code, releases) [TYPE_##id] = IRK_TYPE_##id,
#include "lang/simple_types.def"
  };
  const TypeKind kind = (TypeKind)type_of(module, type)->kind;
  switch (kind) {
#include "lang/simple_type_cases.def"
    return simple_kinds[kind];
  case TYPE_INTEGER: return IRK_TYPE_INTEGER;
  case TYPE_BYTE: return IRK_TYPE_BYTE;
  case TYPE_POINTER: return IRK_TYPE_POINTER;
  case TYPE_ARRAY: return IRK_TYPE_ARRAY;
  case TYPE_VECTOR: return IRK_TYPE_VECTOR;
  case TYPE_STRUCT: return IRK_TYPE_STRUCT;
  case TYPE_FUNCTION: return IRK_TYPE_FUNCTION;
  case TYPE_TARGET: return IRK_TYPE_TARGET;
  }
  return IRK_TYPE_NONE;
}

#define SAME_FLAG(id) (IRK_TYPE_IS_##id == (int)TYPE_##id)
_Static_assert(SAME_FLAG(PACKED) && SAME_FLAG(VARIADIC) && SAME_FLAG(SCALABLE) && SAME_FLAG(IDENTIFIED) &&
                   SAME_FLAG(OPAQUE),
               "the public flags must follow TypeFlag");

uint32_t irk_type_flags(const irk_module *module, irk_type type) { return type_of(module, type)->flags; }

irk_string irk_type_name(const irk_module *module, irk_type type) {
  return public_interned(module, type_of(module, type)->name);
}

// Type.size, which means something else to each kind.
static uint64_t size_if(const Type *type, TypeKind kind) { return type->kind == kind ? type->size : 0; }

uint32_t irk_type_bits(const irk_module *module, irk_type type) {
  const TypeId id = find_type(module, type);
  const Type *const found = type_of(module, type);
  return type_is_float(id) ? simple_types[id].bits
                           : (uint32_t)(size_if(found, TYPE_INTEGER) | size_if(found, TYPE_BYTE));
}

uint64_t irk_type_length(const irk_module *module, irk_type type) {
  const Type *const found = type_of(module, type);
  return found->kind == TYPE_VECTOR ? found->size : size_if(found, TYPE_ARRAY);
}

uint32_t irk_type_address_space(const irk_module *module, irk_type pointer) {
  return (uint32_t)size_if(type_of(module, pointer), TYPE_POINTER);
}

irk_type irk_type_element(const irk_module *module, irk_type type) {
  return public_type(module, type_of(module, type)->element);
}

uint32_t irk_type_member_count(const irk_module *module, irk_type type) {
  return type_of(module, type)->member_count;
}

irk_type irk_type_member(const irk_module *module, irk_type type, uint32_t index) {
  const Type *const found = type_of(module, type);
  return public_type(module, index < found->member_count ? found->members[index] : TY_NONE);
}

uint32_t irk_type_integer_count(const irk_module *module, irk_type type) {
  return (uint32_t)size_if(type_of(module, type), TYPE_TARGET);
}

uint32_t irk_type_integer(const irk_module *module, irk_type type, uint32_t index) {
  return index < irk_type_integer_count(module, type) ? type_target_integer(type_of(module, type), index) : 0;
}
