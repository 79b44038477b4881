// The uses of every value, listed when the first is asked for.
#include "api/walk/lookups.h"

typedef struct NumberedUse {
  uint32_t number; // of the value
  irk_use use;
} NumberedUse;

typedef struct Listing {
  irk_module *handle;
  UseLists *lists; // while uses are gathered, `ends` counts them
  Arena *scratch;
  ARRAY(NumberedUse) found;
} Listing;

static bool gather(void *context, const Use *use) {
  Listing *const listing = context;
  UseLists *const lists = listing->lists;
  Arena *const arena = &listing->handle->reading.arena;
  uint32_t *const number = hash_map_slot(arena, &lists->numbers, use_key(use->function, use->value));
  if (!*number) {
    *number = lists->ends.count;
    ARRAY_PUSH(arena, &lists->ends, 0);
  }
  const irk_value user = public_value(listing->handle, use->function, use->user);
  ARRAY_PUSH(listing->scratch, &listing->found, (NumberedUse){*number, {user, use->operand}});
  return ++lists->ends.items[*number] == 1;
}

// A counting sort by value, which keeps the uses of each in their order.
static void list_uses(irk_module *handle, void *context) {
  (void)context;
  Scratch scratch;
  Arena *const arena = &handle->reading.arena;
  UseLists *const lists = ARENA_NEW(arena, UseLists, 1);
  Listing listing = {.handle = handle, .lists = lists, .scratch = scratch_open(&scratch)};
  ARRAY_PUSH(arena, &lists->ends, 0);
  walk_uses(module_of(handle), gather, &listing);
  for (uint32_t i = 0, start = 0; i < lists->ends.count; i++) {
    const uint32_t count = lists->ends.items[i];
    lists->ends.items[i] = start;
    start += count;
  }
  lists->uses = ARENA_NEW(arena, irk_use, listing.found.count);
  for (uint32_t i = 0; i < listing.found.count; i++)
    lists->uses[lists->ends.items[listing.found.items[i].number]++] = listing.found.items[i].use;
  lookups_of(handle)->uses = lists;
  scratch_close(&scratch);
}

static irk_status prepare_uses(irk_module *module) {
  if (is_walkable(module) && module->reading.lookups && module->reading.lookups->uses)
    return IRK_OK;
  const irk_status status = irk_materialize_all(module);
  if (status != IRK_OK || driver_answer(module, list_uses, NULL))
    return status;
  return module->out_of_memory ? IRK_NO_MEMORY : IRK_INVALID;
}

irk_status irk_uses(irk_module *module, irk_value value, const irk_use **uses, uint32_t *count) {
  *uses = NULL;
  *count = 0;
  const Found found = find(module, value);
  if (!found.id && is_walkable(module))
    return IRK_MISUSE;
  const irk_status status = prepare_uses(module);
  if (status != IRK_OK)
    return status;
  const UseLists *const lists = module->reading.lookups->uses;
  const uint32_t number = hash_map_get(&lists->numbers, use_key(found.function, found.id));
  if (number) {
    *uses = lists->uses + lists->ends.items[number - 1];
    *count = lists->ends.items[number] - lists->ends.items[number - 1];
  }
  return IRK_OK;
}
