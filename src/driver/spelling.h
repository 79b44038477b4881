// The flags that choose between two spellings of the IR: of pointers, and of debug records.
#ifndef IRK_DRIVER_SPELLING_H
#define IRK_DRIVER_SPELLING_H

#include "driver/driver.h"

Pointers wanted_pointers(const Driver *driver);
// After reading.
void check_wanted_pointers(Reading *reading);
// The release to convert to.
Release target_release(const Driver *driver);

#endif
