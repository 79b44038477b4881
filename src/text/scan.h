// Finding the end of a run of characters, sixteen at a time where the processor can.
// These read past the end of the text, into its padding.
#ifndef IRK_TEXT_SCAN_H
#define IRK_TEXT_SCAN_H

#include "ir/spell.h"

#if defined(__SSE2__) && !defined(IRKIT_PORTABLE)
#define SCAN_BY_VECTOR 1
#include <emmintrin.h>
#else
#define SCAN_BY_VECTOR 0
#endif

enum { SCAN_WIDTH = 16 };
#define EACH_BYTE (UINT64_MAX / UINT8_MAX)

#if SCAN_BY_VECTOR

static inline __m128i scan_load(const char *at) { return _mm_loadu_si128((const void *)at); }
static inline __m128i scan_equal(__m128i bytes, char c) { return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c)); }

// Shifts the range to the bottom of the signed bytes, so that one comparison finds it.
static inline __m128i scan_range(__m128i bytes, char first, char last) {
  const __m128i shifted = _mm_add_epi8(bytes, _mm_set1_epi8((char)(INT8_MIN - first)));
  return _mm_cmplt_epi8(shifted, _mm_set1_epi8((char)(INT8_MIN + last - first + 1)));
}

// A bit for each of the next SCAN_WIDTH characters in the class: CHAR_KEYWORD, CHAR_BARE or CHAR_NAME.
static inline uint32_t scan_class(const char *at, CharClass class) {
  const __m128i bytes = scan_load(at);
  __m128i found = _mm_or_si128(scan_range(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z'),
                               _mm_or_si128(scan_range(bytes, '0', '9'), scan_equal(bytes, '_')));
  if (class != CHAR_KEYWORD)
    found = _mm_or_si128(found, scan_range(bytes, '-', '.'));
  if (class == CHAR_NAME)
    found = _mm_or_si128(found, scan_equal(bytes, '$'));
  return (uint32_t)_mm_movemask_epi8(found);
}

// A bit for each of the next SCAN_WIDTH characters that is one of the `count` in `set`.
static inline uint32_t scan_set(const char *at, const char *set, size_t count) {
  const __m128i bytes = scan_load(at);
  __m128i found = scan_equal(bytes, set[0]);
#pragma GCC unroll 8
  for (size_t i = 1; i < count; i++)
    found = _mm_or_si128(found, scan_equal(bytes, set[i]));
  return (uint32_t)_mm_movemask_epi8(found);
}

#else

static inline uint32_t scan_class(const char *at, CharClass class) {
  uint32_t length = 0;
  while (length < SCAN_WIDTH && char_is(at[length], class))
    length++;
  return (uint32_t)low_bits(length); // callers look no further than the first that is not
}

// For eight characters, in the bytes of one word.
static inline uint32_t scan_half(const char *at, const char *set, size_t count) {
  const uint64_t low_seven = EACH_BYTE * 0x7F;
  uint64_t differing = UINT64_MAX;
#pragma GCC unroll 8
  for (size_t i = 0; i < count; i++) {
    const uint64_t difference = load_le(at, 8) ^ EACH_BYTE * (uint8_t)set[i];
    differing &= ((difference & low_seven) + low_seven) | difference;
  }
  return (uint32_t)((~differing >> 7 & EACH_BYTE) * 0x0102040810204080 >> 56);
}

static inline uint32_t scan_set(const char *at, const char *set, size_t count) {
  return scan_half(at, set, count) | scan_half(at + 8, set, count) << 8;
}

#endif

static inline const char *skip_class(const char *at, CharClass class) {
  for (;; at += SCAN_WIDTH) {
    const uint32_t length = lowest_bit(~scan_class(at, class));
    if (LIKELY(length < SCAN_WIDTH))
      return at + length;
  }
}

static inline const char *skip_to_set(const char *at, const char *set, size_t count) {
  for (;; at += SCAN_WIDTH) {
    const uint32_t found = scan_set(at, set, count);
    if (found)
      return at + lowest_bit(found);
  }
}

// Reads from one to seven digits without a branch, and returns how many they are. 0 for none, or for more.
static inline uint32_t scan_digits(const char *at, uint32_t *number) {
  const uint64_t values = load_le(at, 8) ^ EACH_BYTE * '0';
  const uint64_t others = ((values + EACH_BYTE * (0x80 - 10)) | values) & EACH_BYTE * 0x80; // up to the first
  if (UNLIKELY(!others))
    return 0;
  const uint32_t count = lowest_bit(others) / 8;
  const uint64_t digits = values << (64 - 8 * count) % 64;
  const uint64_t twos = (digits * (1 + (10 << 8))) >> 8 & 0x00FF00FF00FF00FF;
  const uint64_t fours = (twos * (1 + (100 << 16))) >> 16 & 0x0000FFFF0000FFFF;
  *number = (uint32_t)(fours * (1 + (10000ULL << 32)) >> 32);
  return count;
}

// The next character that is in the literal or is a NUL.
#define SKIP_TO(at, literal) skip_to_set(at, literal, sizeof(literal))

#endif
