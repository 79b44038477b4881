#include "support/guard.h"

#include <setjmp.h>

typedef struct Guard {
  struct Guard *outer;
  Cleanup *cleanups;
  struct Heap *heap;
  volatile OutcomeKind kind;
  const char *volatile limit;
  sigjmp_buf exit;
} Guard;

// Points into this thread's stack during a call, and is null between calls: no state outlives one.
static _Thread_local Guard *innermost;

struct Heap *guard_heap(void) {
  return innermost ? innermost->heap : NULL;
}
void guard_set_heap(struct Heap *heap) { innermost->heap = heap; }

Outcome guard_run(Job *job, void *context) {
  Guard guard;
  guard.outer = innermost;
  guard.cleanups = NULL;
  guard.heap = guard_heap();
  guard.kind = OUTCOME_DONE;
  guard.limit = NULL;
  innermost = &guard;
  if (!sigsetjmp(guard.exit, 0))
    job(context);
  innermost = guard.outer;
  return (Outcome){guard.kind, guard.limit};
}

bool guard_try(Job *job, void *context) {
  const Outcome outcome = guard_run(job, context);
  if (outcome.kind != OUTCOME_DONE && outcome.kind != OUTCOME_FAILED)
    guard_raise(outcome);
  return outcome.kind == OUTCOME_DONE;
}

void guard_raise(Outcome outcome) {
  Guard *const guard = innermost;
  while (guard->cleanups)
    cleanup_pop(guard->cleanups);
  guard->kind = outcome.kind;
  guard->limit = outcome.limit;
  siglongjmp(guard->exit, 1);
}

void guard_fail(void) { guard_raise((Outcome){OUTCOME_FAILED, NULL}); }
void guard_no_memory(void) { guard_raise((Outcome){OUTCOME_NO_MEMORY, NULL}); }
void guard_over_limit(const char *limit) { guard_raise((Outcome){OUTCOME_OVER_LIMIT, limit}); }

void cleanup_push(Cleanup *cleanup, Job *run, void *context) {
  *cleanup = (Cleanup){innermost->cleanups, run, context};
  innermost->cleanups = cleanup;
}

void cleanup_pop(Cleanup *cleanup) {
  innermost->cleanups = cleanup->outer;
  cleanup->run(cleanup->context);
}
