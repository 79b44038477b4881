#include "edit/fold_number.h"

// An integer of at most 64 bits, read both ways.
typedef struct Integer {
  uint32_t bits;
  uint64_t plain;
  int64_t with_sign;
} Integer;

// The bits of an fcmp predicate, each of which allows one outcome.
typedef enum Order { ORDER_EQUAL = 1, ORDER_GREATER = 2, ORDER_LESS = 4, ORDER_NONE = 8 } Order;

static const uint64_t QUIET_NAN = 0x7FF8000000000000;

static bool as_integer(const Module *module, ValueId value, Integer *integer) {
  const Constant *const constant = constant_at(module, value);
  integer->bits = (uint32_t)type_at(module, constant->type)->size;
  return integer->bits <= 64 && constant_as_signed(module, value, &integer->with_sign) &&
         constant_as_unsigned(module, value, &integer->plain);
}

static bool as_real(const Module *module, ValueId value, double *real) {
  const Constant *const constant = constant_at(module, value);
  if (constant->type != TY_FLOAT && constant->type != TY_DOUBLE)
    return false;
  const uint64_t bits = constant_float_bits(constant).low;
  float single = 0;
  memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
  memcpy(real, &bits, sizeof *real);
  if (constant->type == TY_FLOAT)
    *real = single;
  return true;
}

static ValueId make_real(const Module *module, TypeId type, double real) {
  uint64_t bits = 0;
  uint32_t single_bits = 0;
  memcpy(&bits, &real, sizeof bits);
  memcpy(&single_bits, &(float){(float)real}, sizeof single_bits);
  if (type != TY_FLOAT && type != TY_DOUBLE)
    return VALUE_NONE;
  return constant_float(module, type, (FloatBits){type == TY_FLOAT ? single_bits : bits, 0});
}

static bool is_undefined_for(Opcode opcode, Integer a, Integer b) {
  const bool overflows = b.with_sign == -1 && a.plain == 1ULL << (a.bits - 1);
  switch (opcode) {
  case OP_UDIV:
  case OP_UREM: return !b.plain;
  case OP_SDIV:
  case OP_SREM: return !b.plain || overflows;
  case OP_SHL:
  case OP_LSHR:
  case OP_ASHR: return b.plain >= a.bits;
  default: return false;
  }
}

static uint64_t integer_result(Opcode opcode, Integer a, Integer b) {
  switch (opcode) {
  case OP_ADD: return a.plain + b.plain;
  case OP_SUB: return a.plain - b.plain;
  case OP_MUL: return a.plain * b.plain;
  case OP_UDIV: return a.plain / b.plain;
  case OP_SDIV: return (uint64_t)(a.with_sign / b.with_sign);
  case OP_UREM: return a.plain % b.plain;
  case OP_SREM: return (uint64_t)(a.with_sign % b.with_sign);
  case OP_SHL: return a.plain << b.plain;
  case OP_LSHR: return a.plain >> b.plain;
  case OP_ASHR: return (uint64_t)(a.with_sign >> b.plain);
  case OP_AND: return a.plain & b.plain;
  case OP_OR: return a.plain | b.plain;
  default: return a.plain ^ b.plain;
  }
}

// Flags are not looked at: where one would give poison, any value will do.
static ValueId fold_integers(const Module *module, const Constant *head, const ValueId *operands) {
  Integer a;
  Integer b;
  if (!as_integer(module, operands[0], &a) || !as_integer(module, operands[1], &b))
    return VALUE_NONE;
  if (is_undefined_for((Opcode)head->opcode, a, b))
    return constant_poison(module, head->type);
  return constant_int(module, head->type, (int64_t)integer_result((Opcode)head->opcode, a, b));
}

// fmod, which is not in libc proper. Every subtraction here is exact.
static double remainder_of(double dividend, double divisor) {
  double rest = __builtin_fabs(dividend);
  const double unit = __builtin_fabs(divisor);
  if (!__builtin_isfinite(rest) || !(unit > 0))
    return __builtin_isnan(dividend) ? dividend : divisor * __builtin_nan("");
  double step = unit;
  while (step * 2 <= rest)
    step *= 2;
  while (rest >= unit) {
    if (rest >= step)
      rest -= step;
    step /= 2;
  }
  return __builtin_signbit(dividend) ? -rest : rest;
}

static double real_result(Opcode opcode, double a, double b) {
  switch (opcode) {
  case OP_FADD: return a + b;
  case OP_FSUB: return a - b;
  case OP_FMUL: return a * b;
  case OP_FDIV: return a / b;
  default: return remainder_of(a, b);
  }
}

// A double has digits enough that rounding its result to float gives what float arithmetic would.
static ValueId fold_reals(const Module *module, const Constant *head, const ValueId *operands) {
  double a = 0;
  double b = 0;
  if (!as_real(module, operands[0], &a) || !as_real(module, operands[1], &b))
    return VALUE_NONE;
  if (__builtin_isnan(a) || __builtin_isnan(b))
    return operands[__builtin_isnan(a) ? 0 : 1];
  double result = real_result((Opcode)head->opcode, a, b);
  if (__builtin_isnan(result)) // whose sign would depend on the host
    memcpy(&result, &QUIET_NAN, sizeof result);
  return make_real(module, head->type, result);
}

static ValueId negate_real(const Module *module, const Constant *number) {
  FloatBits bits = constant_float_bits(number);
  const uint32_t sign = simple_types[number->type].bits - 1U;
  *(sign < 64 ? &bits.low : &bits.high) ^= 1ULL << sign % 64;
  if (number->type == TY_PPC_FP128)
    bits.low ^= 1ULL << 63;
  return constant_float(module, number->type, bits);
}

