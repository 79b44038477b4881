// Which globals anything refers to.
#ifndef IRK_IR_USED_H
#define IRK_IR_USED_H

#include "ir/body.h"

// By GlobalId: whether anything may refer to it.
const bool *find_used_globals(const Module *module, Arena *arena);

#endif
