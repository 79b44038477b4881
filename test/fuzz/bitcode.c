#include "target.h"

static bool is_bitcode(const Unit *unit) { return unit->format == FORMAT_BITCODE; }

const Target fuzz_target = {.is_wanted = is_bitcode, .mutator = mutate_bitcode};
