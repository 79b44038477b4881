#include "analysis/use_counts.h"

typedef struct UseWalk {
  const Module *module;
  UseVisitor *visit;
  void *context;
} UseWalk;

static void walk_use(const UseWalk *walk, Use use) {
  if (!use.value || value_kind(use.value) > VALUE_BLOCK)
    return;
  if (!walk->visit(walk->context, &use) || value_kind(use.value) != VALUE_CONSTANT)
    return;
  const Constant *const constant = constant_at(walk->module, use.value);
  for (uint32_t i = 0; i < constant->operand_count; i++)
    walk_use(walk, (Use){value_global(constant->operands[0]), constant->operands[i], use.value, i});
}

// LLVM keeps the blocks of a phi and the mask of a shuffle apart from their operands.
static bool is_use(const Inst *inst, uint32_t index) {
  return !(inst->opcode == OP_PHI && index % 2) && !(inst->opcode == OP_SHUFFLEVECTOR && index == 2);
}

static void walk_body(const UseWalk *walk, const Body *body) {
  for (const Inst *inst = body->insts.items; inst < body->insts.items + body->insts.count; inst++) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      if (is_use(inst, i))
        walk_use(walk, (Use){body->function, inst_operands(body, inst)[i], inst_value(body, inst), i});
    }
  }
}

void walk_uses(const Module *module, UseVisitor *visit, void *context) {
  const UseWalk walk = {module, visit, context};
  for (uint32_t i = 0; i < module->order.count; i++) {
    const Global *const global = global_at(module, module->order.items[i]);
    for (uint32_t k = 0; k < GLOBAL_OPERAND_COUNT; k++)
      walk_use(&walk, (Use){GLOBAL_NONE, global->operands[k], global_value(module->order.items[i]), k});
    if (global->body)
      walk_body(&walk, global->body);
  }
}

typedef struct Counter {
  Arena *arena;
  UseCounts *uses;
} Counter;

static bool count_use(void *context, const Use *use) {
  const Counter *const counter = context;
  return ++*hash_map_slot(counter->arena, &counter->uses->counts, use_key(use->function, use->value)) == 1;
}

const UseCounts *count_uses(const Module *module, Arena *arena) {
  Counter counter = {arena, ARENA_NEW(arena, UseCounts, 1)};
  walk_uses(module, count_use, &counter);
  return counter.uses;
}

uint32_t use_count(const UseCounts *uses, GlobalId function, ValueId value) {
  return hash_map_get(&uses->counts, use_key(function, value));
}
