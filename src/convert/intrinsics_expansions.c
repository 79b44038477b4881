// Intrinsics that the target lacks: a hint is dropped, and what has a short, exact expansion gets it.
#include "convert/intrinsics.h"
#include "support/pattern.h"

static ValueId binary(const CallEdit *edit, Opcode opcode, ValueId left, ValueId right) {
  return rewrite_emit(edit->rewriter, opcode, edit_type(edit, left), (const ValueId[]){left, right}, 2);
}

static ValueId choose(const CallEdit *edit, ValueId condition, ValueId yes, ValueId no) {
  return rewrite_emit(edit->rewriter, OP_SELECT, edit_type(edit, yes), (const ValueId[]){condition, yes, no},
                      3);
}

static ValueId compare(const CallEdit *edit, uint8_t predicate, ValueId left, ValueId right) {
  return rewrite_compare(edit->rewriter, predicate, left, right);
}

// Hints.

static bool drop_fake_use(CallEdit *edit) {
  convert_drop(edit->conversion, "intrinsic", "llvm.fake.use");
  return edit_drop(edit);
}

// What LLVM makes of these when nothing asks for more.
static bool answer_true(CallEdit *edit) {
  convert_drop(edit->conversion, "an intrinsic that lets the optimiser choose", NULL);
  return edit_replace(edit, constant_int(edit->module, TY_I1, 1));
}

static bool pass_argument(CallEdit *edit) { return edit_replace(edit, edit->arguments[0]); }

// Numbers.

static bool expand_three_way_compare(CallEdit *edit) {
  const bool is_signed = edit->stem.data[0] == 's';
  const TypeId type = edit->call->type;
  const ValueId greater =
      compare(edit, is_signed ? ICMP_SGT : ICMP_UGT, edit->arguments[0], edit->arguments[1]);
  const ValueId less = compare(edit, is_signed ? ICMP_SLT : ICMP_ULT, edit->arguments[0], edit->arguments[1]);
  const ValueId one = rewrite_cast(edit->rewriter, OP_ZEXT, greater, type);
  return edit_replace(edit, binary(edit, OP_SUB, one, rewrite_cast(edit->rewriter, OP_ZEXT, less, type)));
}

static TypeId first_element(const CallEdit *edit) {
  return type_scalar(edit->module, edit_type(edit, edit->arguments[0]));
}

static ValueId as_bits(const CallEdit *edit, ValueId number) {
  const TypeId type = edit_type(edit, number);
  const uint64_t bits = type_primitive_bits(edit->module, type_scalar(edit->module, type));
  return rewrite_cast(edit->rewriter, OP_BITCAST, number,
                      type_shaped_like(edit->module, type, type_integer(edit->module, (uint32_t)bits)));
}

// A NaN gives way to a number, and -0 is less than +0.
static bool expand_extremum(CallEdit *edit) {
  if (first_element(edit) == TY_PPC_FP128)
    return false;
  const bool is_maximum = str_starts_with(edit->stem, STR("max"));
  const ValueId *const given = edit->arguments;
  const ValueId a = choose(edit, compare(edit, FCMP_UNO, given[0], given[0]), given[1], given[0]);
  const ValueId b = choose(edit, compare(edit, FCMP_UNO, given[1], given[1]), a, given[1]);
  const ValueId unequal = choose(edit, compare(edit, is_maximum ? FCMP_OGT : FCMP_OLT, a, b), a, b);
  const ValueId a_bits = as_bits(edit, a);
  const ValueId merged = binary(edit, is_maximum ? OP_AND : OP_OR, a_bits, as_bits(edit, b));
  const ValueId equal = rewrite_cast(edit->rewriter, OP_BITCAST, merged, edit->call->type);
  const ValueId number = choose(edit, compare(edit, FCMP_OEQ, a, b), equal, unequal);
  const ValueId quiet = binary(edit, OP_FADD, a, a);
  return edit_replace(edit, choose(edit, compare(edit, FCMP_UNO, a, a), quiet, number));
}

