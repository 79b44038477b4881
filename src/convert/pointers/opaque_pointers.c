// From typed pointers to opaque ones.
#include "convert/steps.h"
#include "intrinsics/intrinsic.h"

// The intrinsics that from LLVM 15 on take the pointee of an argument from `elementtype`.
static const struct {
  char name[36];
  uint32_t argument;
} pointee_users[] = {
    {"llvm.aarch64.ldaxr.", 0}, {"llvm.aarch64.ldxr.", 0}, {"llvm.aarch64.stlxr.", 1},
    {"llvm.aarch64.stxr.", 1},  {"llvm.arm.ldaex.", 0},    {"llvm.arm.ldrex.", 0},
    {"llvm.arm.stlex.", 1},     {"llvm.arm.strex.", 1},    {"llvm.experimental.gc.statepoint.", 2},
};

static void name_element_type(const Module *module, const Body *body, Inst *call, uint32_t argument) {
  if (argument >= call->call.argument_count)
    return;
  const Type *const type = type_at(module, value_type(module, body, call_arguments(body, call)[argument]));
  const uint32_t slot = SLOT_FIRST_PARAM + argument;
  const AttrSetId set = attr_list_slot(attr_list_at(module, call->call.attrs), slot);
  if (type->kind != TYPE_POINTER || !type->element ||
      attr_set_has(attr_set_at(module, set), ATTR_ELEMENTTYPE))
    return;
  const Attr attr = {ATTR_ELEMENTTYPE, .type = type->element};
  call->call.attrs = attr_list_with(module, call->call.attrs, slot, attr_set_with(module, set, attr));
}

static void name_pointees_of_call(Conversion *conversion, Body *body, Inst *inst, void *context) {
  (void)context;
  const GlobalId callee =
      opcode_is_call((Opcode)inst->opcode) ? value_global(call_callee(body, inst)) : GLOBAL_NONE;
  const Str name = global_name(conversion->module, callee);
  for (size_t i = 0; is_intrinsic_name(name) && i < COUNT_OF(pointee_users); i++) {
    if (str_starts_with(name, str_of(pointee_users[i].name)))
      name_element_type(conversion->module, body, inst, pointee_users[i].argument);
  }
}

void name_element_types(Conversion *conversion) {
  if (!conversion->module->opaque_pointers)
    convert_each_inst(conversion, CALL_OPCODES, name_pointees_of_call, NULL);
}

static TypeId same_type(void *context, TypeId type) {
  (void)context;
  return type;
}

// A constant that did nothing but change the pointee gives way to its operand, as in LLVM.
static ValueId skip_pointee_change(void *context, ValueId value) {
  Conversion *const conversion = context;
  const Module *const module = conversion->module;
  const Constant *const constant = constant_at(module, value);
  if (constant->kind != CONSTANT_EXPR || constant->data_size ||
      (constant->opcode != OP_BITCAST && constant->opcode != OP_GETELEMENTPTR))
    return value;
  for (uint32_t i = 1; i < constant->operand_count; i++) {
    if (!constant_is_zero(module, constant->operands[i]))
      return value;
  }
  return value_type(module, NULL, constant->operands[0]) == constant->type ? constant->operands[0] : value;
}

// Rebuilding a pointer type is enough: type_pointer then leaves out the pointee.
void make_pointers_opaque(Conversion *conversion) {
  conversion->module->opaque_pointers = true;
  convert_remap(conversion, (Mapping){.type = same_type, .constant = skip_pointee_change});
}
