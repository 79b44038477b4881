// SHA-1, as FIPS 180-4 defines it.
#include "support/digest.h"

enum { BLOCK_WORDS = 16, STEPS = 80, STEPS_PER_ROUND = 20 };

static inline uint32_t round_value(uint32_t step, uint32_t b, uint32_t c, uint32_t d) {
  switch (step / STEPS_PER_ROUND) {
  case 0: return (d ^ (b & (c ^ d))) + 0x5A827999;
  case 1: return (b ^ c ^ d) + 0x6ED9EBA1;
  case 2: return ((b & c) | (d & (b | c))) + 0x8F1BBCDC;
  default: return (b ^ c ^ d) + 0xCA62C1D6;
  }
}

static void mix_block(uint32_t *state, const unsigned char *block) {
  uint32_t words[BLOCK_WORDS];
  for (size_t i = 0; i < BLOCK_WORDS; i++)
    words[i] = __builtin_bswap32((uint32_t)load_le(block + 4 * i, 4));
  uint32_t v[DIGEST_WORDS];
  memcpy(v, state, sizeof v);
#pragma GCC unroll 80
  for (uint32_t step = 0; step < STEPS; step++) {
    uint32_t *const word = &words[step % BLOCK_WORDS];
    if (step >= BLOCK_WORDS)
      *word = rotate_left(words[(step - 3) % BLOCK_WORDS] ^ words[(step - 8) % BLOCK_WORDS] ^
                              words[(step - 14) % BLOCK_WORDS] ^ *word,
                          1);
    const uint32_t next = rotate_left(v[0], 5) + round_value(step, v[1], v[2], v[3]) + v[4] + *word;
    v[4] = v[3];
    v[3] = v[2];
    v[2] = rotate_left(v[1], 30);
    v[1] = v[0];
    v[0] = next;
  }
  for (size_t i = 0; i < DIGEST_WORDS; i++)
    state[i] += v[i];
}

Digest sha1_begin(void) {
  return (Digest){.mix = mix_block,
                  .is_big_endian = true,
                  .state = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0}};
}
