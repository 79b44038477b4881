// Linking in the driver. Each source is a module of its own, which is closed as soon as it has been linked,
// unless it has something to say.
#ifndef IRK_DRIVER_LINK_H
#define IRK_DRIVER_LINK_H

#include "driver/driver.h"
#include "link/link.h"

// One of the diagnostics that a linked module has from its sources.
typedef struct Inherited {
  uint32_t source;
  uint32_t index; // among that source's diagnostics, or among the conflicts
  bool is_conflict;
  irk_severity severity; // of a conflict
} Inherited;

// What a linked module has in place of an input.
typedef struct Linkage {
  const irk_link_source *sources;
  uint32_t count;
  irk_options source_options;
  irk_module **handles; // by source; most are null
  Ledger ledger;
  ARRAY(Inherited) inherited;
} Linkage;

// Runs inside a step, in place of driver_read.
void driver_link(Driver *driver, const irk_link_source *sources, uint32_t count);
// Opens it if need be. Runs inside a step.
irk_module *linkage_source(Linkage *linkage, uint32_t source, uint32_t threads);
// Null is allowed.
void linkage_close(Linkage *linkage);

#endif
