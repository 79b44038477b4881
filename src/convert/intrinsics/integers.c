// Intrinsics on integers that the target lacks, as a few instructions. All work on whole vectors.
#include "convert/intrinsics/intrinsics.h"

static ValueId binary(const CallEdit *edit, Opcode opcode, ValueId left, ValueId right) {
  return rewrite_binary(edit->rewriter, opcode, left, right);
}

static ValueId choose(const CallEdit *edit, uint8_t predicate, ValueId left, ValueId right, ValueId yes,
                      ValueId no) {
  return rewrite_select(edit->rewriter, rewrite_compare(edit->rewriter, predicate, left, right), yes, no);
}

static uint32_t width_of(const CallEdit *edit) {
  return (uint32_t)type_at(edit->module, type_scalar(edit->module, edit->call->type))->size;
}

static ValueId number(const CallEdit *edit, int64_t value) {
  return edit_integer(edit, edit->call->type, value);
}
static bool is_signed(const CallEdit *edit) { return edit->stem.data[0] == 's'; }

static ValueId least_signed(const CallEdit *edit) {
  return bit_run(edit->conversion, edit->call->type, width_of(edit) - 1, width_of(edit));
}

static ValueId greatest_signed(const CallEdit *edit) {
  return bit_run(edit->conversion, edit->call->type, 0, width_of(edit) - 1);
}

ValueId integer_extremum(const CallEdit *edit, Str stem, ValueId a, ValueId b) {
  const bool is_maximum = str_ends_with(stem, STR("max"));
  const bool has_sign = stem.data[stem.size - strlen("smax")] == 's';
  const uint8_t predicate =
      has_sign ? (is_maximum ? ICMP_SGT : ICMP_SLT) : (is_maximum ? ICMP_UGT : ICMP_ULT);
  return choose(edit, predicate, a, b, a, b);
}

ValueId edit_extremum(const CallEdit *edit, const char *name, ValueId a, ValueId b) {
  const ValueId call = edit_call(edit, name, edit_type(edit, a), (const ValueId[]){a, b}, 2);
  return call ? call : integer_extremum(edit, str_of(name), a, b);
}

ValueId edit_clamp(const CallEdit *edit, ValueId value, int64_t least, int64_t most) {
  const TypeId type = edit_type(edit, value);
  value = edit_extremum(edit, "llvm.smin", value, edit_integer(edit, type, most));
  return edit_extremum(edit, "llvm.smax", value, edit_integer(edit, type, least));
}

bool expand_integer_extremum(CallEdit *edit) {
  return edit_replace(edit, integer_extremum(edit, edit->stem, edit->arguments[0], edit->arguments[1]));
}

bool expand_absolute(CallEdit *edit) {
  const ValueId value = edit->arguments[0];
  const ValueId negative = binary(edit, OP_SUB, number(edit, 0), value);
  return edit_replace(edit, choose(edit, ICMP_SLT, value, number(edit, 0), negative, value));
}

// The bound on the side of that number.
static ValueId signed_bound(const CallEdit *edit, ValueId value) {
  return choose(edit, ICMP_SLT, value, number(edit, 0), least_signed(edit), greatest_signed(edit));
}

bool expand_saturating_sum(CallEdit *edit) {
  const ValueId a = edit->arguments[0];
  const ValueId b = edit->arguments[1];
  const bool adds = edit->stem.data[1] == 'a';
  const ValueId wrapped = binary(edit, adds ? OP_ADD : OP_SUB, a, b);
  if (!is_signed(edit))
    return edit_replace(edit, adds ? choose(edit, ICMP_ULT, wrapped, a, number(edit, -1), wrapped)
                                   : choose(edit, ICMP_ULT, a, b, number(edit, 0), wrapped));
  // It has overflowed if the sign has changed, though the other operand could not change it.
  const ValueId changed = binary(edit, OP_XOR, wrapped, a);
  const ValueId overflow = binary(edit, OP_AND, changed, binary(edit, OP_XOR, adds ? wrapped : a, b));
  return edit_replace(edit,
                      choose(edit, ICMP_SLT, overflow, number(edit, 0), signed_bound(edit, a), wrapped));
}

