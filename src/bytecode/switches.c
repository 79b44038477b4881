// A switch could list a value twice. Only its first case was ever taken, and today the others are an error.
#include "bytecode/body.h"

static uint64_t edge_key(ValueId from, ValueId to) { return (uint64_t)from << 32 | to; }

Operand lift_switch(BodyDecoder *b) {
  BytecodeDecoder *const d = &b->d;
  if (!kind_is_integer(kind_of(d, b->inst.type)))
    no_modern_form(d, "a `switch` on %T has no modern form", lifted(d, b->inst.type));
  push_value(b, take_value(b, b->inst.type));
  push_value(b, take_block_number(b));
  hash_map_clear(&b->seen);
  while (numbers_left(b)) {
    const ValueId value = take_value(b, b->inst.type);
    const ValueId target = take_block_number(b);
    if (constant_kind(d->module, value) != CONSTANT_INT)
      no_modern_form(d, "a case of a `switch` is not a plain number");
    if ((*hash_map_slot(d->arena, &b->seen, value))++) {
      ++*hash_map_slot(d->arena, &b->dropped_edges, edge_key(b->block, target));
    } else {
      push_value(b, value);
      push_value(b, target);
    }
  }
  rewrite_emit(&b->rewriter, OP_SWITCH, TY_VOID, b->values.items, b->values.count);
  return NO_RESULT;
}

static void trim_phi(BodyDecoder *b, ValueId block, Inst *phi) {
  ValueId *const operands = inst_operands(&b->rewriter.work, phi);
  uint32_t kept = 0;
  hash_map_clear(&b->seen);
  for (uint32_t i = 0; i < phi->operand_count; i += 2) {
    const ValueId from = operands[i + 1];
    if ((*hash_map_slot(b->d.arena, &b->seen, from))++ >=
        hash_map_get(&b->dropped_edges, edge_key(from, block))) {
      operands[kept++] = operands[i];
      operands[kept++] = from;
    }
  }
  phi->operand_count = kept;
}

void drop_phi_entries(BodyDecoder *b) {
  const Rewriter *const rewriter = &b->rewriter;
  for (uint32_t number = 0; b->dropped_edges.count && number < rewriter->work.blocks.count; number++) {
    const ValueId block = value_make(VALUE_BLOCK, number);
    for (uint32_t i = rewrite_first(rewriter, block); rewrite_inst(rewriter, i)->opcode == OP_PHI;
         i = rewriter->links.items[i].next)
      trim_phi(b, block, rewrite_inst(rewriter, i));
  }
}
