// Byte types, for the releases that keep raw memory in integers.
#include "convert/steps.h"
#include "ir/layout.h"

typedef struct Bytes {
  Conversion *conversion;
  Layout layout;
} Bytes;

static TypeId to_integer(void *context, TypeId type) {
  const Module *const module = ((const Bytes *)context)->conversion->module;
  return type_is_byte(module, type) ? type_integer(module, (uint32_t)type_at(module, type)->size) : type;
}

static bool holds_pointers(const Module *module, TypeId type) {
  return type_is_pointer(module, type_scalar(module, type));
}

// For a bitcast between pointers and what were bytes: the integers that it can go by. Otherwise TY_NONE.
static TypeId addresses_between(const Bytes *bytes, TypeId from, TypeId to) {
  const Module *const module = bytes->conversion->module;
  if (holds_pointers(module, from) == holds_pointers(module, to))
    return TY_NONE;
  const TypeId pointers = holds_pointers(module, from) ? from : to;
  const TypeId numbers = pointers == from ? to : from;
  const uint32_t space = type_address_space(module, pointers);
  const TypeId addresses =
      type_shaped_like(module, pointers, type_integer(module, layout_pointer(&bytes->layout, space)->bits));
  bool fits = type_primitive_bits(module, addresses) == type_primitive_bits(module, numbers) &&
              type_at(module, addresses)->flags == type_at(module, numbers)->flags;
  for (uint32_t i = 0; i < bytes->layout.non_integral_spaces.count; i++)
    fits = fits && bytes->layout.non_integral_spaces.items[i] != space;
  if (!fits)
    convert_refuse(bytes->conversion, WITH_BYTE_TYPES,
                   "a `bitcast` between %T and bytes that are not its address", pointers);
  return fits ? addresses : TY_NONE;
}

// The cast that makes one step of the way.
static Opcode cast_between(const Module *module, TypeId from, TypeId to) {
  if (holds_pointers(module, from))
    return OP_PTRTOINT;
  return holds_pointers(module, to) ? OP_INTTOPTR : OP_BITCAST;
}

static ValueId cast_constant(const Module *module, ValueId value, TypeId to) {
  const TypeId from = value_type(module, NULL, value);
  const Constant head = {.kind = CONSTANT_EXPR,
                         .opcode = (uint8_t)cast_between(module, from, to),
                         .type = to,
                         .operand_count = 1};
  return from == to ? value : constant_make(module, &head, &value, (Str){0});
}

static ValueId mend_constant(void *context, ValueId value) {
  const Bytes *const bytes = context;
  const Module *const module = bytes->conversion->module;
  const Constant *const cast = constant_at(module, value);
  if (cast->kind != CONSTANT_EXPR || cast->opcode != OP_BITCAST)
    return value;
  const TypeId addresses = addresses_between(bytes, value_type(module, NULL, cast->operands[0]), cast->type);
  return addresses ? cast_constant(module, cast_constant(module, cast->operands[0], addresses), cast->type)
                   : value;
}

static ValueId cast_value(Rewriter *rewriter, ValueId value, TypeId to) {
  const TypeId from = rewrite_type(rewriter, value);
  return from == to ? value : rewrite_cast(rewriter, cast_between(rewriter->module, from, to), value, to);
}

static void mend_cast(Conversion *conversion, Body *body, Inst *inst, void *bytes) {
  if (inst->opcode != OP_BITCAST)
    return;
  const ValueId value = inst_operands(body, inst)[0];
  const TypeId addresses = addresses_between(bytes, value_type(conversion->module, body, value), inst->type);
  if (!addresses)
    return;
  Rewriter *const rewriter = convert_edit(conversion, body, inst);
  rewrite_replace(rewriter, inst_index(body, inst),
                  cast_value(rewriter, cast_value(rewriter, value, addresses), inst->type));
}

void replace_byte_types(Conversion *conversion) {
  Module *const module = conversion->module;
  bool has_bytes = false;
  for (uint32_t id = 0; id < type_count(module); id++)
    has_bytes = has_bytes || type_is_byte(module, (TypeId)id);
  if (!has_bytes)
    return;
  Bytes bytes = {.conversion = conversion};
  layout_init(&bytes.layout, module, conversion->arena);
  remap_module(module, &(Mapping){.type = to_integer, .constant = mend_constant, .context = &bytes},
               conversion->arena, &conversion->site);
  convert_each_inst(conversion, OPCODE_BIT(OP_BITCAST), mend_cast, &bytes);
}
