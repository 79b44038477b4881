// Threads, and the processors that they run on.
#ifndef IRK_SUPPORT_THREAD_H
#define IRK_SUPPORT_THREAD_H

#include "support/base.h"

#include <pthread.h>

typedef struct Thread {
  pthread_t handle;
  pthread_t parent;
  void (*job)(void *context);
  void *context;
  bool placed;
} Thread;

// How many this thread may run on.
uint32_t processor_count(void);

// Starts number `index` of `count` threads that are to work beside this one. False if the system refuses.
// This thread must outlive it, and `thread` must stay in place until it is joined.
bool thread_start(Thread *thread, void (*job)(void *context), void *context, uint32_t index, uint32_t count);
void thread_join(Thread *thread);

#endif
