// The share of the processors that Linux's control groups allow a process, as in a container.
#ifndef IRK_SUPPORT_THREADS_QUOTA_H
#define IRK_SUPPORT_THREADS_QUOTA_H

#include "support/base.h"

// In processors, rounded up; UINT32_MAX if there is none. `root` is "" but in tests.
uint32_t processor_quota(const char *root);

#endif
