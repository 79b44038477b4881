// A mutex that is released also when the job leaves through its guard.
#ifndef IRK_SUPPORT_LOCK_H
#define IRK_SUPPORT_LOCK_H

#include "support/guard.h"

#include <pthread.h>

static inline void lock_release(void *mutex) { pthread_mutex_unlock(mutex); }

// Our locks are held for much less time than it takes to go to sleep and be woken.
static inline void lock_soon(pthread_mutex_t *mutex) {
  enum { TRIES = 200 };
  for (uint32_t i = 0; i < TRIES; i++) {
    if (!pthread_mutex_trylock(mutex))
      return;
  }
  pthread_mutex_lock(mutex);
}

// Release it with cleanup_pop(held).
static inline void lock_acquire(Cleanup *held, pthread_mutex_t *mutex) {
  lock_soon(mutex);
  cleanup_push(held, lock_release, mutex);
}

#endif
