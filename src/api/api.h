// What the files of the API share.
#ifndef IRK_API_API_H
#define IRK_API_API_H

#include "diag/printable.h"
#include "driver/driver.h"

static inline irk_string public_string(Str text) {
  return (irk_string){text.data ? text.data : "", text.size};
}

// Makes a handle with these options, and runs the step that gives it its module.
irk_status open_handle(const irk_options *options, Step *step, void *context, irk_module **module);

#endif
