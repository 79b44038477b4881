// Writing a converted module, in a format that can hold it.
#include "driver/driver.h"

#include "bitcode/writer.h"
#include "text/text.h"

typedef struct Writing {
  const Module *module;
  irk_format format;
  uint32_t flags;
  Sink sink;
  bool is_changed;
  bool failed;
} Writing;

static bool write_piece(void *context, const void *data, size_t size) {
  Writing *const writing = context;
  writing->failed = !writing->sink.write(writing->sink.context, data, size);
  return !writing->failed;
}

// A view of the module in which no body is loaded, but for those that a blockaddress points into.
static const Module *without_bodies(Arena *arena, const Module *module) {
  Module *const view = arena_copy(arena, module, sizeof *module);
  view->globals.items = arena_copy(arena, module->globals.items, module->globals.count * sizeof(Global));
  for (uint32_t i = 0; i < view->globals.count; i++)
    view->globals.items[i].body = NULL;
  for (uint32_t i = 0; i < constant_count(module); i++) {
    const GlobalId function = function_pointed_into(module, i);
    global_at(view, function)->body = global_at(module, function)->body;
  }
  return view;
}

static void write_text(const Writing *writing, const Sink *sink) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  const TextWriteOptions options = {.show_annotations = writing->flags & IRK_WRITE_ANNOTATIONS,
                                    .stable = writing->flags & IRK_WRITE_STABLE};
  const bool hiding = writing->flags & IRK_WRITE_NO_BODIES;
  text_write(hiding ? without_bodies(arena, writing->module) : writing->module, &options, sink);
  scratch_close(&scratch);
}

static void write_module(void *context) {
  const Writing *const writing = context;
  const Sink sink = {write_piece, context};
  const BitcodeWriteOptions options = {.module_hash = writing->flags & IRK_WRITE_MODULE_HASH,
                                       .is_changed = writing->is_changed,
                                       .drops_bodies = writing->flags & IRK_WRITE_LAST_USE};
  if (writing->format == IRK_TEXT)
    write_text(writing, &sink);
  else
    bitcode_write(writing->module, &options, &sink);
}

// A module that has not been verified is written however wrong it is.
static bool format_can_express(Reading *reading, irk_format format) {
  Findings *const findings = &reading->findings;
  if (format == IRK_TEXT)
    return !is_verified(reading) || text_can_express(&reading->module, findings);
  bool can = true;
  for (uint32_t i = 0; i < findings->list.count; i++) {
    Finding *const finding = &findings->list.items[i];
    if (finding->rule == RULE_NOT_IN_BITCODE && releases_have(finding->releases, reading->module.release)) {
      finding->rule = RULE_INEXPRESSIBLE;
      can = false;
    }
  }
  return can;
}

bool driver_write(Driver *driver, irk_format format, uint32_t flags, Sink sink) {
  Writing writing = {.module = &driver->reading.module,
                     .format = format,
                     .flags = flags,
                     .sink = sink,
                     .is_changed = driver->reading.is_changed};
  if (!format_can_express(&driver->reading, format) || !(guard_try(write_module, &writing) || writing.failed))
    guard_fail();
  return !writing.failed;
}
