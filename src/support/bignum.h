// Integers of any width, as 64-bit words in two's complement with the least significant first.
// The last word's sign extends upward without end.
#ifndef IRK_SUPPORT_BIGNUM_H
#define IRK_SUPPORT_BIGNUM_H

#include "support/array.h"
#include "support/buffer.h"

typedef struct BigInt {
  const uint64_t *words;
  uint32_t count; // at least 1
} BigInt;

static inline bool bigint_is_negative(BigInt n) { return n.words[n.count - 1] >> 63; }

static inline uint64_t bigint_word(BigInt n, uint32_t index) {
  if (index < n.count)
    return n.words[index];
  return bigint_is_negative(n) ? UINT64_MAX : 0;
}

// Without the words that only repeat the sign.
BigInt bigint_trim(BigInt n);
// The fewest bits that hold the number with its sign.
uint32_t bigint_signed_bits(BigInt n);
// The low `bits` bits, read as a signed or an unsigned number.
BigInt bigint_wrap_signed(Arena *arena, BigInt n, uint32_t bits);
BigInt bigint_wrap_unsigned(Arena *arena, BigInt n, uint32_t bits);
BigInt bigint_negate(Arena *arena, BigInt n);
// n * base^power for an n that is not negative, rounded down. If that loses anything, it sets `inexact`.
BigInt bigint_scale(Arena *arena, BigInt n, uint32_t base, int32_t power, bool *inexact);
// Negative, zero or positive as a is less than, equal to or greater than b.
int bigint_compare(BigInt a, BigInt b);

// The digits must be valid in the radix, which is 10 or 16.
BigInt bigint_parse(Arena *arena, Str digits, uint32_t radix);
void put_bigint(Buffer *buffer, BigInt n);

static inline uint32_t hex_digit_value(char c) {
  return (uint32_t)(is_digit(c) ? c - '0' : (c | 0x20) - 'a' + 10);
}

#endif
