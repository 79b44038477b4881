// The bits of the seven floating-point types, taken apart and put together in exact arithmetic.
#ifndef IRK_TEXT_FLOAT_PARTS_H
#define IRK_TEXT_FLOAT_PARTS_H

#include "ir/constant.h"

typedef struct FloatFormat {
  uint8_t precision;
  uint8_t exponent_bits;
  uint8_t stored; // of the significand: only x86_fp80 keeps the leading bit
} FloatFormat;

extern const FloatFormat float_formats[TY_PPC_FP128 + 1];

typedef enum FloatSort { FLOAT_FINITE, FLOAT_INFINITE, FLOAT_QUIET, FLOAT_SIGNALLING } FloatSort;

typedef struct FloatParts {
  FloatSort sort;
  bool negative;
  FloatBits significand; // for a NaN, its payload
  int32_t exponent;      // of the significand's lowest bit
} FloatParts;

// Bits that no arithmetic gives, which only x86_fp80 and ppc_fp128 have, do not come back from their parts.
FloatParts float_parts(TypeId type, FloatBits bits);
// A finite number must have been rounded to the type. A payload loses the bits that do not fit.
FloatBits float_from_parts(Arena *arena, TypeId type, FloatParts parts);

// The number of the type that is nearest to magnitude * 2^exponent, with ties to even. `is_more` says that a
// fraction follows the magnitude, which then needs more bits than the type has.
FloatParts float_round(Arena *arena, TypeId type, BigInt magnitude, int32_t exponent, bool is_more);

BigInt significand_of(Arena *arena, FloatParts parts);

#endif
