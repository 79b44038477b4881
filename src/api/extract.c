// Cutting a module down to the symbols that the caller chooses.
#include "api/api.h"

#include "edit/extract.h"

typedef struct ExtractRequest {
  const irk_symbol_choice *choices;
  size_t count;
  uint32_t flags;
} ExtractRequest;

// GLOBAL_UNDEFINED for what is no global.
static GlobalKind global_kind_of(irk_value_kind kind) {
  static const GlobalKind kinds[] = {[IRK_FUNCTION] = GLOBAL_FUNCTION,
                                     [IRK_VARIABLE] = GLOBAL_VARIABLE,
                                     [IRK_ALIAS] = GLOBAL_ALIAS,
                                     [IRK_IFUNC] = GLOBAL_IFUNC};
  return (size_t)kind < COUNT_OF(kinds) ? kinds[kind] : GLOBAL_UNDEFINED;
}

static void extract_step(irk_module *handle, void *context) {
  const ExtractRequest *const request = context;
  Module *const module = driver_edit(handle);
  if (!module)
    return;
  Findings *const findings = &handle->reading.findings;
  Scratch scratch;
  bool *const chosen = ARENA_NEW(scratch_open(&scratch), bool, module->globals.count);
  for (const irk_symbol_choice *choice = request->choices; choice != request->choices + request->count;
       choice++) {
    if (choice->is_pattern)
      choose_by_pattern(module, global_kind_of(choice->kind), choice->name, chosen, findings);
    else
      choose_by_name(module, global_kind_of(choice->kind), choice->name, chosen, findings);
  }
  const ExtractOptions options = {.delete_chosen = request->flags & IRK_EXTRACT_DELETE,
                                  .recursive = request->flags & IRK_EXTRACT_RECURSIVE,
                                  .keep_constants = request->flags & IRK_EXTRACT_KEEP_CONSTANTS};
  extract_globals(module, chosen, options, findings);
  scratch_close(&scratch);
}

irk_status irk_module_extract(irk_module *module, const irk_symbol_choice *choices, size_t count,
                              uint32_t flags) {
  static const irk_symbol_choice none;
  for (size_t i = 0; i < count; i++) {
    if (!global_kind_of(choices[i].kind))
      return IRK_MISUSE;
  }
  return driver_run(module, extract_step, &(ExtractRequest){count ? choices : &none, count, flags});
}
