// Looking through the casts and offsets on a pointer, to the value that it was made from.
// Each of these takes any value, and gives up after NESTING_LIMIT steps.
#ifndef IRK_ANALYSIS_POINTER_BASE_H
#define IRK_ANALYSIS_POINTER_BASE_H

#include "ir/body.h"

// Takes off pointer casts and getelementptr with indices of zero. `body` may be null for a constant.
ValueId strip_casts(const Module *module, const Body *body, ValueId pointer);
// The same, and any getelementptr that is `inbounds`.
ValueId strip_offsets_in_bounds(const Module *module, const Body *body, ValueId pointer);
// strip_casts for a constant, which if asked follows aliases too.
ValueId strip_constant_casts(const Module *module, ValueId value, bool through_aliases);

#endif
