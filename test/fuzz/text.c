#include "road.h"

static bool is_text(const Unit *unit) { return unit->format == FORMAT_TEXT; }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) { return travel_road(data, size, is_text); }
