// Taking out the globals that lifting leaves without a purpose.
#include "lift/lifter.h"

#include "analysis/pointer_base.h"
#include "analysis/references.h"
#include "edit/fold.h"
#include "edit/remap.h"

static ValueId replacement_of(void *replacements, GlobalId id, bool for_block_address) {
  const ValueId replacement = for_block_address ? VALUE_NONE : (ValueId)dense_get(replacements, id);
  return replacement ? replacement : global_value(id);
}

void replace_globals(Module *module, DenseMap *replacements) {
  if (!replacements->capacity)
    return;
  for (uint32_t i = 0; i < module->order.count; i++) {
    if (dense_get(replacements, module->order.items[i]))
      global_at(module, module->order.items[i])->flags |= GLOBAL_REMOVED;
  }
  module_sweep_globals(module);
  Scratch scratch;
  remap_module(module, &(Mapping){.global = replacement_of, .context = replacements}, scratch_open(&scratch),
               NULL);
  scratch_close(&scratch);
}

typedef struct Liveness {
  const Module *module;
  Arena *arena;
  DenseMap unused; // GlobalId to what metadata is to hold in its place
  DenseMap seen;   // constants
  GlobalIdArray pending;
} Liveness;

static void note_use(Liveness *liveness, ValueId value) {
  if (dense_get(&liveness->unused, value_global(value))) {
    *dense_slot(liveness->arena, &liveness->unused, value_global(value)) = VALUE_NONE;
    ARRAY_PUSH(liveness->arena, &liveness->pending, value_global(value));
  }
  if (value_kind(value) != VALUE_CONSTANT || dense_get(&liveness->seen, value))
    return;
  *dense_slot(liveness->arena, &liveness->seen, value) = true;
  const Constant *const constant = constant_at(liveness->module, value);
  for (uint32_t i = 0; i < constant->operand_count; i++)
    note_use(liveness, constant->operands[i]);
}

static void note_uses(void *liveness, ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    note_use(liveness, values[i]);
}

void remove_unused_globals(Module *module, const GlobalIdArray *candidates) {
  if (!candidates->count)
    return;
  Scratch scratch;
  Liveness liveness = {.module = module, .arena = scratch_open(&scratch)};
  for (uint32_t i = 0; i < candidates->count; i++)
    *dense_slot(liveness.arena, &liveness.unused, candidates->items[i]) =
        constant_undef(module, global_at(module, candidates->items[i])->type);
  for (uint32_t i = 0; i < module->order.count; i++) {
    if (!dense_get(&liveness.unused, module->order.items[i]))
      ARRAY_PUSH(liveness.arena, &liveness.pending, module->order.items[i]);
  }
  const ReferenceWalk walk = {.module = module, .values = note_uses, .context = &liveness};
  while (liveness.pending.count)
    walk_global_references(&walk, ARRAY_POP(&liveness.pending));
  replace_globals(module, &liveness.unused);
  scratch_close(&scratch);
}

static ValueId final_aliasee(const Module *module, GlobalId id) {
  return strip_constant_casts(module, global_value(id), true);
}

bool lift_is_alias_of_declaration(const Module *module, GlobalId id) {
  if (global_at(module, id)->kind != GLOBAL_ALIAS)
    return false;
  const GlobalId target = value_global(final_aliasee(module, id));
  return target && global_is_declaration(global_at(module, target));
}

void lift_aliases_of_declarations(Module *module) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  DenseMap replacements = {0};
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    if (lift_is_alias_of_declaration(module, id))
      *dense_slot(arena, &replacements, id) =
          fold_cast(module, OP_BITCAST, final_aliasee(module, id), global_at(module, id)->type);
  }
  replace_globals(module, &replacements);
  scratch_close(&scratch);
}
