#include "target.h"

static bool is_bytecode(const Unit *unit) { return unit->format == FORMAT_BYTECODE; }

const Target fuzz_target = {.is_wanted = is_bytecode, .mutator = mutate_bytecode};
