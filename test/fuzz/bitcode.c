#include "road.h"

static bool is_bitcode(const Unit *unit) { return unit->format == FORMAT_BITCODE; }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) { return travel_road(data, size, is_bitcode); }
