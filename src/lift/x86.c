// The x86 intrinsics that gave way to plain instructions during LLVM 2.x.
#include "lift/intrinsics.h"

enum { MOST_LANES = 16 };

static ValueId shuffle(Rewriter *rewriter, ValueId first, ValueId second, const uint32_t *lanes) {
  const Module *const module = rewriter->module;
  const TypeId type = rewrite_type(rewriter, first);
  const uint32_t count = (uint32_t)type_length(module, type);
  ValueId mask[MOST_LANES];
  for (uint32_t i = 0; i < count; i++)
    mask[i] = constant_int(module, TY_I32, lanes[i]);
  const ValueId operands[] = {
      first, second, constant_aggregate(module, type_vector(module, TY_I32, count, false), mask, count)};
  return rewrite_emit(rewriter, OP_SHUFFLEVECTOR, type, operands, COUNT_OF(operands));
}

static ValueId load_lane(const OldCall *call, int64_t lane) {
  Rewriter *const rewriter = call->rewriter;
  const TypeId element = type_scalar(rewriter->module, call->signature->element);
  const ValueId address = lift_coerce(rewriter, call->arguments[1], call->signature->members[1],
                                      type_pointer(rewriter->module, element, 0));
  const Inst load = {.opcode = OP_LOAD, .type = element, .memory.align = align_of_bytes(1)};
  const ValueId operands[] = {call->arguments[0], rewrite_insert(rewriter, load, &address, 1),
                              constant_int(rewriter->module, TY_I32, lane)};
  return rewrite_emit(rewriter, OP_INSERTELEMENT, call->signature->element, operands, COUNT_OF(operands));
}

// The bytes of the second operand, then those of the first, then zeros, from an offset on.
static ValueId align_bytes_at(const OldCall *call, uint32_t offset) {
  Rewriter *const rewriter = call->rewriter;
  const Module *const module = rewriter->module;
  const uint32_t count = (uint32_t)type_primitive_bits(module, call->signature->element) / 8;
  const TypeId bytes = type_vector(module, TY_I8, count, false);
  ValueId parts[] = {call->arguments[1], call->arguments[0], constant_zero(module, bytes),
                     constant_zero(module, bytes)};
  for (uint32_t i = 0; i < 2; i++)
    parts[i] = rewrite_cast(rewriter, OP_BITCAST, parts[i], bytes);
  uint32_t lanes[MOST_LANES] = {0};
  for (uint32_t i = 0; i < count; i++)
    lanes[i] = offset % count + i;
  const uint32_t first = min_u32(offset / count, 2);
  return rewrite_cast(rewriter, OP_BITCAST, shuffle(rewriter, parts[first], parts[first + 1], lanes),
                      call->signature->element);
}

ValueId lift_x86(const OldCall *call) {
  Rewriter *const rewriter = call->rewriter;
  const X86Operation operation = (X86Operation)call->row->operation;
  const ValueId *const arguments = call->arguments;
  uint64_t immediate = 0;
  if ((operation == X86_SHUFFLE || operation == X86_ALIGN) &&
      !constant_as_unsigned(rewriter->module, arguments[2], &immediate))
    return VALUE_NONE;
  switch (operation) {
  case X86_LOAD_HIGH: return load_lane(call, 1);
  case X86_LOAD_LOW: return load_lane(call, 0);
  case X86_KEEP_LOW:
    return shuffle(rewriter, arguments[0], constant_zero(rewriter->module, call->signature->element),
                   (const uint32_t[MOST_LANES]){0, 1, 6, 7});
  case X86_MOVE_LOW: return shuffle(rewriter, arguments[0], arguments[1], (const uint32_t[MOST_LANES]){2, 1});
  case X86_SHUFFLE:
    return shuffle(rewriter, arguments[0], arguments[1],
                   (const uint32_t[MOST_LANES]){immediate & 1, 2 + (immediate >> 1 & 1)});
  case X86_UNPACK_HIGH:
    return shuffle(rewriter, arguments[0], arguments[1], (const uint32_t[MOST_LANES]){1, 3});
  case X86_UNPACK_LOW:
    return shuffle(rewriter, arguments[0], arguments[1], (const uint32_t[MOST_LANES]){0, 2});
  case X86_MULTIPLY: return rewrite_binary(rewriter, OP_MUL, arguments[0], arguments[1]);
  case X86_ALIGN: return align_bytes_at(call, (uint32_t)immediate);
  }
  return VALUE_NONE;
}
