// What libFuzzer calls.
#include "target.h"

#include "support/hash.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor, size_t donor_size,
                                 uint8_t *out, size_t room, unsigned seed);

static Str str_of_bytes(const uint8_t *data, size_t size) { return (Str){(const char *)data, size}; }

static bool travel(Str bytes) {
  return fuzz_target.travel ? fuzz_target.travel(bytes) : travel_road(bytes, fuzz_target.is_wanted);
}

// They depend on the input alone, and not on coverage, so a pass finds the same on every commit and machine.
static void travel_with_mutants(Str input, uint64_t count) {
  uint64_t seed = hash_bytes(input.data, input.size);
  for (uint64_t i = 0; i < count; i++) {
    Arena arena = {0};
    Str mutant = input;
    for (uint64_t step = 0; step <= i % 2; step++)
      mutant = mutant_of(&arena, fuzz_target.mutator, mutant, input, next_random(&seed));
    travel(mutant);
    arena_free(&arena);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *const mutants = getenv("IRKIT_MUTANTS");
  if (travel(str_of_bytes(data, size)) && mutants)
    travel_with_mutants(str_of_bytes(data, size), strtoull(mutants, NULL, 10));
  return 0;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor, size_t donor_size,
                                 uint8_t *out, size_t room, unsigned seed) {
  Arena arena = {0};
  const Str mutant =
      mutant_of(&arena, fuzz_target.mutator, str_of_bytes(data, size), str_of_bytes(donor, donor_size), seed);
  const size_t kept = min_u64(mutant.size, room);
  if (kept)
    memmove(out, mutant.data, kept);
  arena_free(&arena);
  return kept;
}

// libFuzzer's own changes know no structure, and so do test the readers.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  if (fuzz_target.mutator == mutate_bytes || seed % 4 == 0)
    return LLVMFuzzerMutate(data, size, room);
  return LLVMFuzzerCustomCrossOver(data, size, data, size, data, room, seed);
}
