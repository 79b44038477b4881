// Removing all debug info, as LLVM does when that is broken or has no version.
#ifndef IRK_EDIT_STRIP_DEBUG_INFO_H
#define IRK_EDIT_STRIP_DEBUG_INFO_H

#include "ir/module.h"

// Every body must be loaded. Returns whether there was any.
bool strip_debug_info(Module *module);

#endif
