// Runs the items of a job on several threads. With a crew of one, no thread is started.
#ifndef IRK_SUPPORT_CREW_H
#define IRK_SUPPORT_CREW_H

#include "support/buffer.h"

enum { CREW_LIMIT = 16, SLOTS_PER_WORKER = 4 };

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
  Worker workers[CREW_LIMIT];
  uint32_t size;
  Cleanup cleanup;
} Crew;

typedef void Task(void *context, Worker *worker, uint32_t item);
typedef void Delivery(void *context, OutputSlot *slot);

// Opens and closes like a Scratch.
void crew_open(Crew *crew, uint32_t threads);
void crew_close(Crew *crew);

// Runs the task for items 0 to count - 1. Each worker gets its items in rising order.
// If a task leaves through its guard, the rest are abandoned and crew_run leaves in the same way.
void crew_run(Crew *crew, uint32_t count, Task *task, void *context);
// The same, and each item's slot is then delivered: one at a time, in the order of the items, on any thread.
// A worker waits when all its slots are full, so an item should be tens of kilobytes.
void crew_run_in_order(Crew *crew, uint32_t count, Task *task, Delivery *deliver, void *context);

#endif
