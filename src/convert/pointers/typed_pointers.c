// Typed pointers for types, globals and constants. typed_casts.c does the instructions.
#include "convert/pointers/typed_pointers.h"

#include "convert/steps.h"
#include "edit/fold.h"
#include "intrinsics/intrinsic.h"
#include "ir/typing.h"

enum { RESULT = -1 };

// Intrinsics whose pointer must point to what they load or store, though their signatures leave that open.
static const struct {
  char name[32];
  uint32_t pointer;
  int32_t pointee; // a parameter, or RESULT
} accessors[] = {{"llvm.masked.load", 0, RESULT},
                 {"llvm.masked.store", 1, 0},
                 {"llvm.vp.load", 0, RESULT},
                 {"llvm.vp.store", 1, 0},
                 {"llvm.nvvm.atomic.load.add.f32", 0, RESULT},
                 {"llvm.nvvm.atomic.load.add.f64", 0, RESULT}};

TypeId typed_other_pointer_to(Conversion *conversion, TypeId pointee, TypeId like) {
  const Module *const module = conversion->module;
  const Type *const pointer = type_at(module, type_scalar(module, like));
  if (pointer->kind != TYPE_POINTER || !pointee)
    return like;
  if (pointer->element != pointee && !target_in(conversion, type_can_hold(module, TYPE_POINTER, pointee))) {
    convert_refuse(conversion, WITH_OPAQUE_POINTERS, "a pointer to %T", pointee);
    return like;
  }
  const TypeId type = type_pointer(module, pointee, (uint32_t)pointer->size);
  if (!pointer->size)
    *dense_slot(conversion->arena, &conversion->typed_pointers, pointee) = type;
  return type_shaped_like(module, like, type);
}

TypeId typed_gep_result(Conversion *conversion, TypeId source, Operands operands, TypeId plain) {
  for (uint32_t i = 2; i < operands.count; i++)
    source = gep_step(conversion->module, source, operands.items[i]);
  return typed_pointer_to(conversion, source, plain);
}

// Signatures.

TypeId typed_attribute_pointee(const Module *module, const AttrSet *set) {
  for (uint64_t i = 0; i < set->count && set->attrs[i].kind != ATTR_STRING; i++) {
    if (attr_info[set->attrs[i].kind].form == ATTR_FORM_TYPE)
      return set->attrs[i].type;
  }
  return attr_set_has(set, ATTR_SWIFTERROR) ? type_pointer(module, TY_I8, 0) : TY_NONE;
}

static TypeId with_pointee(Conversion *conversion, TypeId signature, uint32_t param, TypeId pointee) {
  const Type *const type = type_at(conversion->module, signature);
  if (!pointee || param >= type->member_count)
    return signature;
  findings_spend(conversion->findings, type->member_count);
  Scratch scratch;
  TypeId *const params =
      arena_copy(scratch_open(&scratch), type->members, type->member_count * sizeof(TypeId));
  params[param] = typed_pointer_to(conversion, pointee, params[param]);
  signature = type_function(conversion->module, type->element, params, type->member_count,
                            type->flags & TYPE_VARIADIC);
  scratch_close(&scratch);
  return signature;
}

static TypeId intrinsic_signature(Conversion *conversion, TypeId signature, Str name) {
  const Module *const module = conversion->module;
  const Intrinsics found = intrinsic_find(name);
  const Intrinsic *const intrinsic = intrinsic_in(&found, conversion->target);
  Overloads overloads;
  if (!intrinsic ||
      signature_match(module, intrinsic->signature, signature, POINTEES_IGNORED, &overloads).kind)
    return signature;
  const TypeId result = type_at(module, signature)->element;
  signature = intrinsic_type(module, intrinsic, &overloads);
  const Type *const type = type_at(module, signature);
  if (type_kind(module, result) == TYPE_STRUCT) // it may have a name, which its uses rely on
    signature = type_function(module, result, type->members, type->member_count, type->flags & TYPE_VARIADIC);
  for (size_t i = 0; i < COUNT_OF(accessors); i++) {
    if (str_is(intrinsic->name, accessors[i].name))
      return with_pointee(conversion, signature, accessors[i].pointer,
                          accessors[i].pointee == RESULT ? type->element
                                                         : type->members[accessors[i].pointee]);
  }
  return signature;
}

