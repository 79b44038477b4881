// The order in which text has the entries of a ThinLTO summary, and their numbers.
#include "text/summary_text.h"

#include "support/sort.h"

static int compare_rows(const void *left, const void *right, const void *context) {
  (void)context;
  const SummaryRow *const a = left;
  const SummaryRow *const b = right;
  return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : str_compare(a->name, b->name);
}

static SummaryRows sorted(SummaryRows rows) {
  sort_stable(rows.items, rows.count, sizeof(SummaryRow), compare_rows, NULL);
  return rows;
}

static void add_row(Arena *arena, SummaryRows *rows, uint64_t key, Str name, uint32_t index) {
  ARRAY_PUSH(arena, rows, (SummaryRow){.key = key, .name = name, .index = index});
}

static SummaryRows module_rows(const Module *module, Arena *arena) {
  const bool by_path = releases_have(WITH_MODULES_IN_PATH_ORDER, module->release);
  SummaryRows rows = {0};
  for (uint32_t i = 0; i < module->summary->modules.count; i++) {
    const SummaryModule *const entry = &module->summary->modules.items[i];
    add_row(arena, &rows, by_path ? 0 : entry->number, module_string(module, (StrId)entry->path), i);
  }
  return sorted(rows);
}

static void add_global_row(const Module *module, Arena *arena, SummaryRows *rows, GlobalId global,
                           uint32_t value) {
  const bool named = summary_names_global(global_at(module, global));
  add_row(arena, rows, guid_of_global(module, global), named ? global_name(module, global) : STR(""), value);
}

// A module's own summary has an entry for each of its globals.
static SummaryRows value_rows(const Module *module, Arena *arena) {
  const Summary *const summary = module->summary;
  SummaryRows rows = {0};
  bool *const listed = ARENA_NEW(arena, bool, module->globals.count);
  for (uint32_t i = 1; i < summary->values.count; i++) {
    const SummaryValue *const value = &summary->values.items[i];
    if (value->global)
      add_global_row(module, arena, &rows, value->global, i);
    else
      add_row(arena, &rows, value->guid, STR(""), i);
    listed[value->global] = true;
  }
  for (uint32_t i = 0; i < module->order.count && !summary->is_combined; i++) {
    const GlobalId id = module->order.items[i];
    if (!listed[id] && summary_names_global(global_at(module, id)))
      add_global_row(module, arena, &rows, id, 0);
  }
  return sorted(rows);
}

static SummaryRows type_rows(const Module *module, Arena *arena) {
  SummaryRows rows = {0};
  for (uint32_t i = 0; i < module->summary->type_ids.count; i++) {
    const Str name = module_string(module, (StrId)module->summary->type_ids.items[i].name);
    add_row(arena, &rows, guid_of_name(name), name, i);
  }
  return sorted(rows);
}

static SummaryRows vtable_rows(const Module *module, Arena *arena) {
  SummaryRows rows = {0};
  for (uint32_t i = 0; i < module->summary->compatible_vtables.count; i++)
    add_row(arena, &rows, 0, module_string(module, (StrId)module->summary->compatible_vtables.items[i].name),
            i);
  return sorted(rows);
}

static void number_entries(SummaryPlan *plan, Arena *arena) {
  for (uint32_t i = 0; i < plan->modules.count; i++)
    plan->module_numbers[plan->modules.items[i].index] = i;
  uint32_t next = plan->modules.count;
  for (uint32_t i = 0; i < plan->values.count; i++) {
    SummaryRow *const row = &plan->values.items[i];
    next += !i || row->key != row[-1].key;
    plan->value_numbers[row->index] = row->number = next - 1;
  }
  plan->first_vtable = next;
  next += plan->vtables.count;
  for (uint32_t i = 0; i < plan->types.count; i++)
    *hash_map_slot(arena, &plan->type_numbers, plan->types.items[i].key) = next + i + 1;
}

SummaryPlan plan_summary(const Module *module, Arena *arena) {
  SummaryPlan plan = {.module = module,
                      .module_numbers = ARENA_NEW(arena, uint32_t, module->summary->modules.count),
                      .value_numbers = ARENA_NEW(arena, uint32_t, module->summary->values.count)};
  plan.modules = module_rows(module, arena);
  plan.values = value_rows(module, arena);
  plan.types = type_rows(module, arena);
  plan.vtables = vtable_rows(module, arena);
  number_entries(&plan, arena);
  return plan;
}
