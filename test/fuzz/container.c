#include "road.h"

static bool is_contained(const Unit *unit) { return *unit->payload.container; }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) { return travel_road(data, size, is_contained); }
