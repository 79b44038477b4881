// Loading function bodies on demand, whatever the format, and running a job over all of them.
#ifndef IRK_LOAD_LOAD_H
#define IRK_LOAD_LOAD_H

#include "diag/findings.h"
#include "support/threads/crew.h"

// What one thread needs for one body after another.
typedef struct BodyWorker {
  Arena *arena;
  Arena *body_arena; // lasts as long as the module
  Findings findings;
  Body draft;
  void *reader_state; // null at first, and made in `arena` by whoever needs it
  void *task_state;   // likewise
} BodyWorker;

// What a reader leaves in the module so that its bodies can be read later.
typedef struct BodyReader {
  // Fills worker->draft, which has been begun. On bad input: report, then guard_fail.
  // It must not change the module, except by interning and in the function's `personality` and `gc`.
  void (*read_body)(const Module *module, GlobalId function, BodyWorker *worker);
  // May be null. Completes the module once bodies are needed, such as by reading its metadata.
  // It runs once, on one thread, before any read_body. On bad input: report, then guard_fail.
  void (*prepare)(Module *module, Findings *findings);
  // May be null. Runs on one thread whenever bodies have been read, to add the globals that they need.
  void (*settle)(Module *module);
  // May be null. Runs on one thread for each worker, before its arena goes.
  void (*finish_worker)(const Module *module, BodyWorker *worker);
} BodyReader;

// Runs for each function on some thread; worker->findings.body is `body`.
typedef void BodyTask(void *context, BodyWorker *worker, Body *body);

// Runs BodyReader.prepare if it has not run. Leaves through guard_fail if it fails, then and ever after.
void module_prepare(Module *module, Findings *findings);

// The functions must differ. Loads those that have a body and are not loaded. One that cannot be read is
// marked GLOBAL_BROKEN. Returns whether none of them is.
bool module_load_bodies(Module *module, const GlobalId *functions, uint32_t count, Findings *findings);
bool module_load_all_bodies(Module *module, Findings *findings);

typedef enum BodyFate { BODIES_KEPT, BODIES_DROPPED } BodyFate;

// Runs the task on every body that can be read, loading it first if need be, while it is still in the
// cache. With BODIES_DROPPED a body that was not loaded before is not loaded afterwards.
void module_for_each_body(Module *module, BodyFate fate, BodyTask *task, void *context, Findings *findings);

#endif
