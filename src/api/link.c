// Linking, and the diagnostics that a linked module has from its sources.
#include "api/link.h"

#include "api/place.h"
#include "driver/link.h"

typedef struct LinkRequest {
  const irk_link_source *sources;
  uint32_t count;
  const char *name;
} LinkRequest;

static void link_step(irk_module *handle, void *context) {
  static const Unit no_input = {.payload.container = "", .format = FORMAT_BITCODE};
  const LinkRequest *const request = context;
  handle->unit = &no_input;
  handle->name = arena_str(&handle->arena, str_of(request->name));
  handle->printable_name = printable(&handle->arena, handle->name);
  driver_link(handle, request->sources, request->count);
}

irk_status irk_link(const irk_link_source *sources, size_t count, const char *name,
                    const irk_options *options, irk_module **module) {
  *module = NULL;
  for (size_t i = 0; i < count; i++) {
    if (sources[i].index >= sources[i].input->units.count)
      return IRK_MISUSE;
  }
  if (!count || count > UINT32_MAX)
    return IRK_MISUSE;
  return open_handle(options, link_step, &(LinkRequest){sources, (uint32_t)count, name}, module);
}

irk_string irk_input_listed_files(const irk_input *input, uint32_t index) {
  return public_string(index < input->units.count ? input->units.items[index].payload.bitcode_paths
                                                  : STR(""));
}

typedef struct Question {
  Inherited inherited;
  const irk_diagnostic *answer;
} Question;

static irk_diagnostic *say_at(Linkage *linkage, Place place, irk_severity severity, const char *message) {
  return diagnostic_at(linkage_source(linkage, place.source, 0), site_at(place.pos), 0, severity, message);
}

static void answer_question(irk_module *handle, void *context) {
  Question *const question = context;
  Linkage *const linkage = handle->linkage;
  const Inherited inherited = question->inherited;
  if (!inherited.is_conflict) {
    question->answer = irk_module_diagnostic(linkage->handles[inherited.source], inherited.index);
    if (linkage->handles[inherited.source]->out_of_memory)
      guard_no_memory();
    return;
  }
  const Conflict *const conflict = &linkage->ledger.conflicts.items[inherited.index];
  arena_free(&linkage_source(linkage, conflict->place.source, 0)->answer);
  arena_free(&linkage_source(linkage, conflict->other.source, 0)->answer);
  irk_diagnostic *const diagnostic = say_at(linkage, conflict->place, inherited.severity, conflict->message);
  diagnostic->rule = rule_name(conflict->rule);
  diagnostic->note = say_at(linkage, conflict->other, IRK_NOTE, conflict->note);
  question->answer = diagnostic;
}

uint32_t inherited_count(const irk_module *module) {
  return module->linkage ? module->linkage->inherited.count : 0;
}

const irk_diagnostic *inherited_diagnostic(irk_module *module, uint32_t index) {
  Question question = {module->linkage->inherited.items[index], NULL};
  driver_answer(module, answer_question, &question);
  return question.answer;
}
