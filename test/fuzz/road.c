#include "road.h"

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

static void show_diagnostics(irk_module *module, irk_status status) {
  if (status == IRK_INVALID && !irk_module_diagnostic_count(module))
    abort(); // a refusal must say why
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

static void expect_valid(const Written *written) {
  irk_input *input = NULL;
  irk_module *module = NULL;
  if (irk_input_open_memory(written->bytes, written->size, "output", &input) != IRK_OK)
    return;
  irk_module_open(input, 0, NULL, &module);
  if (module && irk_module_verify(module) == IRK_INVALID)
    abort(); // what was written for a valid module must be valid
  irk_module_close(module);
  irk_input_close(input);
}

static void travel(const irk_input *input, uint32_t index, uint32_t target, bool verifying) {
  static Written written;
  irk_options options = irk_default_options();
  options.target_release = target;
  options.flags = IRK_REMARKS | IRK_DROP_BAD_DEBUG_INFO;
  options.error_limit = 20;
  options.threads = 1;
  irk_module *module = NULL;
  irk_module_open(input, index, &options, &module);
  if (!module)
    return;
  if (verifying)
    irk_module_verify(module);
  else
    walk(module);
  show_diagnostics(module, irk_module_convert(module));
  for (irk_format format = IRK_TEXT; format <= IRK_BITCODE; format++) {
    written.size = 0;
    if (irk_module_write(module, format, 0, keep_bytes, &written) == IRK_OK && verifying)
      expect_valid(&written);
  }
  irk_module_close(module);
}

int travel_road(const uint8_t *data, size_t size, bool (*is_wanted)(const Unit *unit)) {
  // The size picks the target release, or none, so that an input stays a file that the tools can take.
  const uint32_t pick = (uint32_t)(size % (RELEASE_NEWEST - RELEASE_OLDEST + 2));
  const uint32_t target = pick ? RELEASE_OLDEST + pick - 1 : 0;
  irk_input *input = NULL;
  if (irk_input_open_memory(data, size, "input", &input) != IRK_OK)
    return 0;
  for (uint32_t i = 0; i < input->units.count && i < MOST_MODULES; i++) {
    if (is_wanted(&input->units.items[i])) {
      travel(input, i, target, true);
      travel(input, i, target, false);
    }
  }
  irk_input_close(input);
  return 0;
}
