#include "target.h"

static bool is_text(const Unit *unit) { return unit->format == FORMAT_TEXT; }

const Target fuzz_target = {.is_wanted = is_text, .mutator = mutate_text};
