// The calls that take a module through the pipeline.
#include "api/api.h"

#include "driver/link.h"
#include "edit/keep_functions.h"
#include "support/heap.h"

#include <stdlib.h>

static Str unit_name(Arena *arena, const irk_input *input, Str part) {
  if (!part.size)
    return input->name;
  Buffer name = {.arena = arena};
  put_str(&name, input->name);
  put_char(&name, '(');
  put_text(&name, printable(arena, part));
  put_char(&name, ')');
  return buffer_str(&name);
}

typedef struct Opening {
  const irk_input *input;
  uint32_t index;
} Opening;

static void open_step(irk_module *handle, void *context) {
  const Opening *const opening = context;
  handle->input = opening->input;
  handle->unit = &opening->input->units.items[opening->index];
  handle->name = unit_name(&handle->arena, handle->input, handle->unit->payload.member);
  handle->printable_name =
      printable(&handle->arena, unit_name(&handle->arena, handle->input, handle->unit->payload.label));
  driver_read(handle);
}

static bool is_release_or_none(uint32_t release) {
  return !release || (release >= RELEASE_OLDEST && release <= RELEASE_NEWEST);
}

static bool names_rules(const irk_options *options) {
  for (size_t i = 0; i < options->warning_count; i++) {
    if (rule_named(options->warnings[i].rule) == RULE_COUNT)
      return false;
  }
  return true;
}

static const char *own_text(irk_module *handle, const char *text) {
  return text ? arena_str(&handle->arena, str_of(text)).data : NULL;
}

// What the caller's options point to need not outlast the call.
static void copy_options(void *context) {
  irk_module *const handle = context;
  irk_options *const options = &handle->options;
  const char **const losses = ARENA_NEW(&handle->arena, const char *, options->allowed_loss_count);
  for (size_t i = 0; i < options->allowed_loss_count; i++)
    losses[i] = own_text(handle, options->allowed_losses[i]);
  options->allowed_losses = losses;
  irk_warning_setting *const warnings =
      ARENA_NEW(&handle->arena, irk_warning_setting, options->warning_count);
  for (size_t i = 0; i < options->warning_count; i++)
    warnings[i] =
        (irk_warning_setting){own_text(handle, options->warnings[i].rule), options->warnings[i].level};
  options->warnings = warnings;
  options->data_layout = own_text(handle, options->data_layout);
}

irk_status open_handle(const irk_options *options, Step *step, void *context, irk_module **module) {
  *module = NULL;
  irk_options known = irk_default_options();
  if (options)
    memcpy(&known, options, min_u64(options->size, sizeof known));
  if ((options && !options->size) || !is_release_or_none(known.verdict_release) ||
      !is_release_or_none(known.target_release) || !names_rules(&known))
    return IRK_MISUSE;
  irk_module *const handle = calloc(1, sizeof(irk_module));
  if (!handle)
    return IRK_NO_MEMORY;
  handle->options = known;
  team_init(&handle->team);
  for (size_t i = 0; i < known.warning_count; i++)
    handle->warning_levels[rule_named(known.warnings[i].rule)] = known.warnings[i].level;
  const bool is_copied = guard_run(copy_options, handle).kind == OUTCOME_DONE;
  const irk_status status = is_copied ? driver_run(handle, step, context) : IRK_NO_MEMORY;
  if (status == IRK_NO_MEMORY)
    irk_module_close(handle);
  else
    *module = handle;
  return status;
}

irk_status irk_module_open(const irk_input *input, uint32_t index, const irk_options *options,
                           irk_module **module) {
  *module = NULL;
  return index < input->units.count ? open_handle(options, open_step, &(Opening){input, index}, module)
                                    : IRK_MISUSE;
}

const char *irk_module_name(const irk_module *module) { return module->printable_name; }

static void verify_step(irk_module *handle, void *context) {
  (void)context;
  driver_verify(handle);
}

irk_status irk_module_verify(irk_module *module) { return driver_run(module, verify_step, NULL); }

typedef struct Names {
  const char *const *items;
  size_t count;
} Names;

static void keep_step(irk_module *handle, void *context) {
  const Names *const names = context;
  Module *const module = driver_edit(handle);
  if (module)
    keep_functions(module, names->items, names->count, &handle->reading.findings);
}

irk_status irk_module_keep_functions(irk_module *module, const char *const *names, size_t count) {
  return driver_run(module, keep_step, &(Names){names, count});
}

static void convert_step(irk_module *handle, void *context) {
  (void)context;
  driver_convert(handle);
}

irk_status irk_module_convert(irk_module *module) { return driver_run(module, convert_step, NULL); }

typedef struct WriteRequest {
  irk_format format;
  uint32_t flags;
  Sink sink;
  bool stored;
} WriteRequest;

static void write_step(irk_module *handle, void *context) {
  WriteRequest *const request = context;
  request->stored = driver_write(handle, request->format, request->flags, request->sink);
}

irk_status irk_module_write(irk_module *module, irk_format format, uint32_t flags, irk_write_function *write,
                            void *context) {
  if (format != IRK_TEXT && format != IRK_BITCODE)
    return IRK_MISUSE;
  WriteRequest request = {.format = format, .flags = flags, .sink = {write, context}};
  irk_status status = irk_module_convert(module);
  if (status == IRK_OK)
    status = driver_run(module, write_step, &request);
  module->reading.unusable |= (flags & IRK_WRITE_LAST_USE) != 0;
  return status == IRK_OK && !request.stored ? IRK_IO_ERROR : status;
}

void irk_module_close(irk_module *module) {
  if (!module)
    return;
  linkage_close(module->linkage);
  team_free(&module->team);
  module_free(&module->reading.module);
  arena_free(&module->reading.arena);
  arena_free(&module->answer);
  arena_free(&module->arena);
  heap_release(module->heap);
  free(module);
}
