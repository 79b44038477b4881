// Opening, verifying and closing a module, and the guard that every call on one runs under.
#include "api/handle.h"

#include <stdlib.h>

typedef struct Call {
  irk_module *handle;
  Step *step;
  void *context;
  Outcome outcome;
} Call;

static void take_step(void *context) {
  const Call *const call = context;
  call->step(call->handle, call->context);
}

static void report_limit(Reading *reading, const char *limit) {
  report(&reading->findings, RULE_LIMIT, ALL_RELEASES, site_at(POS_NONE), "%s", limit);
  if (reading->module.siblings >= WHOLE_ALLOWANCES)
    report_note(&reading->findings, site_at(POS_NONE),
                "the %u modules of this file share some limits; alone, this one may pass",
                reading->module.siblings + 1);
}

static void conclude(void *context) {
  const Call *const call = context;
  Reading *const reading = &call->handle->reading;
  reading->findings.body = NULL;
  reading->unusable |= call->outcome.kind != OUTCOME_DONE;
  reading->findings.work = (Budget){0}; // each call has its own
  if (call->outcome.kind == OUTCOME_OVER_LIMIT)
    report_limit(reading, call->outcome.limit);
  judge(call->handle);
}

irk_status handle_run(irk_module *handle, Step *step, void *context) {
  if (handle->out_of_memory)
    return IRK_NO_MEMORY;
  Call call = {handle, step, context, {OUTCOME_DONE, NULL}};
  call.outcome = guard_run(take_step, &call);
  handle->out_of_memory =
      call.outcome.kind == OUTCOME_NO_MEMORY || guard_run(conclude, &call).kind != OUTCOME_DONE;
  if (handle->out_of_memory)
    return IRK_NO_MEMORY;
  return handle->reading.verdict.errors || handle->reading.unusable ? IRK_INVALID : IRK_OK;
}

bool handle_answer(irk_module *handle, Step *step, void *context) {
  arena_free(&handle->answer);
  if (handle->out_of_memory)
    return false;
  const Outcome outcome = guard_run(take_step, &(Call){handle, step, context, {0}});
  handle->out_of_memory = outcome.kind == OUTCOME_NO_MEMORY;
  return outcome.kind == OUTCOME_DONE;
}

static Str unit_name(Arena *arena, const irk_input *input, const Unit *unit) {
  if (!unit->payload.member.size)
    return input->name;
  Buffer name = {.arena = arena};
  put_str(&name, input->name);
  put_char(&name, '(');
  put_text(&name, printable(arena, unit->payload.member));
  put_char(&name, ')');
  return buffer_str(&name);
}

static void open_step(irk_module *handle, void *context) {
  (void)context;
  handle->name = unit_name(&handle->arena, handle->input, handle->unit);
  handle->printable_name = printable(&handle->arena, handle->name);
  if (handle->options.data_layout)
    handle->options.data_layout = arena_str(&handle->arena, str_of(handle->options.data_layout)).data;
  read_module(handle);
}

static bool is_release_or_none(uint32_t release) {
  return !release || (release >= RELEASE_OLDEST && release <= RELEASE_NEWEST);
}

irk_status irk_module_open(const irk_input *input, uint32_t index, const irk_options *options,
                           irk_module **module) {
  *module = NULL;
  irk_options known = irk_default_options();
  if (options)
    memcpy(&known, options, min_u64(options->size, sizeof known));
  if (index >= input->units.count || (options && !options->size) ||
      !is_release_or_none(known.verdict_release) || !is_release_or_none(known.target_release))
    return IRK_MISUSE;
  irk_module *const handle = calloc(1, sizeof(irk_module));
  if (!handle)
    return IRK_NO_MEMORY;
  handle->input = input;
  handle->unit = &input->units.items[index];
  handle->options = known;
  const irk_status status = handle_run(handle, open_step, NULL);
  if (status == IRK_NO_MEMORY)
    irk_module_close(handle);
  else
    *module = handle;
  return status;
}

const char *irk_module_name(const irk_module *module) { return module->printable_name; }

static void verify_step(irk_module *handle, void *context) {
  (void)context;
  verify_reading(handle);
}

irk_status irk_module_verify(irk_module *module) { return handle_run(module, verify_step, NULL); }

void irk_module_close(irk_module *module) {
  if (!module)
    return;
  module_free(&module->reading.module);
  arena_free(&module->reading.arena);
  arena_free(&module->answer);
  arena_free(&module->arena);
  free(module);
}
