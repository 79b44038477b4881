// Cutting a module down to some of its globals and what they need, so that it can be linked with the rest
// again, unless a comdat is split or a global has no name.
#ifndef IRK_EDIT_EXTRACT_H
#define IRK_EDIT_EXTRACT_H

#include "diag/findings.h"

// These mark globals of that kind in `chosen`, which is by GlobalId, and report if they find none.
void choose_by_name(const Module *module, GlobalKind kind, const char *name, bool *chosen,
                    Findings *findings);
void choose_by_pattern(const Module *module, GlobalKind kind, const char *pattern, bool *chosen,
                       Findings *findings);

typedef struct ExtractOptions {
  bool delete_chosen;  // and keep the rest
  bool recursive;      // what a chosen function calls is chosen too
  bool keep_constants; // a constant keeps its initializer
} ExtractOptions;

// The module must be prepared.
void extract_globals(Module *module, const bool *chosen, ExtractOptions options, Findings *findings);

#endif
