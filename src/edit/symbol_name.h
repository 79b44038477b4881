// The name that a global has in an object file.
#ifndef IRK_EDIT_SYMBOL_NAME_H
#define IRK_EDIT_SYMBOL_NAME_H

#include "ir/layout.h"

// For one that is not local. The result lies in the layout's arena.
Str symbol_name(Layout *layout, GlobalId id);

#endif
