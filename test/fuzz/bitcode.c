#include "target.h"

static bool is_bitcode(const Unit *unit) { return unit->format == FORMAT_BITCODE; }

const Target fuzz_target = {is_bitcode, mutate_bitcode};
