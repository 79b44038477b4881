// Taking an input through everything that the library can do with one. A broken promise aborts.
#ifndef IRK_TEST_FUZZ_ROAD_H
#define IRK_TEST_FUZZ_ROAD_H

#include "driver/input.h"

typedef bool UnitFilter(const Unit *unit);

// Returns whether the input holds a module that `is_wanted`.
bool travel_road(Str bytes, UnitFilter *is_wanted);

#endif
