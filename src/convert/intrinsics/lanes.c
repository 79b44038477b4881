// Intrinsics on vectors that the target lacks, worked out lane by lane.
#include "convert/intrinsics/intrinsics.h"

uint32_t lane_count(const CallEdit *edit, TypeId id) {
  const Type *const type = type_at(edit->module, id);
  return type->kind == TYPE_VECTOR && !type->flags && type->size <= LANE_LIMIT ? (uint32_t)type->size : 0;
}

ValueId lane_of(const CallEdit *edit, ValueId vector, uint32_t lane) {
  const ValueId operands[] = {vector, constant_int(edit->module, TY_I32, lane)};
  return rewrite_emit(edit->rewriter, OP_EXTRACTELEMENT, type_scalar(edit->module, edit_type(edit, vector)),
                      operands, 2);
}

ValueId with_lane(const CallEdit *edit, ValueId vector, uint32_t lane, ValueId value) {
  const ValueId operands[] = {vector, value, constant_int(edit->module, TY_I32, lane)};
  return rewrite_emit(edit->rewriter, OP_INSERTELEMENT, edit_type(edit, vector), operands, 3);
}

bool has_lanes(const CallEdit *edit) {
  const TypeId type = edit_type(edit, edit->arguments[0]);
  return !type_is_vector(edit->module, type) || lane_count(edit, type);
}

bool work_by_lane(CallEdit *edit, uint32_t count, LaneWork *work, void *context) {
  const Module *const module = edit->module;
  const bool is_pair = type_is_aggregate(module, edit->call->type);
  const uint32_t lanes = lane_count(edit, edit_type(edit, edit->arguments[0]));
  LaneResults all = lanes ? (LaneResults){0} : work(edit, edit->arguments, context);
  if (lanes) {
    all.first =
        constant_poison(module, is_pair ? type_element_at(module, edit->call->type, 0) : edit->call->type);
    all.second = is_pair ? constant_poison(module, type_element_at(module, edit->call->type, 1)) : VALUE_NONE;
  }
  for (uint32_t lane = 0; lane < lanes; lane++) {
    ValueId arguments[2];
    for (uint32_t i = 0; i < count; i++) {
      const bool is_vector = type_is_vector(module, edit_type(edit, edit->arguments[i]));
      arguments[i] = is_vector ? lane_of(edit, edit->arguments[i], lane) : edit->arguments[i];
    }
    const LaneResults one = work(edit, arguments, context);
    all.first = with_lane(edit, all.first, lane, one.first);
    all.second = is_pair ? with_lane(edit, all.second, lane, one.second) : VALUE_NONE;
  }
  return edit_replace(edit, is_pair ? edit_make_pair(edit, all.first, all.second) : all.first);
}

static LaneResults round_lane(CallEdit *edit, const ValueId *arguments, void *callee) {
  return (LaneResults){
      edit_recall(edit, *(const GlobalId *)callee, arguments, 1, edit_function_attributes(edit)), VALUE_NONE};
}

bool round_by_lane(CallEdit *edit) {
  if (!type_is_vector(edit->module, edit->call->type))
    return false;
  Buffer name = {.arena = edit->conversion->arena};
  put_text(&name, "llvm.");
  put_str(&name, edit->stem);
  const TypeId number = edit_first_element(edit);
  const uint32_t lanes = lane_count(edit, edit_type(edit, edit->arguments[0]));
  GlobalId callee = edit_declare(
      edit, buffer_str(&name),
      type_function(edit->module, type_scalar(edit->module, edit->call->type), &number, 1, false));
  if (!lanes || lanes != lane_count(edit, edit->call->type) || !callee ||
      !work_by_lane(edit, 1, round_lane, &callee))
    convert_refuse(edit->conversion, NO_RELEASE, "`@%S` of %T", buffer_str(&name), edit->call->type);
  return true;
}

static ValueId reduce_pair(const CallEdit *edit, Str operation, ValueId a, ValueId b) {
  for (Opcode opcode = OP_ADD; opcode <= OP_FMUL; opcode++) {
    if (str_is(operation, opcode_info[opcode].keyword))
      return rewrite_binary(edit->rewriter, opcode, a, b);
  }
  if (str_ends_with(operation, STR("imum")))
    return strict_extremum(edit, str_is(operation, "fmaximum"), a, b);
  if (operation.data[0] == 'f')
    return edit_call(edit, str_is(operation, "fmax") ? "llvm.maxnum" : "llvm.minnum", edit->call->type,
                     (const ValueId[]){a, b}, 2);
  return integer_extremum(edit, operation, a, b);
}

