#include "support/sha1.h"

enum { BLOCK_WORDS = 16, STEPS = 80, STEPS_PER_ROUND = 20 };

static inline uint32_t round_value(uint32_t step, uint32_t b, uint32_t c, uint32_t d) {
  switch (step / STEPS_PER_ROUND) {
  case 0: return (d ^ (b & (c ^ d))) + 0x5A827999;
  case 1: return (b ^ c ^ d) + 0x6ED9EBA1;
  case 2: return ((b & c) | (d & (b | c))) + 0x8F1BBCDC;
  default: return (b ^ c ^ d) + 0xCA62C1D6;
  }
}

static void digest_block(Sha1 *sha1) {
  uint32_t words[BLOCK_WORDS];
  for (size_t i = 0; i < BLOCK_WORDS; i++)
    words[i] = __builtin_bswap32((uint32_t)load_le(sha1->block + 4 * i, 4));
  uint32_t v[SHA1_WORDS];
  memcpy(v, sha1->state, sizeof v);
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
  for (size_t i = 0; i < SHA1_WORDS; i++)
    sha1->state[i] += v[i];
}

void sha1_begin(Sha1 *sha1) {
  *sha1 = (Sha1){.state = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0}};
}

void sha1_add(Sha1 *sha1, Str bytes) {
  while (bytes.size) {
    const size_t used = sha1->size % SHA1_BLOCK;
    const size_t taken = min_u64(bytes.size, SHA1_BLOCK - used);
    memcpy(sha1->block + used, bytes.data, taken);
    sha1->size += taken;
    bytes = str_after(bytes, taken);
    if (used + taken == SHA1_BLOCK)
      digest_block(sha1);
  }
}

void sha1_finish(Sha1 *sha1) {
  char bits[8];
  store_le(bits, __builtin_bswap64(8 * sha1->size), sizeof bits);
  sha1_add(sha1, STR("\x80"));
  while (sha1->size % SHA1_BLOCK != SHA1_BLOCK - sizeof bits)
    sha1_add(sha1, STR("\0"));
  sha1_add(sha1, (Str){bits, sizeof bits});
}
