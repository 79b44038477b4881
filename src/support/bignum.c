#include "support/bignum.h"

// Decimal conversion takes quadratic time, so it has a limit of its own.
enum { DECIMAL_WORD_LIMIT = 1 << 14, BILLION = 1000000000 };

static void check_decimal_size(uint64_t words) {
  if (words > DECIMAL_WORD_LIMIT)
    guard_over_limit("an integer may have at most 1,048,576 significant bits");
}

BigInt bigint_trim(BigInt n) {
  while (n.count > 1 && n.words[n.count - 1] == bigint_word((BigInt){n.words, n.count - 1}, n.count))
    n.count--;
  return n;
}

uint32_t bigint_signed_bits(BigInt n) {
  n = bigint_trim(n);
  const uint64_t top = n.words[n.count - 1];
  return 64 * (n.count - 1) + bit_length(bigint_is_negative(n) ? ~top : top) + 1;
}

static uint64_t *widened_copy(Arena *arena, BigInt n, uint32_t count) {
  uint64_t *const words = ARENA_NEW(arena, uint64_t, count);
  for (uint32_t i = 0; i < count; i++)
    words[i] = bigint_word(n, i);
  return words;
}

BigInt bigint_wrap_signed(Arena *arena, BigInt n, uint32_t bits) {
  if (bigint_signed_bits(n) <= bits)
    return bigint_trim(n);
  const uint32_t count = (bits + 63) / 64;
  uint64_t *const words = widened_copy(arena, n, count);
  words[count - 1] = (uint64_t)sign_extend(words[count - 1], bits - 64 * (count - 1));
  return bigint_trim((BigInt){words, count});
}

BigInt bigint_wrap_unsigned(Arena *arena, BigInt n, uint32_t bits) {
  const uint32_t count = bits / 64 + 1;
  uint64_t *const words = widened_copy(arena, n, count);
  words[count - 1] &= low_bits(bits % 64);
  return bigint_trim((BigInt){words, count});
}

BigInt bigint_negate(Arena *arena, BigInt n) {
  uint64_t *const words = widened_copy(arena, n, n.count + 1);
  bool carry = true;
  for (uint32_t i = 0; i <= n.count; i++) {
    words[i] = ~words[i] + carry;
    carry = carry && !words[i];
  }
  return bigint_trim((BigInt){words, n.count + 1});
}

int bigint_compare(BigInt a, BigInt b) {
  if (bigint_is_negative(a) != bigint_is_negative(b))
    return bigint_is_negative(a) ? -1 : 1;
  for (uint32_t i = max_u32(a.count, b.count); i-- > 0;) {
    if (bigint_word(a, i) != bigint_word(b, i))
      return bigint_word(a, i) < bigint_word(b, i) ? -1 : 1;
  }
  return 0;
}

// The factor and the addend fit 32 bits. Returns what carries out of the last word.
static uint64_t multiply_add(uint64_t *words, uint32_t count, uint64_t factor, uint64_t addend) {
  for (uint32_t i = 0; i < count; i++) {
    const uint64_t low = (words[i] & UINT32_MAX) * factor + addend;
    const uint64_t high = (words[i] >> 32) * factor + (low >> 32);
    words[i] = high << 32 | (low & UINT32_MAX);
    addend = high >> 32;
  }
  return addend;
}

BigInt bigint_parse(Arena *arena, Str digits, uint32_t radix) {
  uint64_t *const words = ARENA_NEW(arena, uint64_t, digits.size / 16 + 2);
  uint32_t count = 0;
  for (size_t at = 0; at < digits.size;) {
    uint64_t factor = 1;
    uint64_t addend = 0;
    for (; at < digits.size && factor * radix <= BILLION; at++, factor *= radix)
      addend = addend * radix + hex_digit_value(digits.data[at]);
    words[count] = multiply_add(words, count, factor, addend);
    count += words[count] != 0;
    check_decimal_size(count);
  }
  return bigint_trim((BigInt){words, count + 1});
}

// Returns the remainder.
static inline uint32_t divide(uint64_t *words, uint32_t count, uint32_t divisor) {
  uint64_t rest = 0;
  for (uint32_t i = count; i-- > 0;) {
    const uint64_t high = rest << 32 | words[i] >> 32;
    const uint64_t low = high % divisor << 32 | (words[i] & UINT32_MAX);
    words[i] = high / divisor << 32 | low / divisor;
    rest = low % divisor;
  }
  return (uint32_t)rest;
}

BigInt bigint_scale(Arena *arena, BigInt n, uint32_t base, int32_t power, bool *inexact) {
  uint32_t left = (uint32_t)(power < 0 ? -power : power);
  uint32_t count = n.count;
  uint64_t *const words = widened_copy(arena, n, count + (power > 0 ? left * bit_length(base) / 64 : 0) + 3);
  while (left) {
    uint32_t factor = 1;
    for (; left && factor <= UINT32_MAX / base; left--)
      factor *= base;
    if (power < 0)
      *inexact |= divide(words, count, factor) != 0;
    else
      words[count] = multiply_add(words, count, factor, 0);
    count += words[count] != 0;
  }
  return bigint_trim((BigInt){words, count + 1});
}

static void put_wide_magnitude(Buffer *buffer, Arena *arena, BigInt n) {
  uint64_t *const words = widened_copy(arena, n, n.count);
  U32Array groups = {0};
  for (uint32_t count = n.count; count > 0; count -= !words[count - 1])
    ARRAY_PUSH(arena, &groups, divide(words, count, BILLION));
  while (groups.count > 1 && !ARRAY_LAST(&groups))
    groups.count--;
  for (uint32_t i = groups.count; i-- > 0;) {
    for (uint32_t unit = BILLION / 10; i + 1 < groups.count && unit > max_u32(groups.items[i], 1); unit /= 10)
      put_char(buffer, '0');
    put_unsigned(buffer, groups.items[i]);
  }
}

void put_bigint(Buffer *buffer, BigInt n) {
  if (n.count == 1) {
    put_signed(buffer, (int64_t)n.words[0]);
    return;
  }
  check_decimal_size(n.count - 1);
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  if (bigint_is_negative(n))
    put_char(buffer, '-');
  put_wide_magnitude(buffer, arena, bigint_is_negative(n) ? bigint_negate(arena, n) : n);
  scratch_close(&scratch);
}
