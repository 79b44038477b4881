// The four encodings of an instruction, and its numbers read as values, types and blocks.
#include "bytecode/body.h"

enum { FORM_BITS = 2, OPCODE_BITS = 6, NO_OPERAND = 4095 };

// In forms 1 to 3, one word holds the type and as many operands, in fields of equal width.
static uint32_t unpack_word(BodyDecoder *b, uint32_t form, uint32_t *type) {
  const uint32_t word = read_word(&b->d);
  const uint32_t width = (32 - FORM_BITS - OPCODE_BITS) / (form + 1);
  const uint32_t mask = (uint32_t)low_bits(width);
  uint32_t fields = word >> (FORM_BITS + OPCODE_BITS);
  *type = fields & mask;
  for (uint32_t i = 0; i < form; i++) {
    fields >>= width;
    if ((fields & mask) != NO_OPERAND)
      ARRAY_PUSH(b->d.arena, &b->inst.numbers, fields & mask);
  }
  return word >> FORM_BITS & (uint32_t)low_bits(OPCODE_BITS);
}

static uint32_t read_long_form(BodyDecoder *b, uint32_t *type) {
  BytecodeDecoder *const d = &b->d;
  const uint32_t opcode = read_number(d) >> FORM_BITS;
  *type = read_type_number(d);
  for (uint32_t count = read_count(d); count; count--) {
    const uint32_t number = read_number(d);
    ARRAY_PUSH(d->arena, &b->inst.numbers, number);
  }
  skip_padding(d);
  return opcode;
}

void read_instruction(BodyDecoder *b) {
  BytecodeDecoder *const d = &b->d;
  start_item(d);
  b->inst.numbers.count = b->inst.taken = 0;
  const uint32_t form = (uint8_t)d->source->bytes.data[d->item] & (uint32_t)low_bits(FORM_BITS);
  uint32_t type = 0;
  const uint32_t opcode = form ? unpack_word(b, form, &type) : read_long_form(b, &type);
  b->inst.operation = opcode < OPCODE_LIMIT ? (OldOperation)d->source->dialect.operations[opcode] : OLD_NONE;
  if (b->inst.operation == OLD_NONE)
    damaged(d, "unknown opcode %u", opcode);
  b->inst.type = type_numbered(d, type);
}

uint32_t take_number(BodyDecoder *b) {
  if (UNLIKELY(!numbers_left(b)))
    damaged(&b->d, "`%s` has too few operands", operation_name(b->inst.operation));
  return b->inst.numbers.items[b->inst.taken++];
}

ValueId take_block_number(BodyDecoder *b) {
  const uint32_t number = take_number(b);
  if (number >= VALUE_INDEX_LIMIT)
    damaged(&b->d, "there is no basic block %u", number);
  if (number >= b->blocks_needed) {
    b->blocks_needed = number + 1;
    b->neediest = b->d.item;
  }
  return value_make(VALUE_BLOCK, number);
}

static ValueId look_up(BodyDecoder *b, OldTypeId type, uint32_t slot) {
  BytecodeDecoder *const d = &b->d;
  const ValueId value = stored_value(d, type, slot);
  if (LIKELY(value))
    return value;
  if (is_implicit_zero(d, type, slot))
    return slot_value(d, type, slot);
  if (b->forwards.count == VALUE_INDEX_LIMIT)
    guard_over_limit("a function may have at most 134,217,728 forward references");
  ARRAY_PUSH(d->arena, &b->forwards, (Forward){{slot, type}, d->item});
  return value_make(VALUE_PENDING, b->forwards.count - 1);
}

ValueId take_callee(BodyDecoder *b) { return look_up(b, b->inst.type, take_number(b)); }

ValueId value_in_slot(BodyDecoder *b, OldTypeId type, uint32_t slot) {
  const ValueId value = require_ordinary(&b->d, look_up(b, type, slot));
  if (UNLIKELY(constant_kind(b->d.module, value) == CONSTANT_ASM))
    no_modern_form(&b->d, "inline assembly is used other than by a call");
  return value;
}

void resolve_forwards(BodyDecoder *b) {
  BytecodeDecoder *const d = &b->d;
  if (b->blocks_needed > b->rewriter.work.blocks.count) {
    return_to(d, BLOCK_INSTRUCTIONS, b->neediest);
    damaged(d, "there is no basic block %u", b->blocks_needed - 1);
  }
  for (uint32_t i = 0; i < b->forwards.count; i++) {
    const Forward *const forward = &b->forwards.items[i];
    return_to(d, BLOCK_INSTRUCTIONS, forward->pos);
    require_slot(d, (OldTypeId)forward->slot.type, forward->slot.number);
  }
  const ValueIdArray *const operands = &b->rewriter.work.operands;
  for (uint32_t i = 0; b->forwards.count && i < operands->count; i++) {
    if (value_kind(operands->items[i]) == VALUE_PENDING) {
      const Slot slot = b->forwards.items[value_index(operands->items[i])].slot;
      operands->items[i] = stored_value(d, (OldTypeId)slot.type, slot.number);
    }
  }
}
