// Threads, and the processors that they run on.
#ifndef IRK_SUPPORT_THREAD_H
#define IRK_SUPPORT_THREAD_H

#include "support/base.h"

#include <pthread.h>

typedef struct Thread {
  pthread_t handle;
  void (*job)(void *context);
  void *context;
} Thread;

// How many this thread may run on.
uint32_t processor_count(void);

// False if the system refuses. `thread` must stay in place until it is joined.
bool thread_start(Thread *thread, void (*job)(void *context), void *context);
void thread_join(Thread *thread);

#endif
