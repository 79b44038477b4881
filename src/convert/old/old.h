// What the steps for the releases before LLVM 14 share with the expansions of intrinsics.
#ifndef IRK_CONVERT_OLD_OLD_H
#define IRK_CONVERT_OLD_OLD_H

#include "convert/conversion.h"
#include "ir/layout.h"

// Inserts, before that instruction of the body being edited, a copy of the value of which no optimiser can
// know anything. The copy is never undefined.
ValueId hide_value(Conversion *conversion, Layout *layout, uint32_t inst, ValueId value);

void fit_old_parameters(Conversion *conversion, Layout *layout, Global *function);
void fit_old_call(Conversion *conversion, Layout *layout, const Body *body, Inst *call);

#endif
