// Looking through the constant expressions that leave an address as it is.
#ifndef IRK_IR_STRIP_H
#define IRK_IR_STRIP_H

#include "ir/constant.h"

// Takes off pointer casts and getelementptr with indices of zero, and if asked follows aliases, for at most
// NESTING_LIMIT steps. Any other value is returned as it is.
ValueId strip_constant_casts(const Module *module, ValueId value, bool through_aliases);

#endif
