// What is worked out on request, and kept in the reading's arena until the module changes.
#ifndef IRK_API_WALK_LOOKUPS_H
#define IRK_API_WALK_LOOKUPS_H

#include "analysis/use_counts.h"
#include "api/walk/handle.h"
#include "ir/layout.h"

typedef struct UseLists {
  HashMap numbers; // by use_key: counts the used values from 1
  U32Array ends;   // by that number: where its uses end, and those of the next begin
  irk_use *uses;
} UseLists;

typedef struct Lookups {
  bool has_metadata;
  Layout *layout;
  DenseMap first_offsets; // TypeId of a struct to an index into `offsets`, plus one
  U64Array offsets;
  const UseLists *uses;
} Lookups;

// Inside a step.
static inline Lookups *lookups_of(irk_module *handle) {
  if (!handle->reading.lookups)
    handle->reading.lookups = ARENA_NEW(&handle->reading.arena, Lookups, 1);
  return handle->reading.lookups;
}

#endif
