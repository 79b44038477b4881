// Showing bitcode as the blocks and records that it consists of.
#ifndef IRK_BITCODE_DUMP_H
#define IRK_BITCODE_DUMP_H

#include "diag/findings.h"

// Prints module `index` of findings->module->input, whether or not that could be read, and then a table of
// sizes. After a fault within a block it reports, and goes on behind that block.
void bitcode_dump(uint32_t index, const Sink *sink, Findings *findings);

#endif
