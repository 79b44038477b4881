// Intrinsics that only move or number the lanes of vectors, which the target lacks.
#include "convert/intrinsics/intrinsics.h"

static ValueId *new_lanes(const CallEdit *edit, uint32_t count) {
  return ARENA_NEW(edit->conversion->arena, ValueId, count);
}

// The integers from `first` on, in steps of 1 or -1.
static ValueId sequence(const CallEdit *edit, TypeId type, int64_t first, int64_t step) {
  const uint32_t count = lane_count(edit, type);
  ValueId *const lanes = new_lanes(edit, count);
  for (uint32_t i = 0; i < count; i++)
    lanes[i] = constant_int(edit->module, type_scalar(edit->module, type), first + step * i);
  return constant_aggregate(edit->module, type, lanes, count);
}

ValueId edit_shuffle(const CallEdit *edit, ValueId first, ValueId second, int64_t start, int64_t step) {
  const ValueId operands[] = {
      first, second ? second : constant_poison(edit->module, edit_type(edit, first)),
      sequence(edit, type_shaped_like(edit->module, edit->call->type, TY_I32), start, step)};
  return rewrite_emit(edit->rewriter, OP_SHUFFLEVECTOR, edit->call->type, operands, 3);
}

bool expand_step_vector(CallEdit *edit) {
  return lane_count(edit, edit->call->type) &&
         type_is_integer(edit->module, type_scalar(edit->module, edit->call->type)) &&
         edit_replace(edit, sequence(edit, edit->call->type, 0, 1));
}

bool expand_reversal(CallEdit *edit) {
  const uint32_t count = lane_count(edit, edit->call->type);
  return count && edit_replace(edit, edit_shuffle(edit, edit->arguments[0], VALUE_NONE, count - 1, -1));
}

bool expand_splice(CallEdit *edit) {
  const int64_t count = lane_count(edit, edit->call->type);
  int64_t offset = 0;
  if (!count || !constant_as_signed(edit->module, edit->arguments[2], &offset) || offset < -count ||
      offset > count)
    return false;
  const int64_t start = str_ends_with(edit->stem, STR("right")) ? count - offset
                        : offset < 0                            ? count + offset
                                                                : offset;
  return start <= count &&
         edit_replace(edit, edit_shuffle(edit, edit->arguments[0], edit->arguments[1], start, 1));
}

// Whether a part of that type at that index lies within the whole.
static bool find_part(const CallEdit *edit, TypeId part, ValueId index, uint64_t *start) {
  const uint32_t whole = lane_count(edit, edit_type(edit, edit->arguments[0]));
  const uint32_t count = lane_count(edit, part);
  return count && count <= whole && constant_as_unsigned(edit->module, index, start) &&
         *start <= whole - count;
}

bool expand_extraction(CallEdit *edit) {
  uint64_t start = 0;
  return find_part(edit, edit->call->type, edit->arguments[1], &start) &&
         edit_replace(edit, edit_shuffle(edit, edit->arguments[0], VALUE_NONE, (int64_t)start, 1));
}

bool expand_insertion(CallEdit *edit) {
  const ValueId part = edit->arguments[1];
  uint64_t start = 0;
  if (!find_part(edit, edit_type(edit, part), edit->arguments[2], &start))
    return false;
  ValueId whole = edit->arguments[0];
  for (uint32_t lane = 0; lane < lane_count(edit, edit_type(edit, part)); lane++)
    whole = with_lane(edit, whole, (uint32_t)start + lane, lane_of(edit, part, lane));
  return edit_replace(edit, whole);
}

// A lane is active if its number is less than what is left of the count.
bool expand_lane_mask(CallEdit *edit) {
  if (!optimiser_lacks(edit->conversion, SINCE(12)))
    return false;
  const ValueId base = edit->arguments[0];
  const TypeId scalar = edit_type(edit, base);
  const uint32_t count = lane_count(edit, edit->call->type);
  if (!count || !type_is_integer(edit->module, scalar) ||
      bit_length(count - 1) > type_at(edit->module, scalar)->size) {
    convert_refuse(edit->conversion, SINCE(12), "`@llvm.get.active.lane.mask` of %T", edit->call->type);
    return true;
  }
  const TypeId type = type_shaped_like(edit->module, edit->call->type, scalar);
  const ValueId left = rewrite_binary(edit->rewriter, OP_SUB,
                                      integer_extremum(edit, STR("umax"), edit->arguments[1], base), base);
  return edit_replace(edit, rewrite_compare(edit->rewriter, ICMP_ULT, sequence(edit, type, 0, 1),
                                            edit_splat(edit, type, left)));
}
