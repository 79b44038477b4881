// SHA-1 (FIPS 180-4), for the hash of a module.
#ifndef IRK_SUPPORT_SHA1_H
#define IRK_SUPPORT_SHA1_H

#include "support/str.h"

enum { SHA1_WORDS = 5, SHA1_BLOCK = 64 };

typedef struct Sha1 {
  uint32_t state[SHA1_WORDS]; // the digest, after sha1_finish
  uint64_t size;
  unsigned char block[SHA1_BLOCK];
} Sha1;

void sha1_begin(Sha1 *sha1);
void sha1_add(Sha1 *sha1, Str bytes);
void sha1_finish(Sha1 *sha1);

#endif
