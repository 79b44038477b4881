#include "support/crew.h"

#include <pthread.h>
#include <stdatomic.h>

// Enough for recursion to the nesting limit; some C libraries give threads far less by default.
enum { STACK_SIZE = 8 << 20 };

typedef struct Run {
  Task *task;
  void *context;
  const Sink *sink;
  uint32_t count;
  uint32_t stride; // items taken at a time
  _Atomic uint64_t next;
  pthread_mutex_t mutex; // guards what follows
  pthread_cond_t changed;
  uint32_t turn; // the item whose output is due
  Outcome outcome;
} Run;

typedef struct Shift {
  Run *run;
  Worker *worker;
  pthread_t thread;
} Shift;

static void free_workers(void *context) {
  Crew *const crew = context;
  for (uint32_t i = 0; i < crew->size; i++)
    arena_free(&crew->workers[i].arena);
}

void crew_open(Crew *crew, uint32_t threads) {
  crew->size = min_u32(max_u32(threads, 1), CREW_LIMIT);
  for (uint32_t i = 0; i < crew->size; i++)
    crew->workers[i] = (Worker){.index = i, .output.arena = &crew->workers[i].arena};
  cleanup_push(&crew->cleanup, free_workers, crew);
}

void crew_close(Crew *crew) { cleanup_pop(&crew->cleanup); }

static void write_in_turn(Run *run, Buffer *output, uint32_t item) {
  pthread_mutex_lock(&run->mutex);
  while (run->turn != item && run->outcome.kind == OUTCOME_DONE)
    pthread_cond_wait(&run->changed, &run->mutex);
  const bool abandoned = run->outcome.kind != OUTCOME_DONE;
  pthread_mutex_unlock(&run->mutex);
  if (!abandoned)
    sink_write(run->sink, buffer_str(output));
  output->size = 0;
  pthread_mutex_lock(&run->mutex);
  run->turn++;
  pthread_cond_broadcast(&run->changed);
  pthread_mutex_unlock(&run->mutex);
}

static void take_items(void *context) {
  const Shift *const shift = context;
  Run *const run = shift->run;
  for (uint64_t first; (first = atomic_fetch_add(&run->next, run->stride)) < run->count;) {
    const uint32_t end = (uint32_t)min_u64(first + run->stride, run->count);
    for (uint32_t item = (uint32_t)first; item < end; item++) {
      run->task(run->context, shift->worker, item);
      if (run->sink)
        write_in_turn(run, &shift->worker->output, item);
    }
  }
}

static void *work(void *context) {
  Run *const run = ((Shift *)context)->run;
  const Outcome outcome = guard_run(take_items, context);
  if (outcome.kind != OUTCOME_DONE) {
    run->next = run->count;
    pthread_mutex_lock(&run->mutex);
    if (run->outcome.kind == OUTCOME_DONE)
      run->outcome = outcome;
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->mutex);
  }
  return NULL;
}

static bool start_thread(Shift *shift) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes))
    return false;
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  const bool started = !pthread_create(&shift->thread, &attributes, work, shift);
  pthread_attr_destroy(&attributes);
  return started;
}

void crew_write(Crew *crew, uint32_t count, Task *task, void *context, const Sink *sink) {
  enum { TURNS_PER_WORKER = 128 };
  Run run = {.task = task, .context = context, .sink = sink, .count = count};
  run.stride = sink ? 1 : 1 + count / (TURNS_PER_WORKER * crew->size);
  pthread_mutex_init(&run.mutex, NULL);
  pthread_cond_init(&run.changed, NULL);

  // A thread that the system refuses is no failure: the others do its share.
  Shift shifts[CREW_LIMIT] = {{.run = &run, .worker = &crew->workers[0]}};
  uint32_t started = 1;
  for (; started < min_u32(crew->size, count); started++) {
    shifts[started] = (Shift){.run = &run, .worker = &crew->workers[started]};
    if (!start_thread(&shifts[started]))
      break;
  }
  work(&shifts[0]);
  for (uint32_t i = 1; i < started; i++)
    pthread_join(shifts[i].thread, NULL);

  pthread_cond_destroy(&run.changed);
  pthread_mutex_destroy(&run.mutex);
  if (run.outcome.kind != OUTCOME_DONE)
    guard_raise(run.outcome);
}

void crew_run(Crew *crew, uint32_t count, Task *task, void *context) {
  crew_write(crew, count, task, context, NULL);
}
