// The attributes that name a pointee which up to LLVM 13 went without saying.
#include "lift/lift.h"

#include "ir/attribute.h"

// An opaque pointer is met only in asking whether text is old, which is then read again.
static AttrListId with_pointee(const Module *module, AttrListId list, AttrKind kind, uint32_t param,
                               TypeId pointer) {
  const Type *const type = type_at(module, pointer);
  const AttrSetId set = attr_list_slot(attr_list_at(module, list), SLOT_FIRST_PARAM + param);
  if (type->kind != TYPE_POINTER || attr_set_has(attr_set_at(module, set), kind))
    return list;
  const Attr attr = {.kind = kind, .type = type->element ? type->element : TY_I8, .number = 0};
  return attr_list_with(module, list, SLOT_FIRST_PARAM + param, attr_set_with(module, set, attr));
}

static AttrListId with_element_type(const Module *module, const Body *body, const Inst *call, AttrListId list,
                                    uint32_t argument) {
  if (argument >= call->call.argument_count)
    return list;
  return with_pointee(module, list, ATTR_ELEMENTTYPE, argument,
                      value_type(module, body, call_arguments(body, call)[argument]));
}

AttrListId lift_element_types(const Module *module, const Body *body, const Inst *call) {
  const ValueId callee = call_callee(body, call);
  const Str name = global_name(module, value_global(callee));
  AttrListId list = call->call.attrs;
  if (str_starts_with(name, STR("llvm.preserve.array.access.index")) ||
      str_starts_with(name, STR("llvm.preserve.struct.access.index")))
    return with_element_type(module, body, call, list, 0);
  if (constant_kind(module, callee) != CONSTANT_ASM)
    return list;
  Str constraints = module_string(module, constant_inline_asm(constant_at(module, callee)).constraints);
  for (uint32_t argument = 0; constraints.size;) {
    const Str constraint = str_split(&constraints, ',');
    if (constraint_is_indirect(constraint))
      list = with_element_type(module, body, call, list, argument);
    argument += constraint_takes_argument(constraint);
  }
  return list;
}

AttrListId lift_interrupt_frame(const Module *module, const Global *function) {
  const Type *const signature = type_at(module, function->value_type);
  if (function->convention != CONVENTION_X86_INTR || !signature->member_count)
    return function->attrs;
  return with_pointee(module, function->attrs, ATTR_BYVAL, 0, signature->members[0]);
}
