#include "analysis/used_globals.h"

#include "analysis/references.h"

static void mark_global(bool *used, ValueId value) {
  if (value_kind(value) == VALUE_GLOBAL || value_kind(value) == VALUE_MD_GLOBAL)
    used[value_index(value)] = true;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it has the type of any visitor
static void mark_globals(void *used, ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    mark_global(used, values[i]);
}

const bool *find_used_globals(const Module *module, Arena *arena) {
  bool *const used = ARENA_NEW(arena, bool, module->globals.count);
  for (uint32_t i = 0; i < constant_count(module); i++) {
    const Constant *const constant = constant_at(module, (ValueId)i);
    for (uint32_t k = 0; k < constant->operand_count; k++)
      mark_global(used, constant->operands[k]);
  }
  walk_module_references(&(ReferenceWalk){.module = module,
                                          .values = mark_globals,
                                          .context = used,
                                          .ignored_kinds = ~(1U << VALUE_GLOBAL | 1U << VALUE_MD_GLOBAL)});
  return used;
}
