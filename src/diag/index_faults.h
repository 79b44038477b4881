// Indices that give an instruction no type, in the same words for every format. These leave through
// guard_fail.
#ifndef IRK_DIAG_INDEX_FAULTS_H
#define IRK_DIAG_INDEX_FAULTS_H

#include "diag/findings.h"

// It takes the arguments for which gep_result_type has failed.
COLD _Noreturn void fail_in_gep(Findings *findings, Pos pos, TypeId source, const ValueId *operands,
                                const TypeId *types, uint32_t count);
// For extractvalue and insertvalue.
COLD _Noreturn void fail_in_indices(Findings *findings, Pos pos, TypeId aggregate);

#endif