// In order, as a sum or a product without `reassoc` must be. Those two have a first argument to start from.
bool expand_reduction(CallEdit *edit) {
  const ValueId vector = edit->arguments[edit->count - 1];
  const uint32_t lanes = lane_count(edit, edit_type(edit, vector));
  Str operation = edit->stem;
  while (str_has(operation, '.'))
    str_split(&operation, '.');
  if (!lanes || (operation.data[0] == 'f') != type_is_float(edit->call->type) ||
      type_is_pointer(edit->module, edit->call->type))
    return false;
  const bool has_start = edit->count == 2;
  ValueId result = has_start ? edit->arguments[0] : lane_of(edit, vector, 0);
  for (uint32_t lane = !has_start; result && lane < lanes; lane++)
    result = reduce_pair(edit, operation, result, lane_of(edit, vector, lane));
  return edit_replace(edit, result);
}

bool expand_interleave(CallEdit *edit) {
  const uint32_t lanes = lane_count(edit, edit->call->type);
  if (!lanes)
    return false;
  ValueId result = constant_poison(edit->module, edit->call->type);
  for (uint32_t lane = 0; lane < lanes; lane++)
    result =
        with_lane(edit, result, lane, lane_of(edit, edit->arguments[lane % edit->count], lane / edit->count));
  return edit_replace(edit, result);
}

bool expand_deinterleave(CallEdit *edit) {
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

bool expand_trailing_zero_lanes(CallEdit *edit) {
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

bool expand_last_active(CallEdit *edit) {
  const uint32_t lanes = lane_count(edit, edit_type(edit, edit->arguments[0]));
  ValueId last = edit->arguments[2];
  for (uint32_t lane = 0; lane < lanes; lane++) {
    const ValueId is_active = lane_of(edit, edit->arguments[1], lane);
    last = rewrite_select(edit->rewriter, is_active, lane_of(edit, edit->arguments[0], lane), last);
  }
  return lanes && edit_replace(edit, last);
}

ValueId edit_splat(const CallEdit *edit, TypeId type, ValueId scalar) {
  const Module *const module = edit->module;
  const ValueId poison = constant_poison(module, type);
  const ValueId operands[] = {with_lane(edit, poison, 0, scalar), poison,
                              constant_zero(module, type_shaped_like(module, type, TY_I32))};
  return rewrite_emit(edit->rewriter, OP_SHUFFLEVECTOR, type, operands, 3);
}

// The lanes that the mask and the length leave out are poison, so they may have the value too.
bool expand_splat(CallEdit *edit) {
  return edit_replace(edit, edit_splat(edit, edit->call->type, edit->arguments[0]));
}

static ValueId part_of(const CallEdit *edit, ValueId vector, uint32_t first) {
  const Module *const module = edit->module;
  const TypeId type = edit->call->type;
  const uint32_t lanes = lane_count(edit, type);
  if (!lanes)
    return edit_call(edit, "llvm.vector.extract", type,
                     (const ValueId[]){vector, constant_int(module, TY_I64, first)}, 2);
  return edit_shuffle(edit, vector, VALUE_NONE, first, 1);
}

// Which lanes are summed into which is left open.
bool expand_partial_reduction(CallEdit *edit) {
  const Type *const part = type_at(edit->module, edit->call->type);
  const Type *const whole = type_at(edit->module, edit_type(edit, edit->arguments[1]));
  if (whole->size > LANE_LIMIT || whole->size % part->size || whole->element != part->element ||
      whole->flags != part->flags || (whole->flags && !target_in(edit->conversion, SINCE(12))))
    return false;
  ValueId sum = edit->arguments[0];
  for (uint32_t first = 0; first < whole->size; first += (uint32_t)part->size)
    sum = rewrite_binary(edit->rewriter, type_is_float(part->element) ? OP_FADD : OP_ADD, sum,
                         part_of(edit, edit->arguments[1], first));
  return edit_replace(edit, sum);
}

// It may give fewer, but need not.
bool expand_vector_length(CallEdit *edit) {
  const Module *const module = edit->module;
  const bool is_narrow = type_primitive_bits(module, edit_type(edit, edit->arguments[0])) < 32;
  const TypeId type = is_narrow ? TY_I32 : edit_type(edit, edit->arguments[0]);
  const bool is_scalable = !constant_is_zero(module, edit->arguments[2]);
  const ValueId scale = is_scalable ? edit_call(edit, "llvm.vscale", type, NULL, 0) : VALUE_NONE;
  if (is_scalable && !scale)
    return false;
  ValueId lanes = edit_resize(edit, edit->arguments[1], type, OP_ZEXT);
  if (is_scalable)
    lanes = rewrite_binary(edit->rewriter, OP_MUL, lanes, scale);
  const ValueId count = edit_resize(edit, edit->arguments[0], type, OP_ZEXT);
  return edit_replace(edit,
                      edit_resize(edit, edit_extremum(edit, "llvm.umin", count, lanes), TY_I32, OP_ZEXT));
}