TypeId typed_signature(Conversion *conversion, TypeId signature, AttrListId attrs, Str name) {
  const Module *const module = conversion->module;
  const AttrList *const list = attr_list_at(module, attrs);
  const uint32_t end = min_u32(list->count, SLOT_FIRST_PARAM + type_at(module, signature)->member_count);
  for (uint32_t slot = SLOT_FIRST_PARAM; slot < end; slot++) {
    const TypeId pointee = typed_attribute_pointee(module, attr_set_at(module, list->sets[slot]));
    signature = with_pointee(conversion, signature, slot - SLOT_FIRST_PARAM, pointee);
  }
  return is_intrinsic_name(name) ? intrinsic_signature(conversion, signature, name) : signature;
}

// Constants.

static ValueId cast_elements(Conversion *conversion, const Constant *aggregate, TypeId type) {
  findings_spend(conversion->findings, aggregate->operand_count * sizeof(ValueId));
  ValueId *const elements = ARENA_NEW(conversion->arena, ValueId, aggregate->operand_count);
  for (uint32_t i = 0; i < aggregate->operand_count; i++)
    elements[i] =
        typed_constant_cast(conversion, aggregate->operands[i], type_element_at(conversion->module, type, i));
  return constant_aggregate(conversion->module, type, elements, aggregate->operand_count);
}

ValueId typed_constant_cast(Conversion *conversion, ValueId constant, TypeId type) {
  const Module *const module = conversion->module;
  if (!type || value_type(module, NULL, constant) == type)
    return constant;
  switch (constant_kind(module, constant)) {
  case CONSTANT_ZERO: return constant_zero(module, type);
  case CONSTANT_UNDEF: return constant_undef(module, type);
  case CONSTANT_POISON: return constant_poison(module, type);
  case CONSTANT_AGGREGATE: return cast_elements(conversion, constant_at(module, constant), type);
  default: break;
  }
  return type_is_pointer(module, type_scalar(module, type)) ? fold_cast(module, OP_BITCAST, constant, type)
                                                            : constant;
}

static ValueId type_expression(Conversion *conversion, ValueId value) {
  const Module *const module = conversion->module;
  const Constant *const constant = constant_at(module, value);
  if (opcode_class((Opcode)constant->opcode) == CLASS_CAST)
    return value;
  Constant head = *constant;
  ValueId *const operands = ARENA_NEW(conversion->arena, ValueId, head.operand_count);
  for (uint32_t i = 0; i < head.operand_count; i++) {
    const ValueId operand = constant->operands[i];
    const TypeId pointee = head.opcode == OP_GETELEMENTPTR ? head.element_type : TY_I8;
    operands[i] = typed_constant_cast(
        conversion, operand, typed_pointer_to(conversion, pointee, value_type(module, NULL, operand)));
  }
  if (head.opcode == OP_GETELEMENTPTR)
    head.type =
        typed_gep_result(conversion, head.element_type, (Operands){operands, head.operand_count}, head.type);
  return constant_remake(module, value, &head, operands);
}

static ValueId type_constant(void *context, ValueId value) {
  Conversion *const conversion = context;
  const Constant *const constant = constant_at(conversion->module, value);
  Constant head = *constant;
  switch ((ConstantKind)constant->kind) {
  case CONSTANT_AGGREGATE: return cast_elements(conversion, constant, constant->type);
  case CONSTANT_EXPR: return type_expression(conversion, value);
  case CONSTANT_DSO_LOCAL_EQUIVALENT:
  case CONSTANT_NO_CFI:
    head.type = value_type(conversion->module, NULL, constant->operands[0]);
    return constant_remake(conversion->module, value, &head, constant->operands);
  case CONSTANT_NONE:
  case CONSTANT_INT:
  case CONSTANT_FLOAT:
  case CONSTANT_ZERO:
  case CONSTANT_UNDEF:
  case CONSTANT_POISON:
  case CONSTANT_DATA:
  case CONSTANT_BLOCK_ADDRESS:
  case CONSTANT_PTRAUTH:
  case CONSTANT_ASM: break;
  }
  return value;
}

