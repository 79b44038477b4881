// ir-extract: cuts a module down to some of its definitions, or deletes them from it.
#include "job.h"

#include <stdlib.h>

static void set_options(const Command *command, irk_options *options) {
  options->target_release = command->release;
  options->flags |= IRK_DROP_BAD_DEBUG_INFO;
}

static irk_status extract_chosen(const Command *command, irk_module *module) {
  const struct {
    Words names;
    irk_value_kind kind;
    bool are_patterns;
  } lists[] = {{command->functions, IRK_FUNCTION, false}, {command->function_patterns, IRK_FUNCTION, true},
               {command->variables, IRK_VARIABLE, false}, {command->variable_patterns, IRK_VARIABLE, true},
               {command->aliases, IRK_ALIAS, false},      {command->alias_patterns, IRK_ALIAS, true}};
  enum { LIST_COUNT = sizeof lists / sizeof *lists };
  size_t count = 0;
  for (size_t i = 0; i < LIST_COUNT; i++)
    count += lists[i].names.count;
  irk_symbol_choice *const choices = calloc(count + 1, sizeof *choices);
  if (!choices)
    return IRK_NO_MEMORY;
  for (size_t i = 0, next = 0; i < LIST_COUNT; i++) {
    for (size_t k = 0; k < lists[i].names.count; k++)
      choices[next++] = (irk_symbol_choice){lists[i].kind, lists[i].are_patterns, lists[i].names.items[k]};
  }
  const uint32_t flags = (command->delete_chosen ? IRK_EXTRACT_DELETE : 0U) |
                         (command->recursive ? IRK_EXTRACT_RECURSIVE : 0U) |
                         (command->keep_constants ? IRK_EXTRACT_KEEP_CONSTANTS : 0U);
  const irk_status status = irk_module_extract(module, choices, count, flags);
  free(choices);
  return status;
}

// Only what stays is verified, so that the rest need not be decoded.
static Status extract(Job *job, irk_module *module, irk_status status) {
  if (status == IRK_OK)
    status = extract_chosen(job->command, module);
  if (status == IRK_OK)
    status = irk_module_verify(module);
  return write_module(job, module, status, job->command->as_text ? IRK_TEXT : IRK_BITCODE, 0);
}

int main(int argc, char **argv) {
  static const Tool tool = {
      .id = IR_EXTRACT,
      .name = "ir-extract",
      .purpose = "Cuts LLVM IR down to the chosen definitions, and writes it to standard output.",
      .set_options = set_options,
      .handle_module = extract};
  return tool_main(&tool, argc, argv);
}
