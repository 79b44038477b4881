// llvm.part.select and llvm.part.set read and wrote the bits from one index to another, both included.
// If the first index was the higher, the bits came in reverse order.
#include "lift/intrinsics.h"

typedef struct BitField {
  const OldCall *call;
  ValueId is_reversed;
  ValueId low;
  ValueId spare; // the bits of the type that the field does not need
  ValueId mask;  // as many low bits as it has
} BitField;

static BitField find_field(const OldCall *call) {
  Rewriter *const rewriter = call->rewriter;
  const Module *const module = rewriter->module;
  const TypeId type = call->signature->element;
  const uint32_t at = call->signature->member_count - 2;
  const ValueId first = lift_coerce(rewriter, call->arguments[at], call->signature->members[at], type);
  const ValueId last = lift_coerce(rewriter, call->arguments[at + 1], call->signature->members[at + 1], type);
  BitField field = {.call = call, .is_reversed = rewrite_compare(rewriter, ICMP_UGT, first, last)};
  field.low = rewrite_select(rewriter, field.is_reversed, last, first);
  const ValueId high = rewrite_select(rewriter, field.is_reversed, first, last);
  const ValueId top = constant_int(module, type, (int64_t)type_primitive_bits(module, type) - 1);
  field.spare = rewrite_binary(rewriter, OP_SUB, top, rewrite_binary(rewriter, OP_SUB, high, field.low));
  field.mask = rewrite_binary(rewriter, OP_LSHR, constant_int(module, type, -1), field.spare);
  return field;
}

static ValueId low_bits_in_order(const BitField *field, ValueId value) {
  Rewriter *const rewriter = field->call->rewriter;
  const ValueId bits = rewrite_binary(rewriter, OP_AND, value, field->mask);
  const ValueId mirrored = lift_call(rewriter, field->call->replacement, &bits, 1);
  return rewrite_select(rewriter, field->is_reversed,
                        rewrite_binary(rewriter, OP_LSHR, mirrored, field->spare), bits);
}

ValueId lift_bit_field(const OldCall *call) {
  Rewriter *const rewriter = call->rewriter;
  const TypeId type = call->signature->element;
  const BitField field = find_field(call);
  if (call->row->lifting == AS_PART_SELECT)
    return low_bits_in_order(&field, rewrite_binary(rewriter, OP_LSHR, call->arguments[0], field.low));
  const ValueId bits =
      low_bits_in_order(&field, lift_coerce(rewriter, call->arguments[1], call->signature->members[1], type));
  const ValueId hole = rewrite_binary(rewriter, OP_SHL, field.mask, field.low);
  const ValueId kept =
      rewrite_binary(rewriter, OP_AND, call->arguments[0],
                     rewrite_binary(rewriter, OP_XOR, hole, constant_int(rewriter->module, type, -1)));
  return rewrite_binary(rewriter, OP_OR, kept, rewrite_binary(rewriter, OP_SHL, bits, field.low));
}
