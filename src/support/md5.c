// MD5, as RFC 1321 defines it.
#include "support/digest.h"

enum { STEPS = 64, STEPS_PER_ROUND = 16, STATE_WORDS = 4 };

// The whole part of 2^32 times the magnitude of sin(step + 1).
static const uint32_t sines[STEPS] = {
    0xD76AA478, 0xE8C7B756, 0x242070DB, 0xC1BDCEEE, 0xF57C0FAF, 0x4787C62A, 0xA8304613, 0xFD469501,
    0x698098D8, 0x8B44F7AF, 0xFFFF5BB1, 0x895CD7BE, 0x6B901122, 0xFD987193, 0xA679438E, 0x49B40821,
    0xF61E2562, 0xC040B340, 0x265E5A51, 0xE9B6C7AA, 0xD62F105D, 0x02441453, 0xD8A1E681, 0xE7D3FBC8,
    0x21E1CDE6, 0xC33707D6, 0xF4D50D87, 0x455A14ED, 0xA9E3E905, 0xFCEFA3F8, 0x676F02D9, 0x8D2A4C8A,
    0xFFFA3942, 0x8771F681, 0x6D9D6122, 0xFDE5380C, 0xA4BEEA44, 0x4BDECFA9, 0xF6BB4B60, 0xBEBFBC70,
    0x289B7EC6, 0xEAA127FA, 0xD4EF3085, 0x04881D05, 0xD9D4D039, 0xE6DB99E5, 0x1FA27CF8, 0xC4AC5665,
    0xF4292244, 0x432AFF97, 0xAB9423A7, 0xFC93A039, 0x655B59C3, 0x8F0CCC92, 0xFFEFF47D, 0x85845DD1,
    0x6FA87E4F, 0xFE2CE6E0, 0xA3014314, 0x4E0811A1, 0xF7537E82, 0xBD3AF235, 0x2AD7D2BB, 0xEB86D391};

static const uint8_t rotations[][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};

static inline uint32_t word_at(const unsigned char *block, uint32_t index) {
  return (uint32_t)load_le(block + sizeof(uint32_t) * (index % STEPS_PER_ROUND), sizeof(uint32_t));
}

static inline uint32_t round_value(uint32_t step, const unsigned char *block, uint32_t b, uint32_t c,
                                   uint32_t d) {
  switch (step / STEPS_PER_ROUND) {
  case 0: return (d ^ (b & (c ^ d))) + word_at(block, step);
  case 1: return (c ^ (d & (b ^ c))) + word_at(block, 5 * step + 1);
  case 2: return (b ^ c ^ d) + word_at(block, 3 * step + 5);
  default: return (c ^ (b | ~d)) + word_at(block, 7 * step);
  }
}

static void mix_block(uint32_t *state, const unsigned char *block) {
  uint32_t v[STATE_WORDS];
  memcpy(v, state, sizeof v);
#pragma GCC unroll 64
  for (uint32_t step = 0; step < STEPS; step++) {
    const uint32_t sum = v[0] + round_value(step, block, v[1], v[2], v[3]) + sines[step];
    v[0] = v[3];
    v[3] = v[2];
    v[2] = v[1];
    v[1] += rotate_left(sum, rotations[step / STEPS_PER_ROUND][step % 4]);
  }
  for (size_t i = 0; i < STATE_WORDS; i++)
    state[i] += v[i];
}

Digest md5_begin(void) {
  return (Digest){.mix = mix_block, .state = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476}};
}
