// Reading the bytecode of 2003 to 2006, and lifting it into the model.
#ifndef IRK_BYTECODE_BYTECODE_H
#define IRK_BYTECODE_BYTECODE_H

#include "diag/findings.h"

bool bytecode_recognise(Str input);

// Reads module->input, all but its bodies, for which it leaves a BodyReader.
// On bad input it reports, then leaves through guard_fail.
void bytecode_read(Module *module, Findings *findings);

#endif
