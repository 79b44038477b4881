// Taking an input through everything that the library can do with one. A broken promise aborts.
#ifndef IRK_TEST_FUZZ_ROAD_H
#define IRK_TEST_FUZZ_ROAD_H

#include "driver/input.h"

typedef bool UnitFilter(const Unit *unit);

// Returns whether the input holds a module that `is_wanted`.
bool travel_road(Str bytes, UnitFilter *is_wanted);

// Parts of the road, for a target that has its own.

// The bytes pick the target release, or 0 for none, so that an input stays a file that the tools can take.
uint32_t target_of(Str bytes);
irk_options road_options(uint32_t target);
void show_diagnostics(irk_module *module, irk_status status, uint32_t target);
// In both formats. What a valid module gives must be valid.
void write_and_check(irk_module *module, uint32_t target, bool is_valid);

#endif