// The integer with the bits from `low` up to but without `high` set, in each element of the type.
static ValueId bit_run(const CallEdit *edit, TypeId type, uint32_t low, uint32_t high) {
  const Module *const module = edit->module;
  uint64_t words[3] = {0};
  for (uint32_t bit = low; bit < high; bit++)
    words[bit / 64] |= 1ULL << bit % 64;
  const ValueId scalar =
      constant_wide_int(module, type_scalar(module, type), (BigInt){words, COUNT_OF(words)});
  return type_is_vector(module, type) ? constant_splat(module, type, scalar) : scalar;
}

// x86_fp80 stores its leading bit. An encoding in which that is wrong counts as a signalling NaN.
static ValueId without_leading_bit(const CallEdit *edit, ValueId magnitude) {
  enum { LEADING = 63, SIGN = 79 };
  const TypeId type = edit_type(edit, magnitude);
  const ValueId leading = bit_run(edit, type, LEADING, LEADING + 1);
  const ValueId is_set = compare(edit, ICMP_EQ, binary(edit, OP_AND, magnitude, leading), leading);
  const ValueId is_right =
      compare(edit, ICMP_EQ, is_set, compare(edit, ICMP_UGT, magnitude, bit_run(edit, type, 0, LEADING + 1)));
  const ValueId signalling =
      binary(edit, OP_OR, bit_run(edit, type, LEADING + 1, SIGN), bit_run(edit, type, 0, 1));
  return choose(edit, is_right, binary(edit, OP_XOR, binary(edit, OP_OR, magnitude, leading), leading),
                signalling);
}

// A number's bits without the sign rise through the classes: zero, subnormal, normal, infinite, NaN.
typedef struct Classifier {
  const CallEdit *edit;
  uint64_t wanted; // FP_CLASS_*
  ValueId is_negative;
  ValueId result;
} Classifier;

// Where `condition` holds, the result becomes whether the class is wanted for the number's sign.
static void classify_where(Classifier *classifier, ValueId condition, uint32_t negative, uint32_t positive) {
  const CallEdit *const edit = classifier->edit;
  const TypeId type = edit->call->type;
  const ValueId if_negative = bit_run(edit, type, 0, (classifier->wanted & negative) != 0);
  const ValueId if_positive = bit_run(edit, type, 0, (classifier->wanted & positive) != 0);
  const ValueId answer = if_negative == if_positive
                             ? if_negative
                             : choose(edit, classifier->is_negative, if_negative, if_positive);
  classifier->result = condition && answer != classifier->result
                           ? choose(edit, condition, answer, classifier->result)
                           : answer;
}

static bool expand_class_test(CallEdit *edit) {
  static const uint8_t fraction_bits[TYPE_INTEGER] = {[TY_HALF] = 10,   [TY_BFLOAT] = 7,    [TY_FLOAT] = 23,
                                                      [TY_DOUBLE] = 52, [TY_X86_FP80] = 63, [TY_FP128] = 112};
  const TypeId element = first_element(edit);
  Classifier classifier = {.edit = edit};
  if (!fraction_bits[element] || !constant_as_unsigned(edit->module, edit->arguments[1], &classifier.wanted))
    return false;
  const uint32_t fraction = fraction_bits[element];
  const uint32_t exponent = fraction + (element == TY_X86_FP80);
  const uint32_t sign = simple_types[element].bits - 1U;
  const ValueId bits = as_bits(edit, edit->arguments[0]);
  const TypeId type = edit_type(edit, bits);
  const ValueId zero = constant_zero(edit->module, type);
  const ValueId infinity = bit_run(edit, type, exponent, sign);
  ValueId size = binary(edit, OP_AND, bits, bit_run(edit, type, 0, sign));
  size = element == TY_X86_FP80 ? without_leading_bit(edit, size) : size;
  classifier.is_negative = compare(edit, ICMP_SLT, bits, zero);
  classify_where(&classifier, VALUE_NONE, FP_CLASS_NZERO, FP_CLASS_PZERO);
  classify_where(&classifier, compare(edit, ICMP_UGT, size, zero), FP_CLASS_NSUB, FP_CLASS_PSUB);
  classify_where(&classifier, compare(edit, ICMP_UGT, size, bit_run(edit, type, 0, exponent)), FP_CLASS_NNORM,
                 FP_CLASS_PNORM);
  classify_where(&classifier, compare(edit, ICMP_EQ, size, infinity), FP_CLASS_NINF, FP_CLASS_PINF);
  classify_where(&classifier, compare(edit, ICMP_UGT, size, infinity), FP_CLASS_SNAN, FP_CLASS_SNAN);
  const ValueId last_signalling = binary(edit, OP_OR, infinity, bit_run(edit, type, 0, fraction - 1));
  classify_where(&classifier, compare(edit, ICMP_UGT, size, last_signalling), FP_CLASS_QNAN, FP_CLASS_QNAN);
  return edit_replace(edit, classifier.result);
}

