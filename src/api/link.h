// The diagnostics that a linked module has from its sources, which come before its own.
#ifndef IRK_API_LINK_H
#define IRK_API_LINK_H

#include "api/api.h"

uint32_t inherited_count(const irk_module *module);
const irk_diagnostic *inherited_diagnostic(irk_module *module, uint32_t index);

#endif
