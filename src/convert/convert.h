// Changing a module from the IR of one release into that of another.
#ifndef IRK_CONVERT_CONVERT_H
#define IRK_CONVERT_CONVERT_H

#include "diag/findings.h"

// Rewrites the module, whose bodies must all be loaded, as `target` would write it, and sets its release.
// It also respells what module->release accepts but does not write, so it runs even when the two are equal.
// The module need not be valid. Returns false, with findings, if `target` cannot express something in it.
bool convert_module(Module *module, Release target, Findings *findings);

#endif
