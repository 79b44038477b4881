// A seeded generator, so that a property test fails the same way every time.
#ifndef IRK_TEST_RANDOM_H
#define IRK_TEST_RANDOM_H

#include <stdint.h>

static inline uint64_t next_random(uint64_t *seed) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return *seed ^ *seed >> 32;
}

#endif
