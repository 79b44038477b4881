#include "support/threads/crew.h"

#include <stdatomic.h>

enum { SLOT_LIMIT = TEAM_LIMIT * SLOTS_PER_WORKER };

typedef struct Run {
  Crew *crew;
  struct Heap *heap;
  Task *task;
  Delivery *deliver;
  void *context;
  uint32_t count;
  uint32_t stride; // items taken at a time
  _Atomic uint64_t next;
  pthread_mutex_t mutex; // guards what follows, and whether a slot is in use
  pthread_cond_t changed;
  uint32_t turn;                   // the item whose delivery is due
  OutputSlot *waiting[SLOT_LIMIT]; // by item, round and round
  Outcome outcome;
} Run;

typedef struct Shift {
  Run *run;
  Worker *worker;
} Shift;

static void free_workers(void *context) {
  Crew *const crew = context;
  for (uint32_t i = 0; i < crew->size; i++)
    arena_free(&crew->workers[i].arena);
}

void crew_open(Crew *crew, Team *team) {
  crew->size = team_size(team);
  crew->team = team;
  crew->side_job = NULL;
  for (uint32_t i = 0; i < crew->size; i++)
    crew->workers[i] = (Worker){.index = i};
  cleanup_push(&crew->cleanup, free_workers, crew);
}

void crew_close(Crew *crew) { cleanup_pop(&crew->cleanup); }

void crew_meanwhile(Crew *crew, Job *job, void *context) {
  crew->side_job = job;
  crew->side_context = context;
}

static bool is_abandoned(const Run *run) { return run->outcome.kind != OUTCOME_DONE; }

// The first that is free, since it is the likeliest to be in the cache.
static OutputSlot *free_slot(Worker *worker) {
  for (OutputSlot *slot = worker->slots; slot < worker->slots + SLOTS_PER_WORKER; slot++) {
    if (!slot->in_use)
      return slot;
  }
  return NULL;
}

// False if the run has been abandoned.
static bool take_slot(Run *run, Worker *worker) {
  pthread_mutex_lock(&run->mutex);
  while (!(worker->slot = free_slot(worker)) && !is_abandoned(run))
    pthread_cond_wait(&run->changed, &run->mutex);
  const bool taken = !is_abandoned(run);
  if (taken) {
    worker->slot->in_use = true;
    worker->slot->output.arena = &worker->arena;
    worker->slot->output.size = 0;
  }
  pthread_mutex_unlock(&run->mutex);
  return taken;
}

// Whoever has the item that is due delivers it, and then those that others have left waiting behind it.
static void hand_in(Run *run, OutputSlot *slot, uint32_t item) {
  pthread_mutex_lock(&run->mutex);
  run->waiting[item % SLOT_LIMIT] = slot;
  while (item == run->turn && (slot = run->waiting[item % SLOT_LIMIT]) && !is_abandoned(run)) {
    pthread_mutex_unlock(&run->mutex);
    run->deliver(run->context, slot);
    pthread_mutex_lock(&run->mutex);
    slot->in_use = false;
    run->waiting[item % SLOT_LIMIT] = NULL;
    run->turn = ++item;
    pthread_cond_broadcast(&run->changed);
  }
  pthread_mutex_unlock(&run->mutex);
}

static void take_items_in_order(void *context) {
  const Shift *const shift = context;
  Run *const run = shift->run;
  for (uint64_t item; take_slot(run, shift->worker) && (item = run->next++) < run->count;) {
    run->task(run->context, shift->worker, (uint32_t)item);
    hand_in(run, shift->worker->slot, (uint32_t)item);
  }
}

static void take_items(void *context) {
  const Shift *const shift = context;
  Run *const run = shift->run;
  for (uint64_t first; (first = atomic_fetch_add(&run->next, run->stride)) < run->count;) {
    const uint32_t end = (uint32_t)min_u64(first + run->stride, run->count);
    for (uint32_t item = (uint32_t)first; item < end; item++)
      run->task(run->context, shift->worker, item);
  }
}

static void do_shift(void *context) {
  const Shift *const shift = context;
  const Crew *const crew = shift->run->crew;
  guard_set_heap(shift->run->heap);
  if (crew->side_job && !shift->worker->index)
    crew->side_job(crew->side_context);
  for (uint32_t i = 0; i < SLOTS_PER_WORKER; i++)
    shift->worker->slots[i].in_use = false;
  (shift->run->deliver ? take_items_in_order : take_items)(context);
}

static void work(void *context, uint32_t member) {
  Run *const run = context;
  const Outcome outcome = guard_run(do_shift, &(Shift){run, &run->crew->workers[member]});
  if (outcome.kind != OUTCOME_DONE) {
    run->next = run->count;
    pthread_mutex_lock(&run->mutex);
    if (!is_abandoned(run))
      run->outcome = outcome;
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->mutex);
  }
}

void crew_run_in_order(Crew *crew, uint32_t count, Task *task, Delivery *deliver, void *context) {
  enum { TURNS_PER_WORKER = 128 };
  Run run = {.crew = crew,
             .heap = guard_heap(),
             .task = task,
             .deliver = deliver,
             .context = context,
             .count = count};
  run.stride = 1 + count / (TURNS_PER_WORKER * crew->size);
  pthread_mutex_init(&run.mutex, NULL);
  pthread_cond_init(&run.changed, NULL);
  team_run(crew->team, min_u32(crew->size, count + (crew->side_job != NULL)), work, &run);
  crew->side_job = NULL;
  pthread_cond_destroy(&run.changed);
  pthread_mutex_destroy(&run.mutex);
  if (is_abandoned(&run))
    guard_raise(run.outcome);
}

void crew_run(Crew *crew, uint32_t count, Task *task, void *context) {
  crew_run_in_order(crew, count, task, NULL, context);
}

typedef struct Following {
  Task *task;
  FollowUp *follow;
  void *context;
  _Atomic bool *is_done; // by item, and one more
  uint32_t next;         // to be followed up
} Following;

static void catch_up(Following *following) {
  while (atomic_load_explicit(&following->is_done[following->next], memory_order_acquire))
    following->follow(following->context, following->next++);
}

static void run_and_follow(void *context, Worker *worker, uint32_t item) {
  Following *const following = context;
  following->task(following->context, worker, item);
  atomic_store_explicit(&following->is_done[item], true, memory_order_release);
  if (!worker->index)
    catch_up(following);
}

void crew_run_and_follow(Crew *crew, uint32_t count, Task *task, FollowUp *follow, void *context) {
  Scratch scratch;
  Following following = {task, follow, context, ARENA_NEW(scratch_open(&scratch), _Atomic bool, count + 1ULL),
                         0};
  crew_run(crew, count, run_and_follow, &following);
  catch_up(&following);
  scratch_close(&scratch);
}
