// Which globals anything refers to.
#ifndef IRK_ANALYSIS_USED_GLOBALS_H
#define IRK_ANALYSIS_USED_GLOBALS_H

#include "ir/body.h"

// By GlobalId: whether anything may refer to it.
const bool *find_used_globals(const Module *module, Arena *arena);

#endif
