// The processors that threads can run on.
#ifndef IRK_SUPPORT_THREADS_PROCESSORS_H
#define IRK_SUPPORT_THREADS_PROCESSORS_H

#include "support/base.h"

// How many this thread may run on.
uint32_t processor_count(void);

#endif
