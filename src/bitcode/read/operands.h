// Taking the operands of an instruction's record, and adding the instruction to the body.
#ifndef IRK_BITCODE_READ_OPERANDS_H
#define IRK_BITCODE_READ_OPERANDS_H

#include "bitcode/read/decoder.h"

// An operand counts back from the instruction, and wraps around at 32 bits to refer forward.
static inline uint32_t operand_number(const Decoder *d, uint64_t field) {
  return (uint32_t)(LIKELY(d->tables->version) ? decoded_value_count(d) - field : field);
}

static inline ValueId value_of_type(Decoder *d, uint32_t number, TypeId type) {
  if (UNLIKELY(type == TY_METADATA))
    return md_as_operand(metadata_numbered(d, number));
  if (number >= decoded_value_count(d))
    return pending_value(d, number, type);
  const TypedValue value = decoded_value(d, number);
  return LIKELY(value.type == type) ? value.id : mismatched_value(d, number, type);
}

// For an operand whose type is known.
static inline ValueId take_value(Decoder *d, TypeId type) {
  return value_of_type(d, operand_number(d, take(d)), type);
}

// For any other. Its type follows if it refers forward.
static inline TypedValue take_typed_value(Decoder *d) {
  const uint32_t number = operand_number(d, take(d));
  if (LIKELY(number < decoded_value_count(d)))
    return decoded_value(d, number);
  const TypeId type = take_type(d);
  return (TypedValue){value_of_type(d, number, type), type};
}

static inline ValueId take_block(Decoder *d) {
  return value_make(VALUE_BLOCK, check_index(d, take(d), d->block_count, "block"));
}

// These three add the operand to the body.
static inline void add_value(Decoder *d, TypeId type) { body_add_operand(d->body, take_value(d, type)); }
static inline void add_block(Decoder *d) { body_add_operand(d->body, take_block(d)); }

static inline TypeId add_typed_value(Decoder *d) {
  const TypedValue value = take_typed_value(d);
  body_add_operand(d->body, value.id);
  return value.type;
}

static inline Inst *begin_inst(const Decoder *d, Opcode opcode) {
  return body_begin_inst(d->body, opcode, d->in.pos);
}

void open_block(Decoder *d);

// This gives it no number. An old record may stand for more than one instruction.
static inline ValueId end_inst(Decoder *d) {
  if (!d->block_is_open)
    open_block(d);
  return body_end_inst(d->body);
}

// Ends the instruction that has been begun for the current record, and gives it its numbers.
void finish_instruction(Decoder *d);

// Each fills in `inst`, which has been begun, and adds its operands.
void decode_instruction(Decoder *d, Inst *inst);
void decode_call(Decoder *d, Inst *inst);
void decode_invoke(Decoder *d, Inst *inst);
void decode_callbr(Decoder *d, Inst *inst);
void decode_alloca(Decoder *d, Inst *inst);
void decode_load(Decoder *d, Inst *inst);
void decode_store(Decoder *d, Inst *inst);
void decode_fence(Decoder *d, Inst *inst);
void decode_cmpxchg(Decoder *d, Inst *inst);
void decode_atomicrmw(Decoder *d, Inst *inst);

// Takes the operands and the predicate, and returns the operands' type.
TypeId take_comparison(Decoder *d, Inst *inst);
Align default_alloca_align(Decoder *d, TypeId type);
// Takes the fields that follow the operands.
void finish_store(Decoder *d, Inst *inst, TypeId stored);

// Keeps it for the next call.
void decode_bundle(Decoder *d);

#endif
