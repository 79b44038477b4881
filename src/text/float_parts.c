#include "text/float_parts.h"

// To LLVM a ppc_fp128 is a number of 106 bits, stored as the nearest double and the rest.
const FloatFormat float_formats[TY_PPC_FP128 + 1] = {
    [TY_HALF] = {11, 5, 10},      [TY_BFLOAT] = {8, 8, 7},      [TY_FLOAT] = {24, 8, 23},
    [TY_DOUBLE] = {53, 11, 52},   [TY_X86_FP80] = {64, 15, 64}, [TY_FP128] = {113, 15, 112},
    [TY_PPC_FP128] = {106, 11, 0}};

static int32_t highest_exponent(TypeId type) {
  return (int32_t)low_bits(float_formats[type].exponent_bits - 1U);
}

static int32_t lowest_exponent(TypeId type) {
  return 2 - highest_exponent(type) - float_formats[type == TY_PPC_FP128 ? TY_DOUBLE : type].precision;
}

// Numbers of 128 bits.

static FloatBits shifted_up(FloatBits n, uint32_t count) {
  if (count >= 64)
    return (FloatBits){0, n.low << (count - 64)};
  return count ? (FloatBits){n.low << count, n.high << count | n.low >> (64 - count)} : n;
}

static FloatBits shifted_down(FloatBits n, uint32_t count) {
  if (count >= 64)
    return (FloatBits){n.high >> (count - 64), 0};
  return count ? (FloatBits){n.low >> count | n.high << (64 - count), n.high >> count} : n;
}

static FloatBits lowest_bits(FloatBits n, uint32_t count) {
  return (FloatBits){n.low & low_bits(count), n.high & low_bits(count > 64 ? count - 64 : 0)};
}

static FloatBits with_field(FloatBits n, uint64_t field, uint32_t place) {
  const FloatBits added = shifted_up((FloatBits){field, 0}, place);
  return (FloatBits){n.low | added.low, n.high | added.high};
}

static FloatBits plus(FloatBits n, int64_t addend) {
  const uint64_t low = n.low + (uint64_t)addend;
  return (FloatBits){low, n.high + (low < n.low) - (addend < 0)};
}

static uint32_t length_of(FloatBits n) { return n.high ? 64 + bit_length(n.high) : bit_length(n.low); }

BigInt significand_of(Arena *arena, FloatParts parts) {
  const uint64_t words[] = {parts.significand.low, parts.significand.high};
  return (BigInt){arena_copy(arena, words, sizeof words), COUNT_OF(words)};
}

// Taking apart.

static FloatParts pair_parts(FloatBits bits) {
  enum { MOST_APART = 54 };
  FloatParts sum = float_parts(TY_DOUBLE, (FloatBits){bits.low, 0});
  const FloatParts rest = float_parts(TY_DOUBLE, (FloatBits){bits.high, 0});
  if (sum.sort || rest.sort || !rest.significand.low)
    return sum;
  const uint32_t zeros = lowest_bit(rest.significand.low);
  const int32_t apart = sum.exponent - rest.exponent - (int32_t)zeros;
  if (apart < 0 || apart > MOST_APART)
    return sum;
  const int64_t addend = (int64_t)(rest.significand.low >> zeros);
  sum.significand =
      plus(shifted_up(sum.significand, (uint32_t)apart), sum.negative == rest.negative ? addend : -addend);
  sum.exponent -= apart;
  return sum;
}

