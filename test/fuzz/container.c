#include "target.h"

static bool is_contained(const Unit *unit) { return *unit->payload.container; }

const Target fuzz_target = {.is_wanted = is_contained, .mutator = mutate_bytes};
