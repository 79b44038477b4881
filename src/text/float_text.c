#include "text/float_text.h"

#include <stdio.h>
#include <stdlib.h>

enum { DOUBLE_FRACTION = 52, DOUBLE_BIAS = 1023, DOUBLE_TOP_EXPONENT = 2047 };

char float_letter(TypeId type) {
  static const char letters[TY_PPC_FP128 + 1] = {
      [TY_HALF] = 'H', [TY_BFLOAT] = 'R', [TY_X86_FP80] = 'K', [TY_FP128] = 'L', [TY_PPC_FP128] = 'M'};
  return letters[type];
}

// strtod gets digits and an exponent but no decimal point, whose spelling depends on the locale.
uint64_t decimal_to_double(Str text) {
  enum { HUGE_EXPONENT = 1 << 30 };
  Scratch scratch;
  Buffer digits = {.arena = scratch_open(&scratch)};
  put_str(&digits, str_split(&text, '.'));
  int64_t exponent = 0;
  for (; text.size && is_digit(text.data[0]); text = str_after(text, 1), exponent--)
    put_char(&digits, text.data[0]);
  if (text.size) {
    uint64_t written = 0;
    if (!str_to_u64(str_after(text, is_digit(text.data[1]) ? 1 : 2), &written) || written > HUGE_EXPONENT)
      written = HUGE_EXPONENT;
    exponent += text.data[1] == '-' ? -(int64_t)written : (int64_t)written;
  }
  put_char(&digits, 'e');
  put_signed(&digits, exponent);
  const double number = strtod(buffer_text(&digits), NULL);
  scratch_close(&scratch);
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

typedef struct FloatFormat {
  uint32_t width;
  uint32_t fraction;
  int32_t bias;
} FloatFormat;

static FloatFormat format_of(TypeId type) {
  if (type == TY_HALF)
    return (FloatFormat){16, 10, 15};
  return type == TY_BFLOAT ? (FloatFormat){16, 7, 127} : (FloatFormat){32, 23, 127};
}

// Ties go to the even result.
static uint64_t shift_rounding(uint64_t n, uint32_t count) {
  return count >= 64 ? 0 : (n + (1ULL << (count - 1)) - 1 + (n >> count & 1)) >> count;
}

uint64_t narrow_double(uint64_t bits, TypeId type) {
  const FloatFormat format = format_of(type);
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
  const FloatFormat format = format_of(type);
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
// before it rounds. Returns the decimal place of the last digit that is left.
static int32_t last_place_kept(uint64_t bits) {
  enum { BITS_KEPT = 20, ROOM = 60 };
  const int32_t stored = (int32_t)(bits >> DOUBLE_FRACTION & DOUBLE_TOP_EXPONENT);
  uint64_t top = (bits & low_bits(DOUBLE_FRACTION)) | (uint64_t)(stored > 0) << DOUBLE_FRACTION;
  const uint32_t zeros = lowest_bit(top);
  const int32_t exponent = (stored ? stored : 1) - DOUBLE_BIAS - DOUBLE_FRACTION + (int32_t)zeros;
  int32_t length = exponent > 0 ? exponent : 0;
  top >>= zeros;
  for (int32_t i = exponent; i < 0; i++) {
    for (top *= 5; top >> ROOM; top >>= 1)
      length++;
  }
  length += (int32_t)bit_length(top);
  return (exponent < 0 ? exponent : 0) + (length > BITS_KEPT ? (length - BITS_KEPT) * 59 / 196 : 0);
}

// Six significant digits and a zero, if that reads back as the same number.
static bool put_short_decimal(Buffer *out, uint64_t bits) {
  enum { DECIMALS = 5, PLENTY = 40 };
  double number = 0;
  memcpy(&number, &bits, sizeof number);
  char printed[2 * PLENTY];
  const char *exponent =
      snprintf(printed, sizeof printed, "%.*e", PLENTY, number) > 0 ? strrchr(printed, 'e') : NULL;
  if (!exponent)
    return false;
  const char *decimals = exponent - PLENTY;
  const bool rounds = bits << 1 && last_place_kept(bits) < strtol(exponent + 1, NULL, 10) - DECIMALS;
  if (rounds && snprintf(printed, sizeof printed, "%.*e", DECIMALS, number) > 0) {
    exponent = strrchr(printed, 'e');
    decimals = exponent - DECIMALS;
  }
  const size_t start = out->size;
  put_str(out, (Str){printed, printed[0] == '-' ? 2 : 1});
  put_char(out, '.');
  put_str(out, (Str){decimals, DECIMALS});
  put_char(out, '0');
  put_text(out, exponent);
  if (decimal_to_double(str_after(buffer_str(out), start)) == bits)
    return true;
  out->size = start;
  return false;
}

void put_float(Buffer *out, TypeId type, FloatBits bits) {
  if (type == TY_FLOAT)
    bits.low = widen_to_double(bits.low, type);
  if (!float_letter(type) && put_short_decimal(out, bits.low))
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
