#include "text/float_text.h"

#include "text/float_parts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { DOUBLE_FRACTION = 52, DOUBLE_BIAS = 1023, DOUBLE_TOP_EXPONENT = 2047 };

char float_letter(TypeId type) {
  static const char letters[TY_PPC_FP128 + 1] = {
      [TY_HALF] = 'H', [TY_BFLOAT] = 'R', [TY_X86_FP80] = 'K', [TY_FP128] = 'L', [TY_PPC_FP128] = 'M'};
  return letters[type];
}

// [sign] digits . [digits] [letter [sign] digits], without its point.
typedef struct Numeral {
  bool negative;
  Buffer digits;
  int64_t fraction_size; // how many of them stood after the point
  int64_t exponent;
} Numeral;

static bool take_sign(Str *text) {
  str_consume(text, STR("+"));
  return str_consume(text, STR("-"));
}

static Numeral split_numeral(Arena *arena, Str text, char letter) {
  enum { HUGE_EXPONENT = 1 << 30 };
  Numeral numeral = {.negative = take_sign(&text), .digits.arena = arena};
  put_str(&numeral.digits, str_split(&text, '.'));
  for (; text.size && (text.data[0] | 0x20) != letter; text = str_after(text, 1), numeral.fraction_size++)
    put_char(&numeral.digits, text.data[0]);
  if (!text.size)
    return numeral;
  text = str_after(text, 1);
  const bool is_below_one = take_sign(&text);
  uint64_t written = 0;
  if (!str_to_u64(text, &written) || written > HUGE_EXPONENT)
    written = HUGE_EXPONENT;
  numeral.exponent = is_below_one ? -(int64_t)written : (int64_t)written;
  return numeral;
}

// strtod gets digits and an exponent but no decimal point, whose spelling depends on the locale.
uint64_t decimal_to_double(Str text) {
  Scratch scratch;
  Numeral numeral = split_numeral(scratch_open(&scratch), text, 'e');
  put_char(&numeral.digits, 'e');
  put_signed(&numeral.digits, numeral.exponent - numeral.fraction_size);
  const double number = strtod(buffer_text(&numeral.digits), NULL);
  scratch_close(&scratch);
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return bits | (uint64_t)numeral.negative << 63;
}

static Str without_leading_zeros(Str digits) {
  while (str_consume(&digits, STR("0")))
    continue;
  return digits;
}

// No number halfway between two of any type has more digits, and none of them is beyond that power.
static FloatParts round_numeral(Arena *arena, TypeId type, const Numeral *numeral, uint32_t radix) {
  enum { MOST_DIGITS = 12000, HIGHEST_TEN = 5000, HIGHEST_TWO = 17000, SPARE_BITS = 128 };
  const Str all = without_leading_zeros(buffer_str(&numeral->digits));
  const Str digits = {all.data, min_u64(all.size, MOST_DIGITS)};
  const int64_t per_digit = radix == 10 ? 1 : 4;
  const int64_t top = numeral->exponent + ((int64_t)all.size - numeral->fraction_size) * per_digit;
  const int64_t highest = radix == 10 ? HIGHEST_TEN : HIGHEST_TWO;
  if (all.size && top > highest)
    return (FloatParts){.sort = FLOAT_INFINITE};
  const int32_t power = all.size && top >= -highest ? (int32_t)(top - (int64_t)digits.size * per_digit) : 0;
  BigInt number = bigint_parse(arena, top < -highest ? STR("") : digits, radix);
  bool is_more = without_leading_zeros(str_after(all, digits.size)).size;
  if (radix != 10)
    return float_round(arena, type, number, power, is_more);
  const int32_t room = power < 0 ? SPARE_BITS - 3 * power : 0; // for what dividing by five takes
  number = bigint_scale(arena, bigint_scale(arena, number, 2, room, &is_more), 5, power, &is_more);
  return float_round(arena, type, number, power - room, is_more);
}

// After the sign.
static FloatParts named_parts(Str text) {
  FloatParts parts = {.sort = text.data[0] == 'i'   ? FLOAT_INFINITE
                              : text.data[0] == 's' ? FLOAT_SIGNALLING
                                                    : FLOAT_QUIET};
  for (str_split(&text, 'x'); text.size > strlen(")"); text = str_after(text, 1)) {
    parts.significand.high = parts.significand.high << 4 | parts.significand.low >> 60;
    parts.significand.low = parts.significand.low << 4 | hex_digit_value(text.data[0]);
  }
  return parts;
}

