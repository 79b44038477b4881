// What the rules need to know about types, and the rules for types themselves.
#include "ir/target_type.h"
#include "verify/code.h"

enum { INHERITED_TRAITS = HOLDS_NON_GLOBAL_TARGET | HOLDS_NON_LOCAL_TARGET | NEEDS_MEASURING };

static uint32_t scalar_traits(const Module *module, TypeId id) {
  if (type_is_integer(module, id))
    return IS_INTEGER;
  if (type_is_pointer(module, id))
    return IS_POINTER;
  return type_is_float(id) ? IS_FLOAT : 0;
}

static uint32_t own_traits(CodeState *code, TypeId id, uint32_t inherited) {
  const Type *const type = type_at(code->module, id);
  uint32_t traits = scalar_traits(code->module, type_scalar(code->module, id));
  if (type_is_aggregate(code->module, id) ? !(inherited & NEEDS_MEASURING) && !(type->flags & TYPE_OPAQUE)
                                          : traits && type->kind != TYPE_VECTOR)
    return traits | IS_PLAINLY_SIZED;
  const TypeLayout layout = layout_of(code->layout, id);
  if (type->kind == TYPE_VECTOR)
    traits = traits * (IS_INTEGER_VECTOR / IS_INTEGER) | IS_VECTOR;
  traits |= NEEDS_MEASURING;
  if (type->kind == TYPE_TARGET) {
    const uint32_t allowed = target_type_info(code->module, id).traits;
    traits |= allowed & TARGET_CAN_BE_GLOBAL ? 0 : HOLDS_NON_GLOBAL_TARGET;
    return traits | (allowed & TARGET_CAN_BE_LOCAL ? 0 : HOLDS_NON_LOCAL_TARGET);
  }
  return traits | (layout.sized && (!layout.scalable || type->kind == TYPE_VECTOR) ? IS_PLAINLY_SIZED : 0);
}

// TY_NONE after the last.
static TypeId contained_type(const Module *module, TypeId id, uint32_t index) {
  const Type *const type = type_at(module, id);
  if (type->kind == TYPE_STRUCT)
    return type_element_at(module, id, index);
  return type->kind == TYPE_ARRAY && index == 0 ? type->element : TY_NONE;
}

static uint32_t *traits_slot(CodeState *code, TypeId type) {
  return dense_slot(code->arena, &code->type_traits, type);
}

uint32_t collect_type(CodeState *code, TypeId root) {
  typedef struct Visit {
    TypeId type;
    uint32_t part;
  } Visit;
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  ARRAY(Visit) stack = {0};
  ARRAY_PUSH(arena, &stack, (Visit){root, 0});
  while (stack.count) {
    const Visit visit = ARRAY_LAST(&stack);
    *traits_slot(code, visit.type) |= SURVEY_BEGUN;
    const TypeId part = contained_type(code->module, visit.type, visit.part);
    const uint32_t part_traits = dense_get(&code->type_traits, part);
    if (!part) {
      uint32_t *const traits = traits_slot(code, visit.type);
      *traits |= own_traits(code, visit.type, *traits) | SURVEY_DONE;
      stack.count--;
    } else if (!part_traits) {
      ARRAY_PUSH(arena, &stack, (Visit){part, 0});
    } else {
      *traits_slot(code, part) |= part_traits & SURVEY_DONE ? 0 : IS_RECURSIVE;
      *traits_slot(code, visit.type) |=
          (part_traits & INHERITED_TRAITS) | (part_traits & SURVEY_DONE ? 0 : NEEDS_MEASURING);
      ARRAY_LAST(&stack).part++;
    }
  }
  scratch_close(&scratch);
  return dense_get(&code->type_traits, root);
}

const char *describe_type_traits(uint32_t traits) {
  switch (traits) {
  case IS_INTEGER: return "an integer";
  case IS_FLOAT: return "a floating-point number";
  case IS_POINTER: return "a pointer";
  case IS_INTEGER | IS_POINTER: return "an integer or a pointer";
  case ANY_INTEGER: return "an integer or a vector of integers";
  case ANY_FLOAT: return "a floating-point number or a vector of them";
  case ANY_POINTER: return "a pointer or a vector of pointers";
  case IS_VECTOR: return "a vector";
  case ANY_INTEGER | ANY_POINTER: return "an integer, a pointer or a vector of either";
  default: return "an integer, a floating-point number or a pointer";
  }
}

Releases lacks_size(CodeState *code, TypeId type) {
  if (type_has(code, type, IS_PLAINLY_SIZED))
    return NO_RELEASE;
  if (!layout_of(code->layout, type).sized)
    return ALL_RELEASES;
  return type_kind(code->module, type) == TYPE_TARGET ? EXCEPT(target_type_info(code->module, type).releases)
                                                      : UNTIL(16);
}

Releases lacks_float_semantics(CodeState *code, TypeId id) {
  if (LIKELY(type_has(code, id, ANY_FLOAT)))
    return NO_RELEASE;
  findings_spend(code->findings, type_at(code->module, id)->extent.parts);
  return EXCEPT(type_holds_only_floats(code->module, id));
}

// Before LLVM 20 such a type has no size instead, which lacks_size tells only of the bare target type.
Releases bars_from_stack(const CodeState *code, TypeId type) {
  return type_is_aggregate(code->module, type) ? ALL_RELEASES : SINCE(20);
}

Releases is_no_value_type(const CodeState *code, TypeId type) {
  if (!type_is_first_class(code->module, type))
    return ALL_RELEASES;
  return type_at(code->module, type)->flags & TYPE_OPAQUE ? SINCE(21) : NO_RELEASE;
}

Releases is_token_like(const CodeState *code, TypeId type) {
  if (type_kind(code->module, type) != TYPE_TARGET)
    return type == TY_TOKEN ? ALL_RELEASES : NO_RELEASE;
  const TargetTypeInfo info = target_type_info(code->module, type);
  return info.traits & TARGET_IS_TOKEN_LIKE ? info.releases & SINCE(22) : NO_RELEASE;
}

void expect_pointee(CodeState *code, ValueId pointer, TypeId expected, const char *user) {
  if (code->module->opaque_pointers)
    return;
  const Type *const type = type_at(code->module, type_scalar(code->module, type_of(code, pointer)));
  if (type->kind == TYPE_POINTER && type->element && type->element != expected)
    refuse(code, RULE_POINTEE, WITH_TYPED_POINTERS, "`%s` needs a pointer to %T, but %V has type %T", user,
           expected, pointer, type_of(code, pointer));
}

// Bodies make no identified structs, and for text the parser has judged the target types.
void check_types(CodeState *code) {
  const Module *const module = code->module;
  for (TypeId id = TY_PTR; id < type_count(module); id++) {
    const Type *const type = type_at(module, id);
    code->site = site_at(dense_get(&module->type_positions, id) - 1);
    if ((type->flags & TYPE_IDENTIFIED) && type_has(code, id, IS_RECURSIVE))
      refuse(code, RULE_RECURSIVE_TYPE, SINCE(20),
             "%T contains itself, which a struct can do only through a pointer", id);
    if (type->kind == TYPE_TARGET && !module_was_parsed(module))
      refuse(code, RULE_TARGET_TYPE, target_type_info(module, id).malformed,
             "%T does not have the parameters that its name calls for", id);
  }
}
