// Seeded changes that keep most of an input readable, so that they reach past the readers.
// A change may borrow a part of the donor, which can be the input itself.
#ifndef IRK_TEST_FUZZ_MUTATE_H
#define IRK_TEST_FUZZ_MUTATE_H

#include "support/buffer.h"

#include "../unit/random.h"

typedef struct Mutation {
  Str input;
  Str donor;
  uint64_t seed;
  Buffer result; // its arena serves for all else, too
} Mutation;

// Runs under a guard, and leaves through guard_fail if it can make nothing of the input.
typedef void Mutator(Mutation *mutation);

void mutate_bytes(Mutation *mutation);
void mutate_text(Mutation *mutation);
void mutate_bitcode(Mutation *mutation);
void mutate_bytecode(Mutation *mutation);

// Gives a mutator its guard. Where it fails, bytes are changed instead.
Str mutant_of(Arena *arena, Mutator *mutator, Str input, Str donor, uint64_t seed);

// Below `count`, or 0.
static inline uint32_t pick(Mutation *mutation, size_t count) {
  return count ? (uint32_t)(next_random(&mutation->seed) % count) : 0;
}

// A number that is near the old one, small, or near a power of two.
uint64_t pick_number(Mutation *mutation, uint64_t old);

#endif
