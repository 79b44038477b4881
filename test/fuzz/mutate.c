#include "mutate.h"

typedef struct Attempt {
  Mutator *mutator;
  Mutation mutation;
} Attempt;

uint64_t pick_number(Mutation *mutation, uint64_t old) {
  switch (pick(mutation, 8)) {
  case 0: return old + 1;
  case 1: return old - 1;
  case 2: return 0;
  case 3: return old ^ 1ULL << pick(mutation, 24);
  case 4: return (1ULL << pick(mutation, 64)) - pick(mutation, 2);
  case 5: return pick(mutation, 64);
  default: return pick(mutation, min_u64(old, UINT16_MAX) + 4);
  }
}

void mutate_bytes(Mutation *mutation) {
  put_str(&mutation->result, mutation->input);
  if (!mutation->input.size)
    return;
  uint8_t *const byte = (uint8_t *)mutation->result.data + pick(mutation, mutation->input.size);
  *byte = (uint8_t)pick_number(mutation, *byte);
}

static void attempt(void *context) {
  Attempt *const it = context;
  it->mutation.result.size = 0;
  it->mutator(&it->mutation);
}

Str mutant_of(Arena *arena, Mutator *mutator, Str input, Str donor, uint64_t seed) {
  Attempt it = {mutator, {input, donor, seed, {.arena = arena}}};
  if (guard_run(attempt, &it).kind == OUTCOME_DONE)
    return buffer_str(&it.mutation.result);
  it.mutator = mutate_bytes;
  return guard_run(attempt, &it).kind == OUTCOME_DONE ? buffer_str(&it.mutation.result) : input;
}
