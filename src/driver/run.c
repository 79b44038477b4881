// What every call on a module runs with: its guard, its threads and its heap.
#include "driver/driver.h"

#include "support/heap.h"
#include "support/threads/processors.h"

#include <time.h>

typedef struct Call {
  Driver *driver;
  Step *step;
  void *context;
  Outcome outcome;
} Call;

static void take_step(void *context) {
  const Call *const call = context;
  if (call->driver->heap) // otherwise the small sources of a link use the heap of the result
    guard_set_heap(call->driver->heap);
  call->step(call->driver, call->context);
}

// Below these sizes of bitcode, each costs more than it gains. Text is four times as long.
void driver_equip(Driver *driver, Format format, uint64_t size) {
  enum { WORTH_THREADS = 64 << 10, WORTH_A_HEAP = 512 << 10 };
  size /= format == FORMAT_TEXT ? 4 : 1;
  if (size >= WORTH_THREADS)
    team_resize(&driver->team, driver->options.threads ? driver->options.threads : processor_count());
  if (size < WORTH_A_HEAP)
    return;
  driver->heap = heap_new();
  if (!driver->heap)
    guard_no_memory();
  guard_set_heap(driver->heap);
}

static Outcome run_guarded(Call *call) {
  const Outcome outcome = guard_run(take_step, call);
  if (!has_flag(call->driver, IRK_KEEP_THREADS))
    team_dismiss(&call->driver->team);
  return outcome;
}

static void conclude(void *context) {
  const Call *const call = context;
  Reading *const reading = &call->driver->reading;
  reading->findings.body = NULL;
  reading->unusable |= call->outcome.kind != OUTCOME_DONE;
  reading->findings.work = (Budget){0}; // each call has its own
  if (call->outcome.kind == OUTCOME_OVER_LIMIT)
    report(&reading->findings, RULE_LIMIT, ALL_RELEASES, site_at(POS_NONE), "%s", call->outcome.limit);
  driver_judge(call->driver);
}

irk_status driver_run(Driver *driver, Step *step, void *context) {
  if (driver->out_of_memory)
    return IRK_NO_MEMORY;
  Call call = {driver, step, context, {OUTCOME_DONE, NULL}};
  call.outcome = run_guarded(&call);
  driver->out_of_memory =
      call.outcome.kind == OUTCOME_NO_MEMORY || guard_run(conclude, &call).kind != OUTCOME_DONE;
  if (driver->out_of_memory)
    return IRK_NO_MEMORY;
  return driver->reading.verdict.errors || driver->reading.unusable ? IRK_INVALID : IRK_OK;
}

bool driver_answer(Driver *driver, Step *step, void *context) {
  arena_free(&driver->answer);
  if (driver->out_of_memory)
    return false;
  const Outcome outcome = run_guarded(&(Call){driver, step, context, {0}});
  driver->out_of_memory = outcome.kind == OUTCOME_NO_MEMORY;
  return outcome.kind == OUTCOME_DONE;
}

// The address tells a module from the others that are open, and the time from those that were. The stamp is
// far from both ends of its range, so that no handle is 0.
void reading_changes(Reading *reading) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  const uint64_t place = hash_step(reading->stamp, (uintptr_t)reading);
  reading->stamp = hash_step(hash_step(place, (uint64_t)now.tv_sec), (uint64_t)now.tv_nsec) >> 2 | 1ULL << 62;
  reading->excerpter = NULL;
  reading->lookups = NULL;
}
