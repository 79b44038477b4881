// Debug records as calls, in a release that has both.
#ifndef IRK_CONVERT_DEBUG_CALLS_H
#define IRK_CONVERT_DEBUG_CALLS_H

#include "diag/findings.h"

// For a module that has been converted. Returns false, with findings, if it fails.
bool spell_records_as_calls(Module *module, Findings *findings);

#endif
