// Intrinsics that the target lacks: a hint is dropped, and what has a short, exact expansion gets it.
#include "convert/intrinsics/intrinsics.h"

#include "convert/old/old.h"

static ValueId compare(const CallEdit *edit, uint8_t predicate, ValueId left, ValueId right) {
  return rewrite_compare(edit->rewriter, predicate, left, right);
}

// Hints.

bool drop_fake_use(CallEdit *edit) {
  convert_drop(edit->conversion, "intrinsic", "llvm.fake.use");
  return edit_drop(edit);
}

bool drop_dead_coroutine(CallEdit *edit) {
  convert_drop(edit->conversion, "intrinsic", "llvm.coro.dead");
  return edit_drop(edit);
}

// What LLVM makes of these when nothing asks for more.
bool answer_true(CallEdit *edit) {
  convert_drop(edit->conversion, "an intrinsic that lets the optimiser choose", NULL);
  return edit_replace(edit, constant_int(edit->module, TY_I1, 1));
}

bool drop_probe(CallEdit *edit) {
  convert_drop(edit->conversion, "intrinsic", "llvm.pseudoprobe");
  return edit_drop(edit);
}

bool skip_expectation(CallEdit *edit) {
  convert_drop(edit->conversion, "intrinsic", "llvm.expect.with.probability");
  return edit_replace(edit, edit->arguments[0]);
}

bool answer_constant(CallEdit *edit) {
  const ConstantKind kind = constant_kind(edit->module, edit->arguments[0]);
  convert_drop(edit->conversion, "an intrinsic that lets the optimiser choose", NULL);
  return edit_replace(edit,
                      constant_int(edit->module, TY_I1, kind == CONSTANT_INT || kind == CONSTANT_FLOAT));
}

// A scope holds for one pass of the place that declares it, and an optimiser that does not know that place
// would take it for all passes of a loop.
bool drop_scope(CallEdit *edit) {
  const AttachmentArray *const attachments = &edit->rewriter->work.attachments;
  for (uint32_t i = 0; !edit->has_dropped_scopes && i < attachments->count; i++) {
    if (attachments->items[i].kind == STR_MD_NOALIAS)
      attachments->items[i].node = MD_NONE;
  }
  edit->has_dropped_scopes = true;
  convert_drop(edit->conversion, "the declared scopes of", "!noalias");
  return edit_drop(edit);
}

// Its number says only which check has failed. Its attributes may name a handler.
bool trap_plainly(CallEdit *edit) {
  convert_drop(edit->conversion, "the number of", "llvm.ubsantrap");
  const GlobalId trap = edit_declare(edit, STR("llvm.trap"), edit_signature(edit, TY_VOID, NULL, 0));
  return trap && edit_recall(edit, trap, NULL, 0, edit_function_attributes(edit)) && edit_drop(edit);
}

// Numbers.

// Without `strictfp`, the rounding mode is the default one.
bool round_to_even(CallEdit *edit) {
  const Global *const caller = global_at(edit->module, edit->body->function);
  return !attr_set_has(attrs_in(edit->module, caller->attrs, SLOT_FUNCTION), ATTR_STRICTFP) &&
         edit_replace(edit, edit_call(edit, "llvm.nearbyint", edit->call->type, edit->arguments, 1));
}

bool fence_in_memory(CallEdit *edit) {
  return edit_replace(edit, hide_value(edit->conversion, edit->layout, inst_index(edit->body, edit->call),
                                       edit->arguments[0]));
}

bool expand_three_way_compare(CallEdit *edit) {
  const bool is_signed = edit->stem.data[0] == 's';
  const TypeId type = edit->call->type;
  const ValueId greater =
      compare(edit, is_signed ? ICMP_SGT : ICMP_UGT, edit->arguments[0], edit->arguments[1]);
  const ValueId less = compare(edit, is_signed ? ICMP_SLT : ICMP_ULT, edit->arguments[0], edit->arguments[1]);
  const ValueId one = rewrite_cast(edit->rewriter, OP_ZEXT, greater, type);
  return edit_replace(
      edit, rewrite_binary(edit->rewriter, OP_SUB, one, rewrite_cast(edit->rewriter, OP_ZEXT, less, type)));
}

bool expand_masked_division(CallEdit *edit) {
  const bool is_signed = str_starts_with(edit->stem, STR("masked.s"));
  const Opcode opcode = str_ends_with(edit->stem, STR("div")) ? (is_signed ? OP_SDIV : OP_UDIV)
                                                              : (is_signed ? OP_SREM : OP_UREM);
  const ValueId divisor = rewrite_select(edit->rewriter, edit->arguments[2], edit->arguments[1],
                                         edit_integer(edit, edit->call->type, 1));
  return edit_replace(edit, rewrite_binary(edit->rewriter, opcode, edit->arguments[0], divisor));
}

