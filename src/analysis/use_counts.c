#include "analysis/use_counts.h"

typedef struct Counter {
  const Module *module;
  Arena *arena;
  UseCounts *uses;
} Counter;

static uint64_t key_of(GlobalId function, ValueId value) {
  return (uint64_t)(value_is_constant(value) ? GLOBAL_NONE : function) << 32 | value;
}

uint32_t use_count(const UseCounts *uses, GlobalId function, ValueId value) {
  return hash_map_get(&uses->counts, key_of(function, value));
}

static void count_use(const Counter *counter, GlobalId function, ValueId value) {
  if (!value || value_kind(value) > VALUE_BLOCK)
    return;
  const bool is_first =
      ++*hash_map_slot(counter->arena, &counter->uses->counts, key_of(function, value)) == 1;
  if (!is_first || value_kind(value) != VALUE_CONSTANT)
    return;
  const Constant *const constant = constant_at(counter->module, value);
  for (uint32_t i = 0; i < constant->operand_count; i++)
    count_use(counter, value_global(constant->operands[0]), constant->operands[i]);
}

// LLVM keeps the blocks of a phi and the mask of a shuffle apart from their operands.
static bool is_use(const Inst *inst, uint32_t index) {
  return !(inst->opcode == OP_PHI && index % 2) && !(inst->opcode == OP_SHUFFLEVECTOR && index == 2);
}

static void count_body(const Counter *counter, const Body *body) {
  for (const Inst *inst = body->insts.items; inst < body->insts.items + body->insts.count; inst++) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      if (is_use(inst, i))
        count_use(counter, body->function, inst_operands(body, inst)[i]);
    }
  }
}

const UseCounts *count_uses(const Module *module, Arena *arena) {
  const Counter counter = {module, arena, ARENA_NEW(arena, UseCounts, 1)};
  for (uint32_t i = 0; i < module->order.count; i++) {
    const Global *const global = global_at(module, module->order.items[i]);
    for (size_t j = 0; j < GLOBAL_OPERAND_COUNT; j++)
      count_use(&counter, GLOBAL_NONE, global->operands[j]);
    if (global->body)
      count_body(&counter, global->body);
  }
  return counter.uses;
}
