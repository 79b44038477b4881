// What the files of the API share.
#ifndef IRK_API_API_H
#define IRK_API_API_H

#include "diag/printable.h"
#include "driver/driver.h"

static inline irk_string public_string(Str text) {
  return (irk_string){text.data ? text.data : "", text.size};
}

#endif
