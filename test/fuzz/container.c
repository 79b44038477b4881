#include "target.h"

static bool is_contained(const Unit *unit) { return *unit->payload.container; }

const Target fuzz_target = {is_contained, mutate_bytes};
