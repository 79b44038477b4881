// Checking a body whose text has errors. These look at findings->body.
#ifndef IRK_VERIFY_DAMAGE_H
#define IRK_VERIFY_DAMAGE_H

#include "diag/findings.h"

// Whether an operand of that kind, VALUE_INST or VALUE_BLOCK, is unknown. In a sound body none is.
bool uses_unknown(Findings *findings, const Inst *inst, ValueKind kind);
// Of the findings from `first` on, drops those that may only follow from the errors in the text.
void drop_doubtful_findings(Findings *findings, uint32_t first);

#endif
