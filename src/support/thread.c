#define _GNU_SOURCE // NOLINT: for the affinity of threads, where the system has it

#include "support/thread.h"

#include <sched.h>
#include <unistd.h>

// Enough for recursion to the nesting limit; some C libraries give threads far less by default.
enum { STACK_SIZE = 8 << 20 };

uint32_t processor_count(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (!sched_getaffinity(0, sizeof allowed, &allowed))
    return (uint32_t)CPU_COUNT(&allowed);
#endif
  const long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (uint32_t)online : 1;
}

// Linux may leave a new thread on the processor of its parent for longer than a whole job takes. So each
// starts on its own share of the other processors, and is then free to move.
#if defined(__GLIBC__) && defined(__linux__)

static bool place(pthread_attr_t *attributes, uint32_t index, uint32_t count) {
  cpu_set_t share;
  const int own = sched_getcpu();
  if (own < 0 || sched_getaffinity(0, sizeof share, &share))
    return false;
  CPU_CLR((size_t)own, &share);
  for (uint32_t processor = 0, rank = 0; processor < CPU_SETSIZE; processor++) {
    if (CPU_ISSET(processor, &share) && rank++ % count != index)
      CPU_CLR(processor, &share);
  }
  return CPU_COUNT(&share) && !pthread_attr_setaffinity_np(attributes, sizeof share, &share);
}

static void set_free(const Thread *thread) {
  cpu_set_t allowed;
  if (thread->placed && !pthread_getaffinity_np(thread->parent, sizeof allowed, &allowed))
    sched_setaffinity(0, sizeof allowed, &allowed);
}

#else

static bool place(pthread_attr_t *attributes, uint32_t index, uint32_t count) {
  (void)attributes, (void)index, (void)count;
  return false;
}

static void set_free(const Thread *thread) { (void)thread; }

#endif

static void *run(void *context) {
  const Thread *const thread = context;
  set_free(thread);
  thread->job(thread->context);
  return NULL;
}

// A count of 0 leaves the place to the system.
static bool create(Thread *thread, uint32_t index, uint32_t count) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes))
    return false;
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  thread->placed = count && place(&attributes, index, count);
  const bool started = !pthread_create(&thread->handle, &attributes, run, thread);
  pthread_attr_destroy(&attributes);
  return started;
}

// A sandbox may forbid choosing processors.
bool thread_start(Thread *thread, void (*job)(void *context), void *context, uint32_t index, uint32_t count) {
  *thread = (Thread){.parent = pthread_self(), .job = job, .context = context};
  return create(thread, index, count) || (thread->placed && create(thread, 0, 0));
}

void thread_join(Thread *thread) { pthread_join(thread->handle, NULL); }
