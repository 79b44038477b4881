// A mutex that is released also when the job leaves through its guard.
#ifndef IRK_SUPPORT_LOCK_H
#define IRK_SUPPORT_LOCK_H

#include "support/guard.h"

#include <pthread.h>

static inline void lock_release(void *mutex) { pthread_mutex_unlock(mutex); }

// Release it with cleanup_pop(held).
static inline void lock_acquire(Cleanup *held, pthread_mutex_t *mutex) {
  pthread_mutex_lock(mutex);
  cleanup_push(held, lock_release, mutex);
}

#endif
