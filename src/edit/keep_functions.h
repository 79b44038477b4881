// Cutting a module down to some of its functions, in such a way that a valid one stays valid.
#ifndef IRK_EDIT_KEEP_FUNCTIONS_H
#define IRK_EDIT_KEEP_FUNCTIONS_H

#include "diag/findings.h"

// Makes declarations of all functions but the named ones and those whose blocks have their address taken.
// The module must be prepared.
void keep_functions(Module *module, const char *const *names, size_t name_count, Findings *findings);

#endif