static ValueId as_bits(const CallEdit *edit, ValueId number) {
  const TypeId type = edit_type(edit, number);
  const uint64_t bits = type_primitive_bits(edit->module, type_scalar(edit->module, type));
  return rewrite_cast(edit->rewriter, OP_BITCAST, number,
                      type_shaped_like(edit->module, type, type_integer(edit->module, (uint32_t)bits)));
}

// Of two that are no NaNs. -0 is less than +0.
static ValueId ordered_extremum(const CallEdit *edit, bool is_maximum, ValueId a, ValueId b) {
  const ValueId unequal =
      rewrite_select(edit->rewriter, compare(edit, is_maximum ? FCMP_OGT : FCMP_OLT, a, b), a, b);
  const ValueId a_bits = as_bits(edit, a);
  const ValueId merged =
      rewrite_binary(edit->rewriter, is_maximum ? OP_AND : OP_OR, a_bits, as_bits(edit, b));
  const ValueId equal = rewrite_cast(edit->rewriter, OP_BITCAST, merged, edit_type(edit, a));
  return rewrite_select(edit->rewriter, compare(edit, FCMP_OEQ, a, b), equal, unequal);
}

// A NaN gives way to a number.
bool expand_extremum(CallEdit *edit) {
  if (edit_first_element(edit) == TY_PPC_FP128)
    return false;
  const ValueId *const given = edit->arguments;
  const ValueId a =
      rewrite_select(edit->rewriter, compare(edit, FCMP_UNO, given[0], given[0]), given[1], given[0]);
  const ValueId b = rewrite_select(edit->rewriter, compare(edit, FCMP_UNO, given[1], given[1]), a, given[1]);
  const ValueId number = ordered_extremum(edit, str_starts_with(edit->stem, STR("max")), a, b);
  const ValueId quiet = rewrite_binary(edit->rewriter, OP_FADD, a, a);
  return edit_replace(edit, rewrite_select(edit->rewriter, compare(edit, FCMP_UNO, a, a), quiet, number));
}

bool expand_rare_extremum(CallEdit *edit) {
  const TypeId number = edit_first_element(edit);
  return edit->conversion->author > edit->conversion->target && number != TY_FLOAT && number != TY_DOUBLE &&
         expand_extremum(edit);
}

// Adding quietens a NaN, and comparing tells whether a subnormal number counts as zero. An optimiser would
// leave out a multiplication by 1.
bool expand_canonical_form(CallEdit *edit) {
  const TypeId type = edit->call->type;
  const ValueId given = edit->arguments[0];
  const ValueId zero = constant_zero(edit->module, type);
  if (edit->conversion->author <= edit->conversion->target || edit_first_element(edit) == TY_PPC_FP128)
    return false;
  const ValueId flushed = edit_call(edit, "llvm.copysign", type, (const ValueId[]){zero, given}, 2);
  const ValueId number = rewrite_select(edit->rewriter, compare(edit, FCMP_OEQ, given, zero), flushed, given);
  const ValueId quiet = rewrite_binary(edit->rewriter, OP_FADD, given, given);
  return edit_replace(edit,
                      rewrite_select(edit->rewriter, compare(edit, FCMP_UNO, given, given), quiet, number));
}

static bool compiles_extrema(const Conversion *conversion, TypeId number) {
  return number == TY_PPC_FP128 || // which has no short expansion
         ((number == TY_FLOAT || number == TY_DOUBLE) && target_in(conversion, SINCE(8)) &&
          is_for(conversion, ON_AARCH64 | ON_WASM));
}

// A NaN is passed on.
ValueId strict_extremum(const CallEdit *edit, bool is_maximum, ValueId a, ValueId b) {
  if (compiles_extrema(edit->conversion, edit_first_element(edit)))
    return edit_call(edit, is_maximum ? "llvm.maximum" : "llvm.minimum", edit_type(edit, a),
                     (const ValueId[]){a, b}, 2);
  const ValueId number = ordered_extremum(edit, is_maximum, a, b);
  const ValueId quiet = rewrite_binary(edit->rewriter, OP_FADD, a, b);
  return rewrite_select(edit->rewriter, compare(edit, FCMP_UNO, a, b), quiet, number);
}

bool expand_strict_extremum(CallEdit *edit) {
  return edit->conversion->author > edit->conversion->target &&
         !compiles_extrema(edit->conversion, edit_first_element(edit)) &&
         edit_replace(edit, strict_extremum(edit, str_starts_with(edit->stem, STR("max")), edit->arguments[0],
                                            edit->arguments[1]));
}