FloatFit float_from_text(TypeId type, Str text, FloatBits *bits) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  const bool negative = take_sign(&text);
  FloatFit fit = FLOAT_FITS;
  FloatParts parts;
  if (is_digit(text.data[0])) {
    const bool is_hex = str_consume(&text, STR("0x"));
    const Numeral numeral = split_numeral(arena, text, is_hex ? 'p' : 'e');
    parts = round_numeral(arena, type, &numeral, is_hex ? 16 : 10);
    if (!parts.significand.low && !parts.significand.high &&
        without_leading_zeros(buffer_str(&numeral.digits)).size)
      fit = parts.sort ? FLOAT_OVERFLOWS : FLOAT_UNDERFLOWS;
  } else {
    parts = named_parts(text);
  }
  parts.negative = negative;
  *bits = float_from_parts(arena, type, parts);
  scratch_close(&scratch);
  return fit;
}

// Of half, bfloat or float, whose numbers a double holds exactly.
typedef struct NarrowFormat {
  uint32_t width;
  uint32_t fraction;
  int32_t bias;
} NarrowFormat;

static NarrowFormat format_of(TypeId type) {
  const FloatFormat format = float_formats[type];
  return (NarrowFormat){1U + format.exponent_bits + format.stored, format.stored,
                        (int32_t)low_bits(format.exponent_bits - 1U)};
}

// Ties go to the even result.
static uint64_t shift_rounding(uint64_t n, uint32_t count) {
  return count >= 64 ? 0 : (n + (1ULL << (count - 1)) - 1 + (n >> count & 1)) >> count;
}

uint64_t narrow_double(uint64_t bits, TypeId type) {
  const NarrowFormat format = format_of(type);
  const uint64_t sign = bits >> 63 << (format.width - 1);
  const uint64_t infinity = (2 * (uint64_t)format.bias + 1) << format.fraction;
  const uint64_t fraction = bits & low_bits(DOUBLE_FRACTION);
  const uint32_t dropped = DOUBLE_FRACTION - format.fraction;
  const int32_t stored = (int32_t)(bits >> DOUBLE_FRACTION & DOUBLE_TOP_EXPONENT);
  if (stored == DOUBLE_TOP_EXPONENT)
    return sign | infinity | max_u64(fraction >> dropped, fraction != 0);
  const int32_t exponent = stored - DOUBLE_BIAS + format.bias;
  const uint64_t significand = fraction | 1ULL << DOUBLE_FRACTION;
  if (exponent < 1)
    return sign | shift_rounding(significand, dropped + (uint32_t)(1 - exponent));
  return sign | min_u64(((uint64_t)(exponent - 1) << format.fraction) + shift_rounding(significand, dropped),
                        infinity);
}

uint64_t widen_to_double(uint64_t bits, TypeId type) {
  const NarrowFormat format = format_of(type);
  const uint64_t sign = bits >> (format.width - 1) << 63;
  uint64_t fraction = bits & low_bits(format.fraction);
  int32_t exponent = (int32_t)((bits & low_bits(format.width - 1)) >> format.fraction);
  if (!exponent && !fraction)
    return sign;
  if (!exponent) {
    const uint32_t shift = format.fraction + 1 - bit_length(fraction);
    fraction = fraction << shift & low_bits(format.fraction);
    exponent = 1 - (int32_t)shift;
  }
  const int32_t stored =
      exponent == 2 * format.bias + 1 ? DOUBLE_TOP_EXPONENT : exponent - format.bias + DOUBLE_BIAS;
  return sign | (uint64_t)stored << DOUBLE_FRACTION | fraction << (DOUBLE_FRACTION - format.fraction);
}