static ValueId make_pair(const CallEdit *edit, ValueId first, ValueId second) {
  const TypeId type = edit->call->type;
  const ValueId half = rewrite_emit(
      edit->rewriter, OP_INSERTVALUE, type,
      (const ValueId[]){constant_poison(edit->module, type), first, value_make(VALUE_LITERAL, 0)}, 3);
  return rewrite_emit(edit->rewriter, OP_INSERTVALUE, type,
                      (const ValueId[]){half, second, value_make(VALUE_LITERAL, 1)}, 3);
}

static bool expand_sincos(CallEdit *edit) {
  const TypeId type = edit_type(edit, edit->arguments[0]);
  const ValueId sine = edit_call(edit, "llvm.sin", type, edit->arguments, 1);
  const ValueId cosine = edit_call(edit, "llvm.cos", type, edit->arguments, 1);
  return sine && cosine && edit_replace(edit, make_pair(edit, sine, cosine));
}

// Vectors.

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

// Calls a function on scalars, or on each lane of vectors.
static bool call_by_lane(const CallEdit *edit, GlobalId callee) {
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

// The type of the call for one lane. TY_NONE if its vectors cannot be taken apart.
static TypeId lane_signature(const CallEdit *edit) {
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
      !type_is_integer(edit->module, first_element(edit)))
    return false;
  const ValueId zero = constant_zero(edit->module, first_element(edit));
  ValueId count = constant_int(edit->module, edit->call->type, lanes);
  for (uint32_t lane = lanes; lane--;) {
    const ValueId is_set = compare(edit, ICMP_NE, lane_of(edit, edit->arguments[0], lane), zero);
    count = choose(edit, is_set, constant_int(edit->module, edit->call->type, lane), count);
  }
  return edit_replace(edit, count);
}

