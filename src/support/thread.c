#define _GNU_SOURCE // NOLINT: for sched_getaffinity, where the system has it

#include "support/thread.h"

#include "support/quota.h"

#include <sched.h>
#include <unistd.h>

// Enough for recursion to the nesting limit; some C libraries give threads far less by default.
enum { STACK_SIZE = 8 << 20 };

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

static void *run(void *context) {
  const Thread *const thread = context;
  thread->job(thread->context);
  return NULL;
}

bool thread_start(Thread *thread, void (*job)(void *context), void *context) {
  *thread = (Thread){.job = job, .context = context};
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes))
    return false;
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  const bool started = !pthread_create(&thread->handle, &attributes, run, thread);
  pthread_attr_destroy(&attributes);
  return started;
}

void thread_join(Thread *thread) { pthread_join(thread->handle, NULL); }
