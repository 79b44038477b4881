// The records of the instructions that touch memory. An alignment that an old one leaves out is filled in.
#include "bitcode/read/old_forms.h"
#include "bitcode/read/operands.h"

#include "ir/typing.h"

static Align limited_align(uint64_t bytes) {
  return (Align)min_u32(bit_length(max_u64(bytes, 1)), ALIGNMENT_LOG2_LIMIT + 1);
}

static COLD Align default_align(Decoder *d, TypeId type) {
  return limited_align(layout_of(decoder_layout(d), type).abi_align);
}

static inline Align take_access_align(Decoder *d, TypeId type) {
  const Align align = check_align(d, take(d));
  return LIKELY(align) ? align : default_align(d, type);
}

static Align take_atomic_align(Decoder *d, TypeId type) {
  const Align align = check_align(d, take_optional(d));
  if (align)
    note_old_limit(d, WITH_ATOMIC_ALIGNMENT, "an alignment on `cmpxchg` or `atomicrmw`");
  return align ? align : limited_align(layout_store_size(layout_of(decoder_layout(d), type)));
}

static uint32_t take_flag(Decoder *d, InstFlag flag) { return take(d) ? flag : 0; }

static uint8_t take_ordering(Decoder *d) {
  const uint8_t ordering = check_keyword_number(d, GROUP_ORDERING, take(d), "ordering");
  if (!ordering)
    bits_fail(&d->in, "an atomic instruction has no ordering");
  return ordering;
}

static void take_ordering_and_scope(Decoder *d, Inst *inst) {
  const StrIdArray *const scopes = &d->tables->sync_scopes;
  inst->memory.ordering = take_ordering(d);
  inst->memory.scope = scopes->items[check_index(d, take(d), scopes->count, "sync scope")];
}

Align default_alloca_align(Decoder *d, TypeId type) {
  return limited_align(layout_of(decoder_layout(d), type).preferred_align);
}

void decode_alloca(Decoder *d, Inst *inst) {
  inst->opcode = OP_ALLOCA;
  const TypeId type = take_type(d);
  const TypeId count_type = take_value_type(d);
  body_add_operand(d->body, value_of_type(d, (uint32_t)take(d), count_type));
  const uint64_t packed = take(d);
  inst->element_type = packed & ALLOCA_HAS_VALUE_TYPE ? type : check_pointee(d, type);
  if (!type_can_hold(d->module, TYPE_POINTER, inst->element_type) && !d->module->opaque_pointers)
    bits_fail(&d->in, "`alloca` cannot have the type %T", inst->element_type);
  inst->flags = (packed & ALLOCA_IS_INALLOCA ? FLAG_INALLOCA : 0) |
                (packed & ALLOCA_IS_SWIFTERROR ? FLAG_SWIFTERROR : 0);
  inst->memory.align = check_align(d, (packed & low_bits(ALLOCA_ALIGN_LOW_BITS)) |
                                          packed >> ALLOCA_ALIGN_HIGH_SHIFT << ALLOCA_ALIGN_LOW_BITS);
  if (!inst->memory.align)
    inst->memory.align = default_alloca_align(d, inst->element_type);
  const uint32_t space = fields_left(d) ? check_address_space(d, take(d)) : decoder_layout(d)->alloca_space;
  inst->type = type_pointer(d->module, inst->element_type, space);
}

static TypeId stored_type_of(const Decoder *d, TypeId pointer) {
  const TypeId type = check_pointee(d, pointer);
  if (!type_is_first_class(d->module, type))
    bits_fail(&d->in, "no value can have the type %T", type);
  return type;
}

void decode_load(Decoder *d, Inst *inst) {
  enum { FIELDS_AFTER_TYPE = 2, ATOMIC_FIELDS_AFTER_TYPE = 4 };
  const bool is_atomic = d->in.code == FUNCTION_CODE_ATOMIC_LOAD;
  inst->opcode = OP_LOAD;
  const TypeId pointer = add_typed_value(d);
  const bool has_type = fields_left(d) > (is_atomic ? ATOMIC_FIELDS_AFTER_TYPE : FIELDS_AFTER_TYPE);
  inst->type = LIKELY(has_type) ? take_value_type(d) : stored_type_of(d, pointer);
  inst->memory.align = take_access_align(d, inst->type);
  inst->flags = take_flag(d, FLAG_VOLATILE);
  if (is_atomic)
    take_ordering_and_scope(d, inst);
}

// Old records leave the type to the pointer.
static TypeId add_stored_value(Decoder *d, TypeId pointer, bool has_type) {
  if (LIKELY(has_type))
    return add_typed_value(d);
  const TypeId type = stored_type_of(d, pointer);
  add_value(d, type);
  return type;
}

void finish_store(Decoder *d, Inst *inst, TypeId stored) {
  inst->memory.align = take_access_align(d, stored);
  inst->flags = take_flag(d, FLAG_VOLATILE);
}

void decode_store(Decoder *d, Inst *inst) {
  const uint32_t code = d->in.code;
  inst->opcode = OP_STORE;
  const TypedValue pointer = take_typed_value(d);
  const TypeId type =
      add_stored_value(d, pointer.type, code == FUNCTION_CODE_STORE || code == FUNCTION_CODE_ATOMIC_STORE);
  body_add_operand(d->body, pointer.id);
  finish_store(d, inst, type);
  if (code == FUNCTION_CODE_ATOMIC_STORE || code == FUNCTION_CODE_ATOMIC_STORE_OLD)
    take_ordering_and_scope(d, inst);
}

void decode_fence(Decoder *d, Inst *inst) {
  inst->opcode = OP_FENCE;
  take_ordering_and_scope(d, inst);
}

void decode_cmpxchg(Decoder *d, Inst *inst) {
  inst->opcode = OP_CMPXCHG;
  const TypeId pointer = add_typed_value(d);
  const TypeId type = add_stored_value(d, pointer, d->in.code == FUNCTION_CODE_CMPXCHG);
  add_value(d, type);
  inst->type = cmpxchg_result_type(d->module, type);
  inst->flags = take_flag(d, FLAG_VOLATILE);
  take_ordering_and_scope(d, inst);
  inst->memory.failure_ordering =
      fields_left(d) ? take_ordering(d) : lift_failure_ordering(inst->memory.ordering);
  const bool gives_pair = fields_left(d);
  inst->flags |= gives_pair ? take_flag(d, FLAG_WEAK) : 0;
  inst->memory.align = take_atomic_align(d, type);
  if (!gives_pair)
    lift_cmpxchg_result(d, type);
}

void decode_atomicrmw(Decoder *d, Inst *inst) {
  inst->opcode = OP_ATOMICRMW;
  const TypeId pointer = add_typed_value(d);
  inst->type = add_stored_value(d, pointer, d->in.code == FUNCTION_CODE_ATOMICRMW);
  const uint64_t field = take(d);
  inst->operation =
      check_keyword_number(d, GROUP_RMW, field & ~(uint64_t)RMW_IS_ELEMENTWISE, "operation of `atomicrmw`,");
  inst->flags = take_flag(d, FLAG_VOLATILE) | (field & RMW_IS_ELEMENTWISE ? FLAG_ELEMENTWISE : 0);
  note_construct(d, opcode_flag_releases(OP_ATOMICRMW, inst->flags), flag_info[FLAG_BIT_ELEMENTWISE].keyword);
  take_ordering_and_scope(d, inst);
  inst->memory.align = take_atomic_align(d, inst->type);
}
