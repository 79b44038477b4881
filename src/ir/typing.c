#include "ir/typing.h"

TypeId gep_step(const Module *module, TypeId type, ValueId index) {
  const Type *const whole = type_at(module, type);
  if (whole->kind == TYPE_ARRAY || whole->kind == TYPE_VECTOR)
    return whole->element;
  if (whole->kind != TYPE_STRUCT || value_kind(index) != VALUE_CONSTANT)
    return TY_NONE;
  const Type *const index_type = type_at(module, constant_at(module, index)->type);
  if (index_type->kind == TYPE_VECTOR && !(index_type->flags & TYPE_SCALABLE))
    index = constant_splat_value(module, index);
  uint64_t member = 0;
  if (!constant_as_unsigned(module, index, &member) || constant_at(module, index)->type != TY_I32)
    return TY_NONE;
  return type_element_at(module, type, member);
}

TypeId gep_result_type(const Module *module, TypeId source, const ValueId *operands, const TypeId *types,
                       uint32_t count) {
  TypeId pointer = type_scalar(module, types[0]);
  if (!type_is_pointer(module, pointer))
    return TY_NONE;
  TypeId shape = types[0];
  for (uint32_t i = 1; i < count && source; i++) {
    if (i > 1)
      source = gep_step(module, source, operands[i]);
    if (type_is_vector(module, types[i]) && !type_is_vector(module, shape))
      shape = types[i];
  }
  if (!source)
    return TY_NONE;
  if (type_at(module, pointer)->element)
    pointer = type_pointer(module, source, type_address_space(module, pointer));
  return type_shaped_like(module, shape, pointer);
}

TypeId extracted_type(const Module *module, TypeId aggregate, const ValueId *indices, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (!type_is_aggregate(module, aggregate))
      return TY_NONE;
    aggregate = type_element_at(module, aggregate, value_index(indices[i]));
  }
  return aggregate;
}
