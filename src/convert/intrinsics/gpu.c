// Intrinsics that the target lacks, for machines that have no C library to call.
#include "convert/intrinsics/intrinsics.h"

#include "support/pattern.h"

// AMDGPU.

static LaneResults scale_lane(CallEdit *edit, const ValueId *arguments, void *context) {
  (void)context;
  ValueId operands[] = {arguments[0], edit_resize(edit, arguments[1], TY_I32, OP_SEXT)};
  if (edit_type(edit, arguments[0]) == TY_HALF) // its instruction looks at only 16 bits
    operands[1] = edit_clamp(edit, operands[1], INT16_MIN, INT16_MAX);
  return (LaneResults){edit_call(edit, "llvm.amdgcn.ldexp", edit_type(edit, arguments[0]), operands, 2),
                       VALUE_NONE};
}

bool scale_on_amdgpu(CallEdit *edit) {
  const TypeId exponent = type_scalar(edit->module, edit_type(edit, edit->arguments[1]));
  return has_lanes(edit) && type_primitive_bits(edit->module, exponent) <= 32 &&
         work_by_lane(edit, 2, scale_lane, NULL);
}

static LaneResults split_lane(CallEdit *edit, const ValueId *arguments, void *context) {
  (void)context;
  const TypeId number = edit_type(edit, arguments[0]);
  const ValueId fraction = edit_call(edit, "llvm.amdgcn.frexp.mant", number, arguments, 1);
  const ValueId exponent =
      edit_call(edit, "llvm.amdgcn.frexp.exp", number == TY_HALF ? TY_I16 : TY_I32, arguments, 1);
  const TypeId wanted = type_scalar(edit->module, type_element_at(edit->module, edit->call->type, 1));
  return (LaneResults){fraction, edit_resize(edit, exponent, wanted, OP_SEXT)};
}

bool split_on_amdgpu(CallEdit *edit) { return has_lanes(edit) && work_by_lane(edit, 1, split_lane, NULL); }

// Any GPU. These work on whole vectors, and in `double`, which holds each narrower number exactly.

enum { FRACTION_BITS = 52, BIAS = 1023, EXPONENT_MASK = 2 * BIAS + 1 };

static TypeId like_call(const CallEdit *edit, TypeId scalar) {
  return type_shaped_like(edit->module, edit_type(edit, edit->arguments[0]), scalar);
}

static ValueId with_number(const CallEdit *edit, Opcode opcode, ValueId value, int64_t number) {
  return rewrite_binary(edit->rewriter, opcode, value, edit_integer(edit, edit_type(edit, value), number));
}

static ValueId times_power_of_two(const CallEdit *edit, ValueId number, ValueId exponent) {
  const ValueId bits = with_number(edit, OP_SHL, with_number(edit, OP_ADD, exponent, BIAS), FRACTION_BITS);
  return rewrite_binary(edit->rewriter, OP_FMUL, number,
                        rewrite_cast(edit->rewriter, OP_BITCAST, bits, edit_type(edit, number)));
}

// Three normal powers of two span all exponents that matter. Those that go first stop short of the subnormal
// numbers by a whole significand, so that no result is rounded twice.
bool expand_ldexp(CallEdit *edit) {
  enum { LEAST_EXACT = 1 - BIAS + FRACTION_BITS + 1 };
  if (edit_first_element(edit) > TY_DOUBLE ||
      type_primitive_bits(edit->module, type_scalar(edit->module, edit_type(edit, edit->arguments[1]))) > 64)
    return false;
  ValueId number = edit_resize(edit, edit->arguments[0], like_call(edit, TY_DOUBLE), OP_FPEXT);
  const ValueId exponent = edit_resize(edit, edit->arguments[1], like_call(edit, TY_I64), OP_SEXT);
  ValueId rest = edit_clamp(edit, exponent, 2 * LEAST_EXACT + 1 - BIAS, 3 * BIAS);
  for (uint32_t i = 0; i < 2; i++) {
    const ValueId is_small =
        rewrite_compare(edit->rewriter, ICMP_SLT, rest, edit_integer(edit, edit_type(edit, rest), 1 - BIAS));
    const ValueId step =
        rewrite_select(edit->rewriter, is_small, edit_integer(edit, edit_type(edit, rest), LEAST_EXACT),
                       edit_clamp(edit, rest, 0, BIAS));
    number = times_power_of_two(edit, number, step);
    rest = rewrite_binary(edit->rewriter, OP_SUB, rest, step);
  }
  return edit_replace(edit,
                      edit_resize(edit, times_power_of_two(edit, number, rest), edit->call->type, OP_FPEXT));
}

static ValueId exponent_field(const CallEdit *edit, ValueId bits) {
  return with_number(edit, OP_AND, with_number(edit, OP_LSHR, bits, FRACTION_BITS), EXPONENT_MASK);
}

