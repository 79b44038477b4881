#define _GNU_SOURCE // NOLINT: for sched_getaffinity, where the system has it

#include "support/threads/processors.h"

#include "support/threads/quota.h"

#include <sched.h>
#include <unistd.h>

static uint32_t allowed_processors(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (!sched_getaffinity(0, sizeof allowed, &allowed))
    return (uint32_t)CPU_COUNT(&allowed);
#endif
  const long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (uint32_t)online : 1;
}

uint32_t processor_count(void) { return min_u32(allowed_processors(), processor_quota("")); }
