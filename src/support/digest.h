// The digests that the formats prescribe: MD5 for GUIDs, and SHA-1 for the hash of a module.
#ifndef IRK_SUPPORT_DIGEST_H
#define IRK_SUPPORT_DIGEST_H

#include "support/str.h"

enum { DIGEST_WORDS = 5, DIGEST_BLOCK = 64 };

typedef struct Digest {
  void (*mix)(uint32_t *state, const unsigned char *block);
  bool is_big_endian;
  uint32_t state[DIGEST_WORDS]; // the result, after digest_finish; MD5 has a word less
  uint64_t size;
  unsigned char block[DIGEST_BLOCK];
} Digest;

Digest md5_begin(void);
Digest sha1_begin(void);
void digest_add(Digest *digest, Str bytes);
void digest_finish(Digest *digest);

#endif