// A subnormal number is made normal first. Zero, infinity and NaN stay as they are, with an exponent of 0.
bool expand_frexp(CallEdit *edit) {
  Rewriter *const rewriter = edit->rewriter;
  if (edit_first_element(edit) > TY_DOUBLE)
    return false;
  const TypeId integer = like_call(edit, TY_I64);
  const ValueId zero = edit_integer(edit, integer, 0);
  const ValueId given = edit_resize(edit, edit->arguments[0], like_call(edit, TY_DOUBLE), OP_FPEXT);
  const ValueId is_tiny = rewrite_compare(
      rewriter, ICMP_EQ, exponent_field(edit, rewrite_cast(rewriter, OP_BITCAST, given, integer)), zero);
  const ValueId shift = rewrite_select(rewriter, is_tiny, edit_integer(edit, integer, FRACTION_BITS), zero);
  const ValueId bits = rewrite_cast(rewriter, OP_BITCAST, times_power_of_two(edit, given, shift), integer);
  const ValueId field = exponent_field(edit, bits);
  const ValueId is_ordinary = rewrite_compare(rewriter, ICMP_ULT, with_number(edit, OP_SUB, field, 1),
                                              edit_integer(edit, integer, EXPONENT_MASK - 1));
  const ValueId excess =
      rewrite_select(rewriter, is_ordinary, with_number(edit, OP_SUB, field, BIAS - 1), zero);
  const ValueId scaled =
      rewrite_binary(rewriter, OP_SUB, bits, with_number(edit, OP_SHL, excess, FRACTION_BITS));
  const ValueId fraction =
      edit_resize(edit, rewrite_cast(rewriter, OP_BITCAST, scaled, edit_type(edit, given)),
                  edit_type(edit, edit->arguments[0]), OP_FPEXT);
  const ValueId exponent =
      rewrite_select(rewriter, is_ordinary, rewrite_binary(rewriter, OP_SUB, excess, shift), zero);
  return edit_replace(
      edit, edit_make_pair(
                edit, fraction,
                edit_resize(edit, exponent, type_element_at(edit->module, edit->call->type, 1), OP_SEXT)));
}

// The fraction of an infinity is zero, and has the sign of the number like any other.
bool expand_modf(CallEdit *edit) {
  const ValueId number = edit->arguments[0];
  const TypeId type = edit_type(edit, number);
  const ValueId whole = edit_call(edit, "llvm.trunc", type, &number, 1);
  const ValueId is_whole = rewrite_compare(edit->rewriter, FCMP_OEQ, number, whole);
  const ValueId size = rewrite_select(edit->rewriter, is_whole, constant_zero(edit->module, type),
                                      rewrite_binary(edit->rewriter, OP_FSUB, number, whole));
  return edit_replace(
      edit, edit_make_pair(edit, edit_call(edit, "llvm.copysign", type, (const ValueId[]){size, number}, 2),
                           whole));
}

// NVPTX.

static bool call_instead(const CallEdit *edit, const char *name, uint32_t count) {
  const GlobalId callee =
      edit_declare(edit, str_of(name), edit_signature(edit, edit->call->type, edit->arguments, count));
  return callee && edit_replace(edit, edit_recall(edit, callee, edit->arguments, count,
                                                  edit_function_attributes(edit)));
}

bool call_older_barrier(CallEdit *edit) {
  if (pattern_is("nvvm.barrier.cta.sync.{all,count}", edit->stem))
    return call_instead(edit, edit->count == 1 ? "llvm.nvvm.barrier.sync" : "llvm.nvvm.barrier.sync.cnt",
                        edit->count);
  if (edit->count == 2)
    return call_instead(edit, "llvm.nvvm.barrier", 2);
  return constant_is_zero(edit->module, edit->arguments[0]) ? call_instead(edit, "llvm.nvvm.barrier0", 0)
                                                            : call_instead(edit, "llvm.nvvm.barrier.n", 1);
}

// The older ones take and give an i32 for a truth value.
bool call_older_vote(CallEdit *edit) {
  if (!constant_is_zero(edit->module, edit->arguments[0]))
    return false;
  PatternMatch match;
  pattern_starts("nvvm.barrier.cta.red.{popc,and,or}", edit->stem, &match);
  Buffer name = {.arena = edit->conversion->arena};
  pattern_expand(&name, "llvm.nvvm.barrier0.{popc,and,or}", match.choice);
  const ValueId vote = edit_resize(edit, edit->arguments[1], TY_I32, OP_ZEXT);
  const ValueId result = edit_call(edit, buffer_text(&name), TY_I32, &vote, 1);
  return edit_replace(edit, edit->call->type == TY_I32 ? result
                                                       : rewrite_compare(edit->rewriter, ICMP_NE, result,
                                                                         edit_integer(edit, TY_I32, 0)));
}

bool name_nvvm_type(CallEdit *edit) {
  const TypeId type = edit->call->type;
  Buffer name = {.arena = edit->conversion->arena};
  put_text(&name, "llvm.");
  put_str(&name, edit->stem);
  put_text(&name, type == TY_FLOAT ? ".f" : type == TY_DOUBLE ? ".d" : type == TY_HALF ? ".f16" : ".f16x2");
  return call_instead(edit, buffer_text(&name), 1);
}

bool write_ptx(CallEdit *edit) {
  static const struct {
    const char *stem, *text, *constraints;
  } instructions[] = {{"nvvm.activemask", "activemask.b32 $0;", "=r"},
                      {"nvvm.nanosleep", "nanosleep.u32 $0;", "r"},
                      {"nvvm.exit", "exit;", ""},
                      {"nvvm.read.ptx.sreg.globaltimer", "mov.u64 $0, %globaltimer;", "=l"}};
  size_t row = 0;
  while (!str_is(edit->stem, instructions[row].stem))
    row++;
  return edit_replace(edit, edit_call_asm(edit, instructions[row].text, instructions[row].constraints,
                                          edit->arguments, edit->count));
}
