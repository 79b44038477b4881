// The answer to "what is this module?".
#include "api/api.h"

#include "load/load.h"
#include "verify/verify.h"

typedef struct BodyCounts {
  _Atomic uint64_t blocks, instructions;
  _Atomic bool has_locations;
} BodyCounts;

static void count_body(void *context, BodyWorker *worker, Body *body) {
  if (damaged_block(worker->findings.module, body))
    return;
  BodyCounts *const counts = context;
  uint64_t instructions = 0;
  bool has_locations = false;
  for (uint32_t i = 0; i < body->insts.count; i++) {
    instructions += !opcode_is_debug_record((Opcode)body->insts.items[i].opcode);
    has_locations |= body->insts.items[i].location != MD_NONE;
  }
  if (has_locations)
    counts->has_locations = true;
  counts->instructions += instructions;
  counts->blocks += body->blocks.count;
}

static void count_globals(const Module *module, irk_description *description) {
  for (uint32_t i = 0; i < module->order.count; i++) {
    const Global *const global = global_at(module, module->order.items[i]);
    if (global->kind == GLOBAL_VARIABLE)
      description->variables++;
    else if (global->kind != GLOBAL_FUNCTION)
      description->aliases++;
    else if (global_is_declaration(global))
      description->declarations++;
    else
      description->definitions++;
  }
}

// Takes the releases for which the finding holds out of those that would do, unless that leaves none.
static void heed(irk_module *handle, const Finding *finding, Releases *releases,
                 irk_description *description) {
  const Releases rest = *releases & EXCEPT(finding->releases);
  *releases = rest ? rest : *releases;
  if (releases_oldest(*releases) > description->oldest_release) {
    description->oldest_release = releases_oldest(*releases);
    description->deciding_construct = printable(&handle->arena, str_of(finding->message));
  }
}

// Much of what the releases before LLVM 14 lack shows only to the verifier.
static void heed_old_rules(irk_module *handle, Releases *releases, irk_description *description) {
  Module *const module = &handle->reading.module;
  Scratch scratch;
  Findings findings = {.module = module, .arena = scratch_open(&scratch)};
  module->heeds_old_releases = true;
  verify_module(module, BODIES_DROPPED, &findings);
  findings_settle(&findings);
  for (uint32_t i = 0; i < findings.list.count; i++) {
    const Finding *const finding = &findings.list.items[i];
    if (!(finding->releases & SINCE_BASE) && rule_effect(finding->rule) != EFFECT_WARNING)
      heed(handle, finding, releases, description);
  }
  scratch_close(&scratch);
}

static void find_oldest_release(irk_module *handle, irk_description *description) {
  const Findings *const findings = &handle->reading.findings;
  Releases releases = having_its_constructs(ALL_RELEASES, findings);
  const Release oldest = releases_oldest(releases);
  description->oldest_release = oldest;
  description->deciding_construct = "";
  for (uint32_t i = 0; oldest > RELEASE_OLDEST && i < findings->list.count; i++) {
    const Finding *const finding = &findings->list.items[i];
    if (finding->rule == RULE_RELEASE && releases_have(finding->releases, (Release)(oldest - 1))) {
      description->deciding_construct = printable(&handle->arena, str_of(finding->message));
      break;
    }
  }
  // An intrinsic that a release lets pass without understanding it counts as a construct that it lacks.
  const Findings *const hints = &handle->reading.release_hints;
  for (uint32_t i = 0; i < hints->list.count; i++) {
    if (rule_effect(hints->list.items[i].rule) == EFFECT_MISREAD)
      heed(handle, &hints->list.items[i], &releases, description);
  }
  if (description->oldest_release < RELEASE_BASE && description->is_complete)
    heed_old_rules(handle, &releases, description);
}

typedef struct Survey {
  BodyCounts counts;
  irk_description *description;
} Survey;

static void read_bodies(irk_module *handle, void *context) {
  Reading *const reading = &handle->reading;
  driver_hint(handle);
  if (!reading->unusable)
    module_for_each_body(&reading->module, BODIES_DROPPED, count_body, &((Survey *)context)->counts,
                         &reading->findings);
}

static void describe(irk_module *handle, void *context) {
  static const irk_format formats[] = {
      [FORMAT_TEXT] = IRK_TEXT, [FORMAT_BITCODE] = IRK_BITCODE, [FORMAT_BYTECODE] = IRK_BYTECODE};
  Reading *const reading = &handle->reading;
  Module *const module = &reading->module;
  Survey *const survey = context;
  const NamedMetadata *const units = module_find_named_metadata(module, STR("llvm.dbg.cu"));
  irk_description *const description = ARENA_NEW(&handle->arena, irk_description, 1);
  *description = (irk_description){
      .container = handle->unit->payload.container,
      .format = formats[module->origin.format],
      .producer = printable(&handle->arena, module->origin.producer),
      .triple = printable(&handle->arena, module->triple),
      .data_layout = printable(&handle->arena, module->data_layout),
      .opaque_pointers = module->opaque_pointers,
      .release = module->release,
      .blocks = survey->counts.blocks,
      .instructions = survey->counts.instructions,
      .has_debug_info = survey->counts.has_locations || (units && units->nodes.count),
      .has_summary = module->summary != NULL,
      .is_complete = !reading->unusable &&
                     !releases_have(findings_against(&reading->findings, EFFECT_ERROR), module->release),
      .has_contents = !reading->unusable || module->order.count};
  count_globals(module, description);
  find_oldest_release(handle, description);
  survey->description = description;
}

irk_status irk_module_describe_partly(irk_module *module, const irk_description **description) {
  Survey survey = {0};
  irk_status status = driver_run(module, read_bodies, &survey);
  if (module->reading.module.input.size || !module->reading.unusable)
    status = driver_run(module, describe, &survey);
  *description = status == IRK_NO_MEMORY ? NULL : survey.description;
  return status;
}

irk_status irk_module_describe(irk_module *module, const irk_description **description) {
  const irk_status status = irk_module_describe_partly(module, description);
  if (module->reading.unusable)
    *description = NULL;
  return status;
}
