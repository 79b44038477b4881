// The calls to `llvm.dbg.*` that say what debug records say.
#ifndef IRK_CONVERT_DEBUG_CALLS_H
#define IRK_CONVERT_DEBUG_CALLS_H

#include "ir/body.h"

// The record that a call to the global stands for, or OP_NONE.
Opcode debug_intrinsic_opcode(const Module *module, GlobalId id);

#endif
