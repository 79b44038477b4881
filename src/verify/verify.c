#include "verify/verify.h"

#include "verify/checker.h"
#include "verify/damage.h"

static Checker *new_checker(ModuleFacts *facts, Findings *findings, Arena *arena) {
  Checker *const checker = ARENA_NEW(arena, Checker, 1);
  *checker = (Checker){.module = findings->module, .findings = findings, .arena = arena, .facts = facts};
  checker->flow.arena = arena;
  layout_init(&checker->layout, checker->module, arena);
  return checker;
}

static Checker *checker_for(void *facts, BodyWorker *worker, const Body *body) {
  if (!worker->task_state)
    worker->task_state = new_checker(facts, &worker->findings, worker->arena);
  Checker *const checker = worker->task_state;
  checker->body = body;
  return checker;
}

static void check_body(void *facts, BodyWorker *worker, Body *body) {
  Checker *const checker = checker_for(facts, worker, body);
  flow_begin(&checker->flow, body);
  const uint32_t earlier = checker->findings->list.count;
  check_body_code(checker);
  check_body_metadata(checker);
  check_intrinsic_calls(checker);
  if (UNLIKELY(damaged_block(checker->module, body)))
    drop_doubtful_findings(checker->findings, earlier);
}

static void check_globals(void *checker) { check_module_code(checker); }

Releases verify_module(Module *module, BodyFate fate, Findings *findings) {
  module_prepare(module, findings);
  Scratch scratch;
  const ValueId interposition = md_unwrap(module_flag(module, STR("SemanticInterposition")));
  ModuleFacts facts = {.interposition = interposition && !constant_is_zero(module, interposition)};
  Checker *const checker = new_checker(&facts, findings, scratch_open(&scratch));
  check_module_metadata(checker, check_globals);
  check_intrinsic_declarations(checker);
  module_for_each_body(module, fate, check_body, checker->facts, findings);
  check_intrinsics_after_bodies(checker);
  check_metadata_after_bodies(checker);
  scratch_close(&scratch);
  return facts.reverify_for;
}

static void check_tbaa_of(void *facts, BodyWorker *worker, Body *body) {
  check_body_tbaa(checker_for(facts, worker, body));
}

void verify_tbaa(Module *module, Findings *findings) {
  module_for_each_body(module, BODIES_KEPT, check_tbaa_of, NULL, findings);
}