// LLVM scales a number by a power of ten to make it an integer, and cuts that down to a little over 20 bits
// before it rounds. Returns what is left, and sets the decimal place of its last digit.
static uint64_t leading_digits(Arena *arena, FloatParts parts, int32_t *place) {
  enum { BITS_KEPT = 20 };
  const FloatBits top = parts.significand;
  const int32_t zeros = (int32_t)(top.low ? lowest_bit(top.low) : 64 + lowest_bit(top.high));
  const int32_t exponent = parts.exponent + zeros;
  bool inexact = false;
  BigInt number = bigint_scale(arena, significand_of(arena, parts), 2, -zeros, &inexact);
  number = bigint_scale(arena, number, exponent < 0 ? 5 : 2, abs(exponent), &inexact);
  const int32_t length = (int32_t)bigint_signed_bits(number) - 1;
  const int32_t cut = length > BITS_KEPT ? (length - BITS_KEPT) * 59 / 196 : 0;
  *place = (exponent < 0 ? exponent : 0) + cut;
  return bigint_scale(arena, number, 10, -cut, &inexact).words[0];
}

// Six significant digits and a zero.
static void put_short_decimal(Buffer *out, FloatParts parts) {
  enum { DECIMALS = 5, LEAST = 100000 };
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  int32_t place = -DECIMALS;
  const bool is_zero = !parts.significand.low && !parts.significand.high;
  uint64_t digits = is_zero ? 0 : leading_digits(arena, parts, &place);
  scratch_close(&scratch);
  for (; digits >= 10 * LEAST; place++)
    digits = (digits + (digits < 100 * LEAST ? 5 : 0)) / 10;
  for (; digits && digits < LEAST; place--)
    digits *= 10;
  char text[sizeof "-1.000000e-2147483648"];
  const int size = snprintf(text, sizeof text, "%s%c.%05" PRIu32 "0e%+03" PRId32, parts.negative ? "-" : "",
                            (char)('0' + digits / LEAST), (uint32_t)(digits % LEAST), place + DECIMALS);
  put_str(out, (Str){text, (size_t)size});
}

static void put_wide_hex(Buffer *out, FloatBits bits, uint32_t digits) {
  enum { WORD_DIGITS = 16 };
  if (digits > WORD_DIGITS)
    put_hex(out, bits.high, digits - WORD_DIGITS);
  put_hex(out, bits.low, min_u32(digits, WORD_DIGITS));
}

static void put_named(Buffer *out, FloatParts parts) {
  const FloatBits payload = parts.significand;
  const uint32_t length = payload.high ? 64 + bit_length(payload.high) : bit_length(payload.low);
  put_char(out, parts.negative ? '-' : '+');
  if (!length) {
    put_text(out, parts.sort == FLOAT_INFINITE ? "inf" : "qnan");
    return;
  }
  put_text(out, parts.sort == FLOAT_QUIET ? "nan(0x" : "snan(0x");
  put_wide_hex(out, payload, (length + 3) / 4);
  put_char(out, ')');
}

// Puts nothing unless the text reads back as the same bits. LLVM does not ask that of a NaN, and so loses the
// odd bits of an x86_fp80 or a ppc_fp128.
static bool put_readable(Buffer *out, TypeId type, FloatParts parts, FloatBits bits) {
  const size_t start = out->size;
  (parts.sort ? put_named : put_short_decimal)(out, parts);
  const Str text = str_after(buffer_str(out), start);
  FloatBits read = {0};
  if (type == TY_DOUBLE && !parts.sort)
    read.low = decimal_to_double(text);
  else
    float_from_text(type, text, &read);
  if (read.low != bits.low || read.high != bits.high)
    out->size = start;
  return out->size > start;
}

void put_typed_float(Buffer *out, TypeId type, FloatBits bits) {
  if (put_readable(out, type, float_parts(type, bits), bits))
    return;
  put_text(out, "f0x");
  put_wide_hex(out, bits, simple_types[type].bits / 4U);
}

void put_float(Buffer *out, TypeId type, FloatBits bits) {
  if (type == TY_FLOAT)
    bits.low = widen_to_double(bits.low, type);
  const FloatParts parts = float_parts(TY_DOUBLE, bits);
  if (!float_letter(type) && !parts.sort && put_readable(out, TY_DOUBLE, parts, bits))
    return;
  put_text(out, "0x");
  if (!float_letter(type)) {
    put_hex(out, bits.low, (bit_length(bits.low) + 3) / 4);
    return;
  }
  put_char(out, float_letter(type));
  if (type == TY_X86_FP80)
    put_hex(out, bits.high, 4);
  put_hex(out, bits.low, min_u32(simple_types[type].bits / 4, 16));
  if (simple_types[type].bits == 128)
    put_hex(out, bits.high, 16);
}