static Order order_of(int comparison) {
  if (!comparison)
    return ORDER_EQUAL;
  return comparison < 0 ? ORDER_LESS : ORDER_GREATER;
}

static ValueId compare_integers(const Module *module, uint32_t predicate, BigInt a, BigInt b) {
  static const uint8_t allowed[] = {ORDER_GREATER, ORDER_GREATER | ORDER_EQUAL, ORDER_LESS,
                                    ORDER_LESS | ORDER_EQUAL};
  int comparison = bigint_compare(a, b);
  if (predicate < ICMP_UGT)
    return constant_int(module, TY_I1, (comparison == 0) == (predicate == ICMP_EQ));
  if (predicate < ICMP_SGT && bigint_is_negative(a) != bigint_is_negative(b))
    comparison = -comparison;
  return constant_int(module, TY_I1, (allowed[(predicate - ICMP_UGT) % 4] & order_of(comparison)) != 0);
}

static ValueId compare_reals(const Module *module, uint32_t predicate, const ValueId *operands) {
  double a = 0;
  double b = 0;
  if (!as_real(module, operands[0], &a) || !as_real(module, operands[1], &b))
    return VALUE_NONE;
  const Order order = __builtin_isunordered(a, b) ? ORDER_NONE : order_of((a > b) - (a < b));
  return constant_int(module, TY_I1, (predicate & order) != 0);
}

static ValueId resize_integer(const Module *module, Opcode opcode, const Constant *number, TypeId type) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  BigInt value = constant_bigint(number);
  if (opcode == OP_ZEXT)
    value = bigint_wrap_unsigned(arena, value, (uint32_t)type_at(module, number->type)->size);
  const ValueId result = constant_wide_int(module, type, value);
  scratch_close(&scratch);
  return result;
}

static ValueId real_to_integer(const Module *module, bool is_signed, ValueId value, TypeId type) {
  const uint64_t bits = type_at(module, type)->size;
  double real = 0;
  if (bits > 64 || !as_real(module, value, &real))
    return VALUE_NONE;
  const double end = (double)(1ULL << (bits - 1)) * (is_signed ? 1 : 2);
  const double start = is_signed ? -end : 0;
  if (!(real < end && real - start > -1))
    return constant_poison(module, type);
  return constant_int(module, type, real < 0 ? (int64_t)real : (int64_t)(uint64_t)real);
}

// Going through double would round twice.
static ValueId integer_to_real(const Module *module, bool is_signed, ValueId value, TypeId type) {
  Integer n;
  if (!as_integer(module, value, &n))
    return VALUE_NONE;
  if (type == TY_FLOAT)
    return make_real(module, type, is_signed ? (float)n.with_sign : (float)n.plain);
  return make_real(module, type, is_signed ? (double)n.with_sign : (double)n.plain);
}

static ValueId reinterpret(const Module *module, const Constant *number, TypeId type) {
  if (type_primitive_bits(module, number->type) != type_primitive_bits(module, type) ||
      type == TY_PPC_FP128 || number->type == TY_PPC_FP128)
    return VALUE_NONE;
  const BigInt bits = constant_bigint(number);
  if (type_is_float(type))
    return constant_float(module, type, (FloatBits){bits.words[0], bigint_word(bits, 1)});
  return type_is_integer(module, type) || type_is_byte(module, type) ? constant_wide_int(module, type, bits)
                                                                     : VALUE_NONE;
}

static ValueId cast_number(const Module *module, Opcode opcode, ValueId value, TypeId type) {
  const Constant *const number = constant_at(module, value);
  const bool to_integer = type_is_integer(module, type);
  double real = 0;
  switch (opcode) {
  case OP_TRUNC:
  case OP_ZEXT:
  case OP_SEXT:
    return to_integer && number->kind == CONSTANT_INT ? resize_integer(module, opcode, number, type)
                                                      : VALUE_NONE;
  case OP_FPTOUI:
  case OP_FPTOSI: return to_integer ? real_to_integer(module, opcode == OP_FPTOSI, value, type) : VALUE_NONE;
  case OP_UITOFP:
  case OP_SITOFP: return integer_to_real(module, opcode == OP_SITOFP, value, type);
  case OP_FPTRUNC:
  case OP_FPEXT: return as_real(module, value, &real) ? make_real(module, type, real) : VALUE_NONE;
  case OP_BITCAST: return reinterpret(module, number, type);
  default: return VALUE_NONE;
  }
}

ValueId fold_numbers(const Module *module, const Constant *head, const ValueId *operands) {
  const Opcode opcode = (Opcode)head->opcode;
  const Constant *const first = constant_at(module, operands[0]);
  const Constant *const last = constant_at(module, operands[head->operand_count - 1]);
  if (opcode_class(opcode) == CLASS_CAST)
    return cast_number(module, opcode, operands[0], head->type);
  const bool compares = opcode == OP_ICMP || opcode == OP_FCMP;
  if (first->type != last->type || head->type != (compares ? TY_I1 : first->type))
    return VALUE_NONE;
  if (first->kind == CONSTANT_INT && opcode == OP_ICMP)
    return compare_integers(module, head->predicate, constant_bigint(first), constant_bigint(last));
  if (opcode == OP_FCMP)
    return compare_reals(module, head->predicate, operands);
  if (first->kind == CONSTANT_FLOAT && opcode == OP_FNEG)
    return negate_real(module, first);
  if (opcode_class(opcode) == CLASS_FLOAT_BINARY)
    return fold_reals(module, head, operands);
  return opcode_class(opcode) == CLASS_INT_BINARY ? fold_integers(module, head, operands) : VALUE_NONE;
}