// Globals.

// The entries are a priority, a `void ()*` and the data that goes with it.
static TypeId constructor_list_type(Conversion *conversion, TypeId list) {
  const Module *const module = conversion->module;
  const Type *const array = type_at(module, list);
  const Type *const entry = type_at(module, array->element);
  if (array->kind != TYPE_ARRAY || entry->kind != TYPE_STRUCT || entry->member_count != 3)
    return list;
  const TypeId constructor = type_function(module, TY_VOID, NULL, 0, false);
  const TypeId members[] = {entry->members[0], typed_pointer_to(conversion, constructor, entry->members[1]),
                            entry->members[2]};
  return type_array(module, type_struct(module, members, COUNT_OF(members), false), array->size);
}

static void respell_intrinsic(Conversion *conversion, GlobalId id) {
  Module *const module = conversion->module;
  Buffer name = {.arena = conversion->arena};
  if (!intrinsic_full_name(&name, module, global_name(module, id), global_at(module, id)->value_type,
                           ONLY(conversion->target)))
    return;
  findings_spend(conversion->findings, name.size);
  const StrId interned = module_intern(module, buffer_str(&name));
  if (!module_global_named(module, interned))
    module_rename_global(module, id, interned);
}

static void type_global(Conversion *conversion, GlobalId id) {
  Global *const global = global_at(conversion->module, id);
  const Str name = global_name(conversion->module, id);
  conversion->site = site_of_global(conversion->module, id);
  if (global->kind == GLOBAL_FUNCTION) {
    global->value_type = typed_signature(conversion, global->value_type, global->attrs, name);
    respell_intrinsic(conversion, id);
  } else if (str_is(name, "llvm.global_ctors") || str_is(name, "llvm.global_dtors")) {
    global->value_type = constructor_list_type(conversion, global->value_type);
  }
  global->type = typed_pointer_to(conversion, global->value_type, global->type);
}

static TypeId initializer_type(Conversion *conversion, const Global *global) {
  const Module *const module = conversion->module;
  if (global->kind != GLOBAL_IFUNC)
    return global->kind == GLOBAL_ALIAS ? global->type : global->value_type;
  const Global *const function = global_at(module, value_global(global->initializer));
  if (function->kind != GLOBAL_FUNCTION || type_address_space(module, function->type))
    convert_refuse(conversion, WITH_OPAQUE_POINTERS,
                   "an ifunc whose resolver is not a function in address space 0");
  const TypeId resolver = type_function(module, type_pointer(module, global->value_type, 0), NULL, 0, false);
  return typed_pointer_to(conversion, resolver, value_type(module, NULL, global->initializer));
}

static TypeId plain_if_opaque(void *context, TypeId type) {
  Conversion *const conversion = context;
  return type_is_pointer(conversion->module, type) ? typed_plain(conversion, type) : type;
}

void make_pointers_typed(Conversion *conversion) {
  Module *const module = conversion->module;
  if (!module->opaque_pointers)
    return;
  module->opaque_pointers = false;
  convert_remap(conversion, (Mapping){.type = plain_if_opaque});
  TypeId *const plain_signatures = ARENA_NEW(conversion->arena, TypeId, module->globals.count);
  for (uint32_t i = 0; i < module->order.count; i++) {
    plain_signatures[module->order.items[i]] = global_at(module, module->order.items[i])->value_type;
    type_global(conversion, module->order.items[i]);
  }
  convert_remap(conversion, (Mapping){.constant = type_constant});
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    conversion->site = site_of_global(module, module->order.items[i]);
    if (global->initializer)
      global->initializer =
          typed_constant_cast(conversion, global->initializer, initializer_type(conversion, global));
  }
  typed_cast_in_bodies(conversion, plain_signatures);
}