bool expand_saturating_shift(CallEdit *edit) {
  const ValueId value = edit->arguments[0];
  const ValueId shifted = binary(edit, OP_SHL, value, edit->arguments[1]);
  const ValueId back = binary(edit, is_signed(edit) ? OP_ASHR : OP_LSHR, shifted, edit->arguments[1]);
  const ValueId bound = is_signed(edit) ? signed_bound(edit, value) : number(edit, -1);
  return edit_replace(edit, choose(edit, ICMP_EQ, back, value, shifted, bound));
}

// The half that leaves entirely for a count of 0 is shifted in two steps, so that no count reaches the width.
bool expand_funnel_shift(CallEdit *edit) {
  const bool goes_left = str_is(edit->stem, "fshl");
  const uint32_t width = width_of(edit);
  const ValueId kept = edit->arguments[!goes_left];
  if (width == 1)
    return edit_replace(edit, kept);
  const Opcode forward = goes_left ? OP_SHL : OP_LSHR;
  const Opcode backward = goes_left ? OP_LSHR : OP_SHL;
  const ValueId count = is_power_of_two(width)
                            ? binary(edit, OP_AND, edit->arguments[2], number(edit, width - 1))
                            : binary(edit, OP_UREM, edit->arguments[2], number(edit, width));
  const ValueId rest = binary(edit, OP_SUB, number(edit, width - 1), count);
  const ValueId incoming =
      binary(edit, backward, binary(edit, backward, edit->arguments[goes_left], number(edit, 1)), rest);
  return edit_replace(edit, binary(edit, OP_OR, binary(edit, forward, kept, count), incoming));
}

// 2 to that power, with that sign, or the infinity if the type has no such number.
static ValueId power_of_two(const CallEdit *edit, TypeId type, uint32_t power, bool is_negative) {
  const TypeId scalar = type_scalar(edit->module, type);
  const uint32_t first = exponent_start(scalar);
  const uint32_t length = simple_types[scalar].bits - 1U - first;
  const uint64_t head = min_u64(low_bits(length - 1) + power, low_bits(length)) | (uint64_t)is_negative
                                                                                      << length;
  const FloatBits bits = first < 64
                             ? (FloatBits){head << first, 0}
                             : (FloatBits){scalar == TY_X86_FP80 ? 1ULL << 63 : 0, head << (first - 64)};
  return in_each_lane(edit->module, type, constant_float(edit->module, scalar, bits));
}

bool expand_saturating_cast(CallEdit *edit) {
  const ValueId value = edit->arguments[0];
  const TypeId type = edit_type(edit, value);
  if (!exponent_start(edit_first_element(edit)))
    return false;
  const bool has_sign = str_starts_with(edit->stem, STR("fptosi"));
  const uint32_t power = width_of(edit) - has_sign;
  const ValueId zero = constant_zero(edit->module, type);
  ValueId result = rewrite_cast(edit->rewriter, has_sign ? OP_FPTOSI : OP_FPTOUI, value, edit->call->type);
  result = choose(edit, FCMP_OGE, value, power_of_two(edit, type, power, false),
                  has_sign ? greatest_signed(edit) : number(edit, -1), result);
  if (has_sign)
    result = choose(edit, FCMP_OLE, value, power_of_two(edit, type, power, true), least_signed(edit), result);
  return edit_replace(edit,
                      choose(edit, has_sign ? FCMP_UNO : FCMP_ULT, value, zero, number(edit, 0), result));
}

// An offset keeps what the pointer may point to, which a cast from an integer would not.
bool expand_pointer_mask(CallEdit *edit) {
  const Module *const module = edit->module;
  const TypeId type = edit->call->type;
  if (!type_is_pointer(module, type))
    return false;
  if (refuse_mask_beyond_index(edit))
    return true;
  const uint32_t space = type_address_space(module, type);
  const TypeId index = type_integer(module, layout_pointer(edit->layout, space)->index_bits);
  const ValueId address = rewrite_cast(edit->rewriter, OP_PTRTOINT, edit->arguments[0], index);
  const ValueId masked = binary(edit, OP_AND, address, edit_resize(edit, edit->arguments[1], index, OP_ZEXT));
  const Inst step = {
      .opcode = OP_GETELEMENTPTR, .type = type_pointer(module, TY_I8, space), .element_type = TY_I8};
  const ValueId offset = binary(edit, OP_SUB, masked, address);
  const ValueId operands[] = {edit_bitcast(edit, edit->arguments[0], step.type), offset};
  return edit_replace(edit, edit_bitcast(edit, rewrite_insert(edit->rewriter, step, operands, 2), type));
}
