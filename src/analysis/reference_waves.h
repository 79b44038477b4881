// Shares a walk among threads, although its visitor runs on one.
#ifndef IRK_ANALYSIS_REFERENCE_WAVES_H
#define IRK_ANALYSIS_REFERENCE_WAVES_H

#include "analysis/references.h"

typedef void GlobalWalker(const ReferenceWalk *walk, GlobalId id);

// As if the walker were called for each global of the module in turn.
void walk_in_waves(const ReferenceWalk *walk, GlobalWalker *walker);

#endif
