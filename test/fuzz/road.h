// What the fuzz targets share. They differ in the kind of input that they spend their time on.
#ifndef IRK_TEST_FUZZ_ROAD_H
#define IRK_TEST_FUZZ_ROAD_H

#include "api/input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Takes each module that `is_wanted` through everything that the library can do with one.
int travel_road(const uint8_t *data, size_t size, bool (*is_wanted)(const Unit *unit));

#endif
