#include "analysis/funclets.h"

// A `catchret` goes back to whatever is around the `catchswitch` of its pad.
static ValueId funclet_after(const Body *body, const Inst *terminator, ValueId funclet) {
  if (terminator->opcode != OP_CATCHRET)
    return funclet;
  const Inst *pad = terminator;
  for (uint32_t steps = 0; pad && pad->operand_count && steps < 3; steps++)
    pad = value_inst(body, inst_operands(body, pad)[0]);
  return pad ? inst_value(body, pad) : VALUE_NONE;
}

// Phis and debug records or calls may stand before the pad.
static ValueId funclet_at(const Body *body, uint32_t block, ValueId inherited) {
  for (const Inst *inst = &body->insts.items[body->blocks.items[block].first];
       inst < block_terminator(body, block); inst++) {
    if (inst->opcode == OP_CATCHPAD || inst->opcode == OP_CLEANUPPAD)
      return inst_value(body, inst);
  }
  return inherited;
}

const ValueId *find_funclets(const Body *body, Arena *arena) {
  ValueId *const funclets = ARENA_NEW(arena, ValueId, body->blocks.count);
  bool *const seen = ARENA_NEW(arena, bool, body->blocks.count);
  U32Array pending = {0};
  ARRAY_PUSH(arena, &pending, 0);
  while (pending.count) {
    const uint32_t block = ARRAY_POP(&pending);
    const Inst *const terminator = block_terminator(body, block);
    const Operands successors = successor_operands(body, terminator);
    for (uint32_t i = 0; i < successors.count; i++) {
      const uint32_t next = value_index(successors.items[i]);
      if (value_kind(successors.items[i]) != VALUE_BLOCK || seen[next])
        continue;
      seen[next] = true;
      funclets[next] = funclet_at(body, next, funclet_after(body, terminator, funclets[block]));
      ARRAY_PUSH(arena, &pending, next);
    }
  }
  return funclets;
}
