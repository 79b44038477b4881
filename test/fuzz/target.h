// A fuzz target: the kind of input that it spends its time on, and how it changes one.
#ifndef IRK_TEST_FUZZ_TARGET_H
#define IRK_TEST_FUZZ_TARGET_H

#include "mutate.h"
#include "road.h"

typedef struct Target {
  UnitFilter *is_wanted;
  Mutator *mutator;
  bool (*travel)(Str bytes); // if not null, it stands in for travel_road
} Target;

// Each target's file defines it.
extern const Target fuzz_target;

#endif