static bool expand_last_active(CallEdit *edit) {
  const uint32_t lanes = lane_count(edit, edit_type(edit, edit->arguments[0]));
  ValueId last = edit->arguments[2];
  for (uint32_t lane = 0; lane < lanes; lane++) {
    const ValueId is_active = lane_of(edit, edit->arguments[1], lane);
    last = choose(edit, is_active, lane_of(edit, edit->arguments[0], lane), last);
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

// Functions of the C library, which is where a code generator sends these intrinsics too.

// GLOBAL_NONE if C has no such function for the type, or the module uses its name for something else.
static GlobalId declare_c_function(const CallEdit *edit, TypeId type) {
  const TypeId number = first_element(edit);
  if (!type || (number != TY_FLOAT && number != TY_DOUBLE && number != TY_X86_FP80 && number != TY_PPC_FP128))
    return GLOBAL_NONE;
  Buffer name = {.arena = edit->conversion->arena};
  put_str(&name, edit->stem);
  put_text(&name, number == TY_DOUBLE ? "" : number == TY_FLOAT ? "f" : "l");
  const GlobalId id =
      module_declare_function(edit->conversion->module, buffer_str(&name), type, ATTR_LIST_EMPTY);
  const Global *const function = global_at(edit->module, id);
  return function->kind == GLOBAL_FUNCTION && function->value_type == type && !global_is_local(function)
             ? id
             : GLOBAL_NONE;
}

static bool call_c_function(CallEdit *edit) {
  if (str_is(edit->stem, "ldexp") && type_scalar(edit->module, edit_type(edit, edit->arguments[1])) != TY_I32)
    return false;
  return call_by_lane(edit, declare_c_function(edit, lane_signature(edit)));
}

// In C the second result comes back through a pointer.
static bool call_c_function_with_output(CallEdit *edit) {
  const Module *const module = edit->module;
  const TypeId number = edit_type(edit, edit->arguments[0]);
  const TypeId output = type_element_at(module, edit->call->type, 1);
  const TypeId pointer = type_pointer(module, output, 0);
  if (!type_is_float(number) || output != (str_is(edit->stem, "frexp") ? TY_I32 : number) ||
      edit->layout->alloca_space)
    return false;
  const GlobalId callee =
      declare_c_function(edit, type_function(module, number, (const TypeId[]){number, pointer}, 2, false));
  if (!callee)
    return false;
  const Align align = align_of_bytes(layout_of(edit->layout, output).abi_align);
  rewrite_before(edit->rewriter, 0);
  const ValueId slot = rewrite_insert(
      edit->rewriter,
      (Inst){.opcode = OP_ALLOCA, .type = pointer, .element_type = output, .memory.align = align},
      (const ValueId[]){constant_int(module, TY_I32, 1)}, 1);
  rewrite_before(edit->rewriter, inst_index(edit->body, edit->call));
  const ValueId first = rewrite_call(edit->rewriter, callee, (const ValueId[]){edit->arguments[0], slot}, 2);
  const ValueId second = rewrite_insert(
      edit->rewriter, (Inst){.opcode = OP_LOAD, .type = output, .memory.align = align}, &slot, 1);
  return edit_replace(edit, make_pair(edit, first, second));
}

const CallChange expansions[] = {
    {"fake.use", UNTIL(19), drop_fake_use},
    {"allow.{runtime,ubsan}.check", UNTIL(18), answer_true},
    {"public.type.test", UNTIL(14), answer_true},
    {"threadlocal.address", UNTIL(15), pass_argument},

    {"{s,u}cmp", UNTIL(18), expand_three_way_compare},
    {"{max,min}imumnum", UNTIL(19), expand_extremum},
    {"is.fpclass", UNTIL(14), expand_class_test},
    {"sincos", UNTIL(19), expand_sincos},

    {"{l,ll}rint", UNTIL(17), round_by_lane},
    {"{l,ll}round", UNTIL(19), round_by_lane},
    {"vector.reduce.f{max,min}imum", UNTIL(16), expand_reduction},
    {"{experimental.,}vector.interleave2", UNTIL(16), expand_interleave},
    {"vector.interleave{3,4,5,6,7,8}", UNTIL(20), expand_interleave},
    {"{experimental.,}vector.deinterleave2", UNTIL(16), expand_deinterleave},
    {"vector.deinterleave{3,4,5,6,7,8}", UNTIL(20), expand_deinterleave},
    {"experimental.cttz.elts", UNTIL(17), expand_trailing_zero_lanes},
    {"experimental.vector.extract.last.active", UNTIL(19), expand_last_active},
    {"experimental.vp.splat", EXCEPT(BETWEEN(19, 21)), expand_splat},

    {"ldexp", UNTIL(16), call_c_function},
    {"exp10", UNTIL(17), call_c_function},
    {"{tan,asin,acos,atan,sinh,cosh,tanh}", UNTIL(18), call_c_function},
    {"atan2", UNTIL(19), call_c_function},
    {"frexp", UNTIL(16), call_c_function_with_output},
    {"modf", UNTIL(20), call_c_function_with_output},
    {0},
};
