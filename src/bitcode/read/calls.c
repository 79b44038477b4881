// The records of call, invoke and callbr, and of the operand bundles that come before them.
#include "bitcode/read/operands.h"

static ValueId take_bundle_input(Decoder *d) {
  if (*d->in.next != BUNDLE_INPUT_IS_METADATA)
    return take_typed_value(d).id;
  note_construct(d, SINCE(20), "metadata in an operand bundle");
  take(d);
  return take_value(d, TY_METADATA);
}

void decode_bundle(Decoder *d) {
  const StrIdArray *const tags = &d->tables->bundle_tags;
  const StrId tag = tags->items[check_index(d, take(d), tags->count, "bundle tag")];
  ARRAY_PUSH(d->arena, &d->bundles, value_make(VALUE_BUNDLE, tag));
  while (fields_left(d))
    ARRAY_PUSH(d->arena, &d->bundles, take_bundle_input(d));
}

static const Type *add_callee(Decoder *d, Inst *inst, bool has_type) {
  const TypeId given = has_type ? take_type(d) : TY_NONE;
  const TypeId pointer = add_typed_value(d);
  inst->element_type = has_type ? given : check_pointee(d, pointer);
  const Type *const signature = type_at(d->module, inst->element_type);
  if (UNLIKELY(signature->kind != TYPE_FUNCTION || !type_is_pointer(d->module, pointer)))
    bits_fail(&d->in, "a value of type %T cannot be called as %T", pointer, inst->element_type);
  inst->type = signature->element;
  return signature;
}

static void add_callee_and_arguments(Decoder *d, Inst *inst, bool has_type) {
  const Type *const signature = add_callee(d, inst, has_type);
  d->types.count = 0;
  ARRAY_RESERVE(d->arena, &d->types, fields_left(d));
  for (uint32_t i = 0; i < signature->member_count; i++) {
    if (UNLIKELY(signature->members[i] == TY_LABEL))
      add_block(d);
    else
      add_value(d, signature->members[i]);
    d->types.items[d->types.count++] = signature->members[i];
  }
  while ((signature->flags & TYPE_VARIADIC) && fields_left(d))
    d->types.items[d->types.count++] = add_typed_value(d);
  inst->call.argument_count = d->types.count;
  inst->call.attrs =
      fit_attrs_to_signature(d, inst->call.attrs, inst->element_type, d->types.items, d->types.count);
}

static void add_bundles(Decoder *d) {
  ARRAY_APPEND(d->body->arena, &d->body->operands, d->bundles.items, d->bundles.count);
  d->bundles.count = 0;
}

// Returns the field that has the convention and the flags.
static uint64_t begin_call(Decoder *d, Inst *inst, Opcode opcode) {
  inst->opcode = (uint8_t)opcode;
  inst->call.attrs = attr_list_numbered(d, take(d));
  const uint64_t packed = take(d);
  inst->convention =
      (uint16_t)((opcode == OP_INVOKE ? packed : packed >> CALL_CONVENTION_SHIFT) & CONVENTION_LIMIT);
  if (UNLIKELY(packed >= 2 * CALL_HAS_FLAGS))
    bits_fail(&d->in, "a call has an unknown marker, bit %u", bit_length(packed) - 1);
  return packed;
}

static uint8_t tail_kind(uint64_t packed) {
  if (packed & CALL_IS_NOTAIL)
    return TAIL_NEVER;
  if (packed & CALL_IS_MUSTTAIL)
    return TAIL_MUST;
  return packed & CALL_IS_TAIL ? TAIL_MAY : TAIL_NONE;
}

void decode_call(Decoder *d, Inst *inst) {
  const uint64_t packed = begin_call(d, inst, OP_CALL);
  inst->tail = tail_kind(packed);
  if (packed & CALL_HAS_FLAGS)
    inst->flags = decode_flags(d, OP_CALL, take(d));
  add_callee_and_arguments(d, inst, packed & CALL_HAS_TYPE);
  add_bundles(d);
}

void decode_invoke(Decoder *d, Inst *inst) {
  const uint64_t packed = begin_call(d, inst, OP_INVOKE);
  const ValueId normal = take_block(d);
  const ValueId unwind = take_block(d);
  add_callee_and_arguments(d, inst, packed & INVOKE_HAS_TYPE);
  body_add_operand(d->body, normal);
  body_add_operand(d->body, unwind);
  add_bundles(d);
}

void decode_callbr(Decoder *d, Inst *inst) {
  const uint64_t packed = begin_call(d, inst, OP_CALLBR);
  d->words.count = 0;
  ARRAY_PUSH(d->arena, &d->words, take_block(d));
  for (uint64_t count = take(d); count; count--)
    ARRAY_PUSH(d->arena, &d->words, take_block(d));
  add_callee_and_arguments(d, inst, packed & CALL_HAS_TYPE);
  for (uint32_t i = 0; i < d->words.count; i++)
    body_add_operand(d->body, (ValueId)d->words.items[i]);
  add_bundles(d);
}
