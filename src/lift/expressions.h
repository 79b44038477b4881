// The constant expressions that later releases lack.
#ifndef IRK_LIFT_EXPRESSIONS_H
#define IRK_LIFT_EXPRESSIONS_H

#include "diag/findings.h"
#include "edit/fold.h"

// For an operand of a global. Later releases turn such expressions into instructions, which only a function
// can hold. LLVM 14 has every kind, so the module is whole.
void note_retired_expressions(Findings *findings, Folder *folder, Site site, ValueId value);

#endif
