#include "road.h"

static bool is_bytecode(const Unit *unit) { return unit->format == FORMAT_BYTECODE; }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) { return travel_road(data, size, is_bytecode); }
