// Making bytes from the input safe to show.
#ifndef IRK_DIAG_PRINTABLE_H
#define IRK_DIAG_PRINTABLE_H

#include "support/buffer.h"

// The text with whatever could upset a terminal or a JSON parser escaped as `\XX`.
const char *printable(Arena *arena, Str text);

#endif
