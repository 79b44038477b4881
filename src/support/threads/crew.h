// Runs the items of a job on the threads of a team.
#ifndef IRK_SUPPORT_THREADS_CREW_H
#define IRK_SUPPORT_THREADS_CREW_H

#include "support/buffer.h"
#include "support/threads/team.h"

enum { SLOTS_PER_WORKER = 4 };

// Holds what an item of crew_run_in_order has made, until its turn comes.
typedef struct OutputSlot {
  Buffer output; // empty for each item
  void *state;   // null at first; the task may make it in the worker's arena
  bool in_use;
} OutputSlot;

// What one thread keeps from item to item, and from run to run, until the crew is closed.
typedef struct Worker {
  _Alignas(64) Arena arena;
  uint32_t index;
  void *state;      // null at first; the task makes it in `arena`
  OutputSlot *slot; // for the item at hand, in crew_run_in_order
  OutputSlot slots[SLOTS_PER_WORKER];
} Worker;

typedef struct Crew {
  Worker workers[TEAM_LIMIT];
  uint32_t size;
  Team *team;
  Job *side_job; // see crew_meanwhile
  void *side_context;
  Cleanup cleanup;
} Crew;

typedef void Task(void *context, Worker *worker, uint32_t item);
typedef void Delivery(void *context, OutputSlot *slot);

// Opens and closes like a Scratch. Without a team, this thread does all the work.
void crew_open(Crew *crew, Team *team);
void crew_close(Crew *crew);

// For work that cannot be shared: in the next run, this thread does the job while the others start on the
// items.
void crew_meanwhile(Crew *crew, Job *job, void *context);

// Runs the task for items 0 to count - 1. Each worker gets its items in rising order.
// If a task leaves through its guard, the rest are abandoned and crew_run leaves in the same way.
void crew_run(Crew *crew, uint32_t count, Task *task, void *context);
// The same, and this thread follows up each item: in order, between its own items, and after any side job.
typedef void FollowUp(void *context, uint32_t item);
void crew_run_and_follow(Crew *crew, uint32_t count, Task *task, FollowUp *follow, void *context);
// As crew_run, and each item's slot is then delivered: one at a time, in the order of the items, on any
// thread. A worker waits when all its slots are full, so an item should be tens of kilobytes.
void crew_run_in_order(Crew *crew, uint32_t count, Task *task, Delivery *deliver, void *context);

#endif
