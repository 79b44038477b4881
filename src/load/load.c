#include "load/load.h"

typedef struct Tour {
  Module *module;
  const GlobalId *functions;
  BodyFate fate;
  BodyTask *task;
  void *context;
  bool *failed; // by item; flags are set afterwards, since other threads read them
} Tour;

typedef struct BodyRead {
  const Module *module;
  BodyWorker *worker;
} BodyRead;

void module_prepare(Module *module, Findings *findings) {
  if (module->loader.readiness == MODULE_UNPREPARED && module->loader.reader &&
      module->loader.reader->prepare) {
    module->loader.readiness = MODULE_UNUSABLE; // until it returns
    module->loader.reader->prepare(module, findings);
    module->loader.readiness = MODULE_PREPARED;
  }
  if (module->loader.readiness == MODULE_UNUSABLE)
    guard_fail();
}

static void read_body(void *context) {
  const BodyRead *const read = context;
  read->module->loader.reader->read_body(read->module, read->worker->draft.function, read->worker);
}

static BodyWorker *body_worker(const Module *module, Worker *worker) {
  if (!worker->state) {
    BodyWorker *const state = ARENA_NEW(&worker->arena, BodyWorker, 1);
    state->arena = &worker->arena;
    state->body_arena = &module->body_arenas[worker->index].arena;
    state->findings = (Findings){.module = module, .arena = &worker->arena};
    worker->state = state;
  }
  return worker->state;
}

static void visit_function(void *context, Worker *crew_worker, uint32_t item) {
  const Tour *const tour = context;
  const Global *const function = global_at(tour->module, tour->functions[item]);
  BodyWorker *const worker = body_worker(tour->module, crew_worker);
  Body *body = function->body;
  if (!body) {
    body_begin(&worker->draft, worker->arena, tour->functions[item]);
    worker->findings.body = body = &worker->draft;
    tour->failed[item] = !guard_try(read_body, &(BodyRead){tour->module, worker});
    if (tour->failed[item])
      return;
    if (tour->fate == BODIES_KEPT) {
      body_install_in(tour->module, body, worker->body_arena);
      body = function->body;
    }
  }
  worker->findings.body = body;
  if (tour->task)
    tour->task(tour->context, worker, body);
}

// Each worker would stop at the whole limit. Their sum must keep to it too, or their number would matter.
static void check_total_work(const Module *module, const Crew *crew) {
  const Budget limit = work_limit(module_share(module));
  Budget total = limit;
  for (uint32_t i = 0; i < crew->size; i++) {
    const BodyWorker *const worker = crew->workers[i].state;
    if (worker && worker->findings.work.limit)
      budget_spend(&total, limit.left - worker->findings.work.left);
  }
}

static void finish_worker(const Module *module, BodyWorker *worker, Findings *findings) {
  findings_absorb(findings, &worker->findings);
  if (module->loader.reader && module->loader.reader->finish_worker)
    module->loader.reader->finish_worker(module, worker);
}

static bool is_on_tour(const Tour *tour, const Global *global) {
  if (global->flags & GLOBAL_BROKEN)
    return tour->task && global->body && module_was_parsed(tour->module); // see damaged_block
  return global->flags & GLOBAL_HAS_BODY && (tour->task || !global->body);
}

static void run_tour(Tour *tour, const GlobalId *candidates, uint32_t count, Findings *findings) {
  module_prepare(tour->module, findings);
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  GlobalIdArray functions = {0};
  for (uint32_t i = 0; i < count; i++) {
    const Global *const global = global_at(tour->module, candidates[i]);
    if (is_on_tour(tour, global))
      ARRAY_PUSH(arena, &functions, candidates[i]);
  }
  tour->functions = functions.items;
  tour->failed = ARENA_NEW(arena, bool, functions.count);

  module_trim_tables(tour->module);
  Crew crew;
  crew_open(&crew, tour->module->team);
  crew_run(&crew, functions.count, visit_function, tour);
  check_total_work(tour->module, &crew);
  for (uint32_t i = 0; i < crew.size; i++) {
    if (crew.workers[i].state)
      finish_worker(tour->module, crew.workers[i].state, findings);
  }
  crew_close(&crew);
  module_trim_tables(tour->module);
  for (uint32_t i = 0; i < functions.count; i++) {
    if (tour->failed[i])
      global_at(tour->module, functions.items[i])->flags |= GLOBAL_BROKEN;
  }
  if (tour->module->loader.reader && tour->module->loader.reader->settle)
    tour->module->loader.reader->settle(tour->module);
  scratch_close(&scratch);
}

bool module_load_bodies(Module *module, const GlobalId *functions, uint32_t count, Findings *findings) {
  run_tour(&(Tour){.module = module, .fate = BODIES_KEPT}, functions, count, findings);
  for (uint32_t i = 0; i < count; i++) {
    if (global_at(module, functions[i])->flags & GLOBAL_BROKEN)
      return false;
  }
  return true;
}

bool module_load_all_bodies(Module *module, Findings *findings) {
  return module_load_bodies(module, module->order.items, module->order.count, findings);
}

void module_for_each_body(Module *module, BodyFate fate, BodyTask *task, void *context, Findings *findings) {
  module_prepare(module, findings); // it may add globals
  Tour tour = {.module = module, .fate = fate, .task = task, .context = context};
  run_tour(&tour, module->order.items, module->order.count, findings);
}