FloatParts float_parts(TypeId type, FloatBits bits) {
  if (type == TY_PPC_FP128)
    return pair_parts(bits);
  const FloatFormat format = float_formats[type];
  const uint64_t head = shifted_down(bits, format.stored).low;
  const uint32_t biased = (uint32_t)(head & low_bits(format.exponent_bits));
  FloatParts parts = {.negative = head >> format.exponent_bits & 1,
                      .significand = lowest_bits(bits, format.precision - 1U),
                      .exponent = lowest_exponent(type) + (int32_t)max_u32(biased, 1) - 1};
  const uint32_t length = length_of(parts.significand);
  if (biased != low_bits(format.exponent_bits)) {
    parts.significand = with_field(parts.significand, biased != 0, format.precision - 1U);
    return parts;
  }
  parts.sort = !length ? FLOAT_INFINITE : length == format.precision - 1U ? FLOAT_QUIET : FLOAT_SIGNALLING;
  parts.significand = lowest_bits(bits, format.precision - 2U);
  return parts;
}

// Putting together.

FloatParts float_round(Arena *arena, TypeId type, BigInt magnitude, int32_t exponent, bool is_more) {
  const int32_t precision = float_formats[type].precision;
  const int32_t length = (int32_t)bigint_signed_bits(magnitude) - 1;
  FloatParts parts = {.exponent = lowest_exponent(type)};
  if (!length || exponent + length < parts.exponent)
    return parts;
  if (exponent + length - precision > parts.exponent)
    parts.exponent = exponent + length - precision;
  const BigInt halves = bigint_scale(arena, magnitude, 2, exponent - parts.exponent + 1, &is_more);
  parts.significand = shifted_down((FloatBits){halves.words[0], bigint_word(halves, 1)}, 1);
  parts.significand = plus(parts.significand, halves.words[0] & 1 && (is_more || parts.significand.low & 1));
  if (length_of(parts.significand) > (uint32_t)precision) {
    parts.significand = shifted_down(parts.significand, 1);
    parts.exponent++;
  }
  return parts.exponent + precision - 1 > highest_exponent(type) ? (FloatParts){.sort = FLOAT_INFINITE}
                                                                 : parts;
}

// Without a payload, a signalling NaN would be an infinity.
static FloatBits payload_of(FloatFormat format, FloatParts parts) {
  const FloatBits payload = lowest_bits(parts.significand, format.precision - 2U);
  return with_field(payload, parts.sort == FLOAT_SIGNALLING && !length_of(payload), format.precision - 3U);
}

static FloatBits pair_from_parts(Arena *arena, FloatParts parts) {
  FloatParts first = {.sort = parts.sort == FLOAT_SIGNALLING ? FLOAT_QUIET : parts.sort,
                      .significand = shifted_down(payload_of(float_formats[TY_PPC_FP128], parts),
                                                  float_formats[TY_DOUBLE].precision)};
  if (!parts.sort)
    first = float_round(arena, TY_DOUBLE, significand_of(arena, parts), parts.exponent, false);
  first.negative = parts.negative;
  FloatBits bits = float_from_parts(arena, TY_DOUBLE, first);
  if (first.sort)
    return bits;
  const int64_t rest =
      (int64_t)(parts.significand.low - (first.significand.low << (first.exponent - parts.exponent)));
  const uint64_t size = (uint64_t)(rest < 0 ? -rest : rest);
  FloatParts second = float_round(arena, TY_DOUBLE, (BigInt){&size, 1}, parts.exponent, false);
  second.negative = rest && parts.negative != (rest < 0);
  bits.high = float_from_parts(arena, TY_DOUBLE, second).low;
  return bits;
}

FloatBits float_from_parts(Arena *arena, TypeId type, FloatParts parts) {
  if (type == TY_PPC_FP128)
    return pair_from_parts(arena, parts);
  const FloatFormat format = float_formats[type];
  uint64_t biased = low_bits(format.exponent_bits);
  FloatBits bits = parts.significand;
  if (parts.sort)
    bits = with_field(payload_of(format, parts), parts.sort == FLOAT_QUIET ? 3 : 2, format.precision - 2U);
  else
    biased = length_of(bits) == format.precision ? (uint32_t)(parts.exponent - lowest_exponent(type) + 1) : 0;
  return with_field(lowest_bits(bits, format.stored),
                    (uint64_t)parts.negative << format.exponent_bits | biased, format.stored);
}
