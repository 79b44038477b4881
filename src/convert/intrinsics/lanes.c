// Intrinsics on vectors that the target lacks, worked out lane by lane.
#include "convert/intrinsics/intrinsics.h"

enum { LANE_LIMIT = 1024 };

// 0 unless it is a vector of fixed and modest length.
static uint32_t lane_count(const CallEdit *edit, TypeId id) {
  const Type *const type = type_at(edit->module, id);
  return type->kind == TYPE_VECTOR && !type->flags && type->size <= LANE_LIMIT ? (uint32_t)type->size : 0;
}

static ValueId lane_of(const CallEdit *edit, ValueId vector, uint32_t lane) {
  const ValueId operands[] = {vector, constant_int(edit->module, TY_I32, lane)};
  return rewrite_emit(edit->rewriter, OP_EXTRACTELEMENT, type_scalar(edit->module, edit_type(edit, vector)),
                      operands, 2);
}

static ValueId with_lane(const CallEdit *edit, ValueId vector, uint32_t lane, ValueId value) {
  const ValueId operands[] = {vector, value, constant_int(edit->module, TY_I32, lane)};
  return rewrite_emit(edit->rewriter, OP_INSERTELEMENT, edit_type(edit, vector), operands, 3);
}

bool call_by_lane(const CallEdit *edit, GlobalId callee) {
  const uint32_t lanes = lane_count(edit, edit->call->type);
  if (!callee || !lanes)
    return callee &&
           edit_replace(edit, edit_recall(edit, callee, edit->arguments, edit->count, ATTR_LIST_EMPTY));
  ValueId result = constant_poison(edit->module, edit->call->type);
  for (uint32_t lane = 0; lane < lanes; lane++) {
    ValueId arguments[2];
    for (uint32_t i = 0; i < edit->count; i++)
      arguments[i] = lane_of(edit, edit->arguments[i], lane);
    result =
        with_lane(edit, result, lane, edit_recall(edit, callee, arguments, edit->count, ATTR_LIST_EMPTY));
  }
  return edit_replace(edit, result);
}

TypeId lane_signature(const CallEdit *edit) {
  const uint32_t lanes = lane_count(edit, edit->call->type);
  TypeId params[2];
  for (uint32_t i = 0; i < edit->count; i++) {
    const TypeId type = edit_type(edit, edit->arguments[i]);
    params[i] = type_scalar(edit->module, type);
    if (lane_count(edit, type) != lanes || (!lanes && params[i] != type))
      return TY_NONE;
  }
  return type_function(edit->module, type_scalar(edit->module, edit->call->type), params, edit->count, false);
}

static bool round_by_lane(CallEdit *edit) {
  if (!type_is_vector(edit->module, edit->call->type))
    return false;
  Buffer name = {.arena = edit->conversion->arena};
  put_text(&name, "llvm.");
  put_str(&name, edit->stem);
  const TypeId type = lane_signature(edit);
  if (!type || !call_by_lane(edit, edit_declare(edit, buffer_str(&name), type)))
    convert_refuse(edit->conversion, NO_RELEASE, "`@%S` of %T", buffer_str(&name), edit->call->type);
  return true;
}

static bool expand_reduction(CallEdit *edit) {
  const uint32_t lanes = lane_count(edit, edit_type(edit, edit->arguments[0]));
  if (!lanes || !type_is_float(edit->call->type))
    return false;
  const char *const name = str_ends_with(edit->stem, STR("maximum")) ? "llvm.maximum" : "llvm.minimum";
  ValueId result = lane_of(edit, edit->arguments[0], 0);
  for (uint32_t lane = 1; result && lane < lanes; lane++)
    result = edit_call(edit, name, edit->call->type,
                       (const ValueId[]){result, lane_of(edit, edit->arguments[0], lane)}, 2);
  return edit_replace(edit, result);
}

