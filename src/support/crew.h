// Runs the items of a job on several threads. With a crew of one, no thread is started.
#ifndef IRK_SUPPORT_CREW_H
#define IRK_SUPPORT_CREW_H

#include "support/buffer.h"

enum { CREW_LIMIT = 16 };

// What one thread keeps from item to item, and from run to run, until the crew is closed.
typedef struct Worker {
  _Alignas(64) Arena arena;
  uint32_t index;
  void *state;   // null at first; the task makes it in `arena`
  Buffer output; // for crew_write
} Worker;

typedef struct Crew {
  Worker workers[CREW_LIMIT];
  uint32_t size;
  Cleanup cleanup;
} Crew;

typedef void Task(void *context, Worker *worker, uint32_t item);

// Opens and closes like a Scratch.
void crew_open(Crew *crew, uint32_t threads);
void crew_close(Crew *crew);

// Runs the task for items 0 to count - 1. Each worker gets its items in rising order.
// If a task leaves through its guard, the rest are abandoned and crew_run leaves in the same way.
void crew_run(Crew *crew, uint32_t count, Task *task, void *context);
// The same, and what each item puts into worker->output goes to the sink in the order of the items.
// Workers wait for their turn, so an item should be tens of kilobytes.
void crew_write(Crew *crew, uint32_t count, Task *task, void *context, const Sink *sink);

#endif
