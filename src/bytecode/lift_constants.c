// Lifting the entries of a constant pool, each after those that it refers to.
#include "bytecode/decoder.h"

enum { ASSEMBLY_HAS_EFFECTS = 1 };

static ValueId lift_constant(BytecodeDecoder *d, OldConstant *constant);

static ValueId resolve(BytecodeDecoder *d, const OldConstant *user, uint32_t index) {
  const Slot slot = d->slots.items[user->first_slot + index];
  ValueId value = slot_value(d, (OldTypeId)slot.type, slot.number);
  if (value_kind(value) == VALUE_PENDING)
    value = lift_constant(d, &d->constants.items[value_index(value)]);
  d->item = user->pos;
  return value;
}

static ValueId resolve_part(BytecodeDecoder *d, const OldConstant *user, uint32_t index) {
  const ValueId value = require_ordinary(d, resolve(d, user, index));
  if (!value_is_constant(value) || constant_kind(d->module, value) == CONSTANT_ASM)
    damaged(d, "a constant has a part that is not constant");
  return value;
}

static ValueId lift_elements(BytecodeDecoder *d, const OldConstant *constant) {
  sized_layout(d, constant->type);
  ValueId *const elements = ARENA_NEW(d->arena, ValueId, constant->slot_count);
  for (uint32_t i = 0; i < constant->slot_count; i++)
    elements[i] = resolve_part(d, constant, i);
  return constant_aggregate(d->module, lifted(d, constant->type), elements, constant->slot_count);
}

static ValueId lift_expression(BytecodeDecoder *d, const OldConstant *constant) {
  Operand *const operands = ARENA_NEW(d->arena, Operand, constant->slot_count);
  for (uint32_t i = 0; i < constant->slot_count; i++)
    operands[i] =
        (Operand){resolve_part(d, constant, i), (OldTypeId)d->slots.items[constant->first_slot + i].type};
  return lift_operation(d, (OldOperation)constant->number, operands, constant->slot_count, constant->type);
}

static ValueId lift_assembly(BytecodeDecoder *d, const OldConstant *constant) {
  const InlineAsm strings = {module_intern(d->module, constant->text),
                             module_intern(d->module, lift_constraints(d, constant->constraints))};
  const Constant head = {.kind = CONSTANT_ASM,
                         .flags = constant->number & ASSEMBLY_HAS_EFFECTS ? ASM_SIDE_EFFECT : 0,
                         .type = lifted(d, constant->type),
                         .element_type = lifted(d, part_of(d, constant->type, 0))};
  return constant_make(d->module, &head, NULL, (Str){(const char *)&strings, sizeof strings});
}

static ValueId lift_by_form(BytecodeDecoder *d, const OldConstant *constant) {
  const TypeId type = lifted(d, constant->type);
  switch (constant->form) {
  case ENTRY_NUMBER:
    return type_is_float(type) ? constant_float(d->module, type, (FloatBits){constant->number, 0})
                               : constant_int(d->module, type, (int64_t)constant->number);
  case ENTRY_BYTES: return constant_packed(d->module, type, constant->text);
  case ENTRY_ELEMENTS: return lift_elements(d, constant);
  case ENTRY_ADDRESS: return resolve(d, constant, 0);
  case ENTRY_NULL: return constant_zero(d->module, type);
  case ENTRY_EXPRESSION: return lift_expression(d, constant);
  case ENTRY_ASSEMBLY: return lift_assembly(d, constant);
  default: sized_layout(d, constant->type); return constant_undef(d->module, type);
  }
}

static ValueId lift_constant(BytecodeDecoder *d, OldConstant *constant) {
  d->item = constant->pos;
  if (constant->started)
    damaged(d, "a constant contains itself");
  limit_nesting(++d->depth);
  constant->started = true;
  const ValueId value = lift_by_form(d, constant);
  d->depth--;
  own_plane(d, constant->type)->values.items[constant->place] = value;
  return value;
}

void lift_constants(BytecodeDecoder *d) {
  d->span.kind = BLOCK_CONSTANTS;
  d->depth = 0;
  for (uint32_t i = 0; i < d->constants.count; i++) {
    if (!d->constants.items[i].started)
      lift_constant(d, &d->constants.items[i]);
  }
  d->constants.count = d->slots.count = 0;
}