static bool expand_interleave(CallEdit *edit) {
  const uint32_t lanes = lane_count(edit, edit->call->type);
  if (!lanes)
    return false;
  ValueId result = constant_poison(edit->module, edit->call->type);
  for (uint32_t lane = 0; lane < lanes; lane++)
    result =
        with_lane(edit, result, lane, lane_of(edit, edit->arguments[lane % edit->count], lane / edit->count));
  return edit_replace(edit, result);
}

static bool expand_deinterleave(CallEdit *edit) {
  const Module *const module = edit->module;
  const Type *const parts = type_at(module, edit->call->type);
  const uint32_t lanes = lane_count(edit, edit_type(edit, edit->arguments[0]));
  if (!lanes)
    return false;
  ValueId result = constant_poison(module, edit->call->type);
  for (uint32_t index = 0; index < parts->member_count; index++) {
    ValueId part = constant_poison(module, parts->members[index]);
    for (uint32_t lane = index; lane < lanes; lane += parts->member_count)
      part = with_lane(edit, part, lane / parts->member_count, lane_of(edit, edit->arguments[0], lane));
    result = rewrite_emit(edit->rewriter, OP_INSERTVALUE, edit->call->type,
                          (const ValueId[]){result, part, value_make(VALUE_LITERAL, index)}, 3);
  }
  return edit_replace(edit, result);
}

static bool expand_trailing_zero_lanes(CallEdit *edit) {
  const uint32_t lanes = lane_count(edit, edit_type(edit, edit->arguments[0]));
  if (!lanes || !type_is_integer(edit->module, edit->call->type) ||
      !type_is_integer(edit->module, edit_first_element(edit)))
    return false;
  const ValueId zero = constant_zero(edit->module, edit_first_element(edit));
  ValueId count = constant_int(edit->module, edit->call->type, lanes);
  for (uint32_t lane = lanes; lane--;) {
    const ValueId is_set =
        rewrite_compare(edit->rewriter, ICMP_NE, lane_of(edit, edit->arguments[0], lane), zero);
    count = rewrite_select(edit->rewriter, is_set, constant_int(edit->module, edit->call->type, lane), count);
  }
  return edit_replace(edit, count);
}

static bool expand_last_active(CallEdit *edit) {
  const uint32_t lanes = lane_count(edit, edit_type(edit, edit->arguments[0]));
  ValueId last = edit->arguments[2];
  for (uint32_t lane = 0; lane < lanes; lane++) {
    const ValueId is_active = lane_of(edit, edit->arguments[1], lane);
    last = rewrite_select(edit->rewriter, is_active, lane_of(edit, edit->arguments[0], lane), last);
  }
  return lanes && edit_replace(edit, last);
}

// The lanes that the mask and the length leave out are poison, so they may have the value too.
static bool expand_splat(CallEdit *edit) {
  const Module *const module = edit->module;
  const TypeId type = edit->call->type;
  const ValueId poison = constant_poison(module, type);
  const ValueId operands[] = {with_lane(edit, poison, 0, edit->arguments[0]), poison,
                              constant_zero(module, type_shaped_like(module, type, TY_I32))};
  return edit_replace(edit, rewrite_emit(edit->rewriter, OP_SHUFFLEVECTOR, type, operands, 3));
}

const CallChange lane_expansions[] = {
    {"{l,ll}rint", EXCEPT(WITH_VECTOR_LRINT), round_by_lane},
    {"{l,ll}round", EXCEPT(WITH_VECTOR_LROUND), round_by_lane},
    {"vector.reduce.f{max,min}imum", UNTIL(16), expand_reduction},
    {"{experimental.,}vector.interleave2", UNTIL(16), expand_interleave},
    {"vector.interleave{3,4,5,6,7,8}", UNTIL(20), expand_interleave},
    {"{experimental.,}vector.deinterleave2", UNTIL(16), expand_deinterleave},
    {"vector.deinterleave{3,4,5,6,7,8}", UNTIL(20), expand_deinterleave},
    {"experimental.cttz.elts", UNTIL(17), expand_trailing_zero_lanes},
    {"experimental.vector.extract.last.active", UNTIL(19), expand_last_active},
    {"experimental.vp.splat", EXCEPT(BETWEEN(19, 21)), expand_splat},
    {0},
};
