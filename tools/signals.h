// What happens on a fatal signal.
#ifndef IRK_TOOLS_SIGNALS_H
#define IRK_TOOLS_SIGNALS_H

#include "job.h"

#include <stdatomic.h>

// Each worker's temporary file, where a signal handler can find it.
typedef struct Temporary {
  atomic_bool exists;
  char path[LONGEST_PATH];
} Temporary;

// From the first call on, a signal removes those that exist.
Temporary *temporary_of(uint32_t worker);

// A mapped input that shrinks raises SIGBUS. From now on that ends the run as a failure to read `path`, or
// with null some input. No other thread may be running.
void catch_truncation(const Command *command, const char *path);

#endif