// x86_fp80 stores its leading bit. An encoding in which that is wrong counts as a signalling NaN.
static ValueId without_leading_bit(const CallEdit *edit, ValueId magnitude) {
  enum { LEADING = 63, SIGN = 79 };
  const TypeId type = edit_type(edit, magnitude);
  const ValueId leading = bit_run(edit->conversion, type, LEADING, LEADING + 1);
  const ValueId is_set =
      compare(edit, ICMP_EQ, rewrite_binary(edit->rewriter, OP_AND, magnitude, leading), leading);
  const ValueId is_right =
      compare(edit, ICMP_EQ, is_set,
              compare(edit, ICMP_UGT, magnitude, bit_run(edit->conversion, type, 0, LEADING + 1)));
  const ValueId signalling =
      rewrite_binary(edit->rewriter, OP_OR, bit_run(edit->conversion, type, LEADING + 1, SIGN),
                     bit_run(edit->conversion, type, 0, 1));
  return rewrite_select(edit->rewriter, is_right,
                        rewrite_binary(edit->rewriter, OP_XOR,
                                       rewrite_binary(edit->rewriter, OP_OR, magnitude, leading), leading),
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
  const ValueId if_negative = bit_run(edit->conversion, type, 0, (classifier->wanted & negative) != 0);
  const ValueId if_positive = bit_run(edit->conversion, type, 0, (classifier->wanted & positive) != 0);
  const ValueId answer = if_negative == if_positive ? if_negative
                                                    : rewrite_select(edit->rewriter, classifier->is_negative,
                                                                     if_negative, if_positive);
  classifier->result = condition && answer != classifier->result
                           ? rewrite_select(edit->rewriter, condition, answer, classifier->result)
                           : answer;
}

uint32_t exponent_start(TypeId number) {
  static const uint8_t starts[TYPE_INTEGER] = {[TY_HALF] = 10,   [TY_BFLOAT] = 7,    [TY_FLOAT] = 23,
                                               [TY_DOUBLE] = 52, [TY_X86_FP80] = 64, [TY_FP128] = 112};
  return starts[number];
}

bool expand_class_test(CallEdit *edit) {
  const TypeId element = edit_first_element(edit);
  Classifier classifier = {.edit = edit};
  if (!exponent_start(element) || !constant_as_unsigned(edit->module, edit->arguments[1], &classifier.wanted))
    return false;
  const uint32_t exponent = exponent_start(element);
  const uint32_t fraction = exponent - (element == TY_X86_FP80);
  const uint32_t sign = simple_types[element].bits - 1U;
  const ValueId bits = as_bits(edit, edit->arguments[0]);
  const TypeId type = edit_type(edit, bits);
  const ValueId zero = constant_zero(edit->module, type);
  const ValueId infinity = bit_run(edit->conversion, type, exponent, sign);
  ValueId size = rewrite_binary(edit->rewriter, OP_AND, bits, bit_run(edit->conversion, type, 0, sign));
  size = element == TY_X86_FP80 ? without_leading_bit(edit, size) : size;
  classifier.is_negative = compare(edit, ICMP_SLT, bits, zero);
  classify_where(&classifier, VALUE_NONE, FP_CLASS_NZERO, FP_CLASS_PZERO);
  classify_where(&classifier, compare(edit, ICMP_UGT, size, zero), FP_CLASS_NSUB, FP_CLASS_PSUB);
  classify_where(&classifier, compare(edit, ICMP_UGT, size, bit_run(edit->conversion, type, 0, exponent)),
                 FP_CLASS_NNORM, FP_CLASS_PNORM);
  classify_where(&classifier, compare(edit, ICMP_EQ, size, infinity), FP_CLASS_NINF, FP_CLASS_PINF);
  classify_where(&classifier, compare(edit, ICMP_UGT, size, infinity), FP_CLASS_SNAN, FP_CLASS_SNAN);
  const ValueId last_signalling =
      rewrite_binary(edit->rewriter, OP_OR, infinity, bit_run(edit->conversion, type, 0, fraction - 1));
  classify_where(&classifier, compare(edit, ICMP_UGT, size, last_signalling), FP_CLASS_QNAN, FP_CLASS_QNAN);
  return edit_replace(edit, classifier.result);
}

bool expand_sincos(CallEdit *edit) {
  const TypeId type = edit_type(edit, edit->arguments[0]);
  const ValueId sine = edit_call(edit, "llvm.sin", type, edit->arguments, 1);
  const ValueId cosine = edit_call(edit, "llvm.cos", type, edit->arguments, 1);
  return sine && cosine && edit_replace(edit, edit_make_pair(edit, sine, cosine));
}

bool expand_half_conversion(CallEdit *edit) {
  const bool narrows = edit->call->type == TY_I16;
  const TypeId number = narrows ? edit_first_element(edit) : edit->call->type;
  if (!type_is_float(number) || simple_types[number].bits <= 16)
    return false;
  const ValueId half =
      rewrite_cast(edit->rewriter, narrows ? OP_FPTRUNC : OP_BITCAST, edit->arguments[0], TY_HALF);
  return edit_replace(edit,
                      rewrite_cast(edit->rewriter, narrows ? OP_BITCAST : OP_FPEXT, half, edit->call->type));
}
