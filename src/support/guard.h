// The one way out of a job that cannot go on, so that the normal path needs no status checks.
// A job runs under a guard; guard_fail and its kin run the pending cleanups and return from the guard.
#ifndef IRK_SUPPORT_GUARD_H
#define IRK_SUPPORT_GUARD_H

#include "support/base.h"

#include <stdatomic.h>

typedef enum OutcomeKind {
  OUTCOME_DONE,
  OUTCOME_FAILED, // the job has recorded why
  OUTCOME_NO_MEMORY,
  OUTCOME_OVER_LIMIT,
} OutcomeKind;

typedef struct Outcome {
  OutcomeKind kind;
  const char *limit; // for OUTCOME_OVER_LIMIT: a static sentence that names the limit
} Outcome;

typedef void Job(void *context);

// Catches everything. Each public function and each thread starts with one.
Outcome guard_run(Job *job, void *context);
// Catches guard_fail alone, and then returns false.
bool guard_try(Job *job, void *context);

// Where arenas get their blocks, under this guard and those within it. It is null at first.
struct Heap *guard_heap(void);
void guard_set_heap(struct Heap *heap);

_Noreturn void guard_raise(Outcome outcome);
_Noreturn void guard_fail(void);
_Noreturn void guard_no_memory(void);
_Noreturn void guard_over_limit(const char *limit);

// Ends the sentence of a limit that the user can lift.
#define UNLESS_LIFTED "; --no-limits lifts this limit"

// For work that an input can ask for over and over, by naming something large in few bytes.
typedef struct Budget {
  uint64_t left;
  const char *limit; // the sentence for guard_over_limit
} Budget;

static inline void budget_spend(Budget *budget, uint64_t amount) {
  if (UNLIKELY(amount > budget->left))
    guard_over_limit(budget->limit);
  budget->left -= amount;
}

// For one that threads share. `spent` is their sum so far.
static inline void budget_spend_jointly(Budget whole, _Atomic uint64_t *spent, uint64_t amount) {
  budget_spend(&whole, atomic_fetch_add(spent, amount) + amount);
}

// An action to take on the way out, by either path. It may live on the stack.
typedef struct Cleanup {
  struct Cleanup *outer;
  Job *run;
  void *context;
} Cleanup;

void cleanup_push(Cleanup *cleanup, Job *run, void *context);
// Runs the cleanup, which must be the last one pushed.
void cleanup_pop(Cleanup *cleanup);

#endif
