// Which funclet each block of a function belongs to, in Windows' scheme of exceptions.
#ifndef IRK_ANALYSIS_FUNCLETS_H
#define IRK_ANALYSIS_FUNCLETS_H

#include "ir/body.h"

// By block: the `catchpad` or `cleanuppad` that it runs under, or VALUE_NONE. Of several, it is any.
const ValueId *find_funclets(const Body *body, Arena *arena);

#endif
