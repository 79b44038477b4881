// Threads that wait for jobs. One that waits sets to work within microseconds, whereas a new one may spend
// milliseconds in the queue of the processor that started it.
#ifndef IRK_SUPPORT_THREADS_TEAM_H
#define IRK_SUPPORT_THREADS_TEAM_H

#include "support/base.h"

#include <pthread.h>

enum { TEAM_LIMIT = 16 };

typedef void TeamJob(void *context, uint32_t member);

// The thread that runs a job is member 0, and the others are its helpers.
typedef struct Team {
  uint32_t size;
  uint32_t helper_count; // those that have been started
  pthread_t helpers[TEAM_LIMIT - 1];

  pthread_mutex_t mutex; // guards what follows
  pthread_cond_t called;
  pthread_cond_t finished;
  TeamJob *job; // null if there is none
  void *context;
  uint32_t joined, wanted; // members
  uint32_t working;        // helpers
  bool is_dismissed;
} Team;

// A team of one.
void team_init(Team *team);
void team_free(Team *team);
// Starts the helpers at once, so that they are ready when a job comes.
void team_resize(Team *team, uint32_t size);
// Ends the helpers. The next job starts new ones.
void team_dismiss(Team *team);

// Null is a team of one.
static inline uint32_t team_size(const Team *team) { return team ? team->size : 1; }

// Runs the job as member 0, and as any further members below `wanted` that turn up before that is done.
// None does for a job that is run from within another. The job must not leave through a guard.
void team_run(Team *team, uint32_t wanted, TeamJob *job, void *context);

#endif
