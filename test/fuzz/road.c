#include "road.h"

#include <stdio.h>
#include <stdlib.h>

// So that a small input with a huge output does not look like a hang or exhaust memory.
enum { LARGEST_OUTPUT = 1 << 20, MOST_MODULES = 4 };

typedef struct Written {
  char bytes[LARGEST_OUTPUT];
  size_t size;
} Written;

static bool keep_bytes(void *context, const void *data, size_t size) {
  Written *const written = context;
  if (size > LARGEST_OUTPUT - written->size)
    return false;
  memcpy(written->bytes + written->size, data, size);
  written->size += size;
  return true;
}

static _Noreturn void fail(const char *fault, uint32_t target, irk_module *module) {
  (void)fprintf(stderr, "road: %s, with target release %u\n", fault, target);
  for (uint32_t i = 0; i < irk_module_diagnostic_count(module); i++) {
    const irk_diagnostic *const diagnostic = irk_module_diagnostic(module, i);
    if (diagnostic->severity == IRK_ERROR)
      (void)fprintf(stderr, "road: %s\n", diagnostic->message);
  }
  abort();
}

void show_diagnostics(irk_module *module, irk_status status, uint32_t target) {
  if (status == IRK_INVALID && !irk_module_diagnostic_count(module))
    fail("a refusal does not say why", target, module);
  for (uint32_t i = 0; i < irk_module_diagnostic_count(module); i++)
    irk_module_diagnostic(module, i);
}

static void walk(irk_module *module) {
  for (uint32_t g = 0; g < irk_global_count(module); g++) {
    const irk_value global = irk_global(module, g);
    irk_materialize(module, global);
    const irk_value entry = irk_block(module, global, 0);
    for (uint32_t i = 0; i < irk_instruction_count(module, entry); i++)
      irk_text(module, irk_instruction(module, entry, i));
  }
}

static void expect_valid(const Written *written, irk_format format, uint32_t target) {
  irk_input *input = NULL;
  irk_module *module = NULL;
  if (irk_input_open_memory(written->bytes, written->size, "output", &input) != IRK_OK)
    return;
  irk_options options = irk_default_options();
  options.verdict_release = target;
  irk_module_open(input, 0, &options, &module);
  if (module && irk_module_verify(module) == IRK_INVALID)
    fail(format == IRK_TEXT ? "a valid module gives invalid text" : "a valid module gives invalid bitcode",
         target, module);
  irk_module_close(module);
  irk_input_close(input);
}

irk_options road_options(uint32_t target) {
  irk_options options = irk_default_options();
  options.target_release = target;
  options.flags = IRK_REMARKS | IRK_DROP_BAD_DEBUG_INFO;
  options.error_limit = 20;
  options.threads = 1;
  return options;
}

void write_and_check(irk_module *module, uint32_t target, bool is_valid) {
  static Written written;
  for (irk_format format = IRK_TEXT; format <= IRK_BITCODE; format++) {
    written.size = 0;
    if (irk_module_write(module, format, 0, keep_bytes, &written) == IRK_OK && is_valid)
      expect_valid(&written, format, target);
  }
  written.size = 0;
  irk_module_write(module, IRK_TEXT, IRK_WRITE_STABLE, keep_bytes, &written);
}

// Returns false if the module could not even be opened.
static bool travel(const irk_input *input, uint32_t index, uint32_t target, bool verifying) {
  const irk_options options = road_options(target);
  irk_module *module = NULL;
  const irk_status status = irk_module_open(input, index, &options, &module);
  if (!module)
    return false;
  if (verifying)
    irk_module_verify(module);
  else
    walk(module);
  show_diagnostics(module, irk_module_convert(module), target);
  write_and_check(module, target, verifying);
  irk_module_close(module);
  return status == IRK_OK;
}

uint32_t target_of(Str bytes) {
  uint32_t sum = 0;
  for (size_t i = 0; i < bytes.size; i++)
    sum += (uint8_t)bytes.data[i];
  const uint32_t choice = sum % (RELEASE_NEWEST - RELEASE_OLDEST + 2);
  return choice ? RELEASE_OLDEST + choice - 1 : 0;
}

bool travel_road(Str bytes, UnitFilter *is_wanted) {
  irk_input *input = NULL;
  if (irk_input_open_memory(bytes.data, bytes.size, "input", &input) != IRK_OK)
    return false;
  const uint32_t target = target_of(bytes);
  bool wanted = false;
  for (uint32_t i = 0; i < input->units.count && i < MOST_MODULES; i++) {
    if (!is_wanted(&input->units.items[i]))
      continue;
    wanted = true;
    if (travel(input, i, target, false))
      travel(input, i, target, true);
  }
  irk_input_close(input);
  return wanted;
}
