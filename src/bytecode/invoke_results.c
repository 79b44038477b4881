// The result of an invoke could be used wherever its normal block dominates, even if other paths, such as the
// unwind path, lead there too. A phi in that block now stands in for it, and is undef on those paths.
#include "bytecode/body.h"

// Many invokes with one normal block would need a square number of entries.
enum { ENTRIES_PER_OPERAND = 16 };

typedef struct Repair {
  BodyDecoder *b;
  const Body *body;
  DenseMap stand_ins; // by invoke
  uint64_t entries_left;
  bool begun;
} Repair;

static uint32_t normal_block(const Body *body, const Inst *invoke) {
  return value_index(call_blocks(body, invoke).items[0]);
}

static bool needs_stand_in(const Repair *repair, const Inst *invoke, const Inst *user, uint32_t operand) {
  Flow *const flow = &repair->b->flow;
  const uint32_t from = flow_block_of(flow, inst_index(repair->body, invoke));
  const uint32_t normal = normal_block(repair->body, invoke);
  uint32_t block = flow_block_of(flow, inst_index(repair->body, user));
  if (user->opcode == OP_PHI) {
    const uint32_t incoming = value_index(inst_operands(repair->body, user)[operand + 1]);
    if (block == normal && incoming == from)
      return false;
    block = incoming;
  }
  return flow_dominates(flow, normal, block) && !flow_edge_dominates(flow, from, normal, block);
}

static void list_entries(Repair *repair, const Inst *invoke, ValueId phi) {
  BodyDecoder *const b = repair->b;
  const uint32_t normal = normal_block(repair->body, invoke);
  const Blocks predecessors = flow_predecessors(&b->flow, normal);
  if (predecessors.count > repair->entries_left)
    no_modern_form(&b->d, "the results of too many invokes are used on their unwind paths");
  repair->entries_left -= predecessors.count;
  b->values.count = 0;
  for (uint32_t i = 0; i < predecessors.count; i++) {
    const uint32_t from = predecessors.items[i];
    if (block_terminator(repair->body, from) == invoke)
      push_value(b, inst_value(repair->body, invoke));
    else
      push_value(b, flow_dominates(&b->flow, normal, from) ? phi : constant_undef(b->d.module, invoke->type));
    push_value(b, value_make(VALUE_BLOCK, from));
  }
}

static ValueId add_stand_in(Repair *repair, const Inst *invoke) {
  BodyDecoder *const b = repair->b;
  if (!repair->begun)
    rewrite_begin(&b->rewriter, repair->body);
  repair->begun = true;
  return_to(&b->d, BLOCK_INSTRUCTIONS, invoke->pos);
  rewrite_before(&b->rewriter, repair->body->blocks.items[normal_block(repair->body, invoke)].first);
  const ValueId phi = rewrite_emit(&b->rewriter, OP_PHI, invoke->type, NULL, 0);
  list_entries(repair, invoke, phi);
  rewrite_set_operands(&b->rewriter, value_index(phi), b->values.items, b->values.count);
  report(b->d.findings, RULE_LIFTED, ALL_RELEASES, (Site){.pos = invoke->pos, .global = b->d.function},
         "%V, the result of an invoke, is used where the invoke may not have returned; there it is now undef",
         inst_value(repair->body, invoke));
  return phi;
}

static void repair_uses(Repair *repair, Arena *arena, const Inst *user) {
  for (uint32_t i = 0; i < user->operand_count; i++) {
    const ValueId value = inst_operands(repair->body, user)[i];
    const Inst *const invoke = value_inst(repair->body, value);
    if (!invoke || invoke->opcode != OP_INVOKE || !needs_stand_in(repair, invoke, user, i))
      continue;
    uint32_t *const stand_in = dense_slot(arena, &repair->stand_ins, value_index(value));
    if (!*stand_in)
      *stand_in = add_stand_in(repair, invoke);
    repair->b->rewriter.work.operands.items[user->first_operand + i] = (ValueId)*stand_in;
  }
}

void repair_invoke_results(BodyDecoder *b, Body *draft) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  Repair repair = {
      .b = b, .body = draft, .entries_left = (uint64_t)draft->operands.count * ENTRIES_PER_OPERAND};
  flow_begin(&b->flow, draft);
  for (uint32_t i = 0; i < draft->insts.count; i++)
    repair_uses(&repair, arena, &draft->insts.items[i]);
  if (repair.begun)
    rewrite_finish_into(&b->rewriter, draft);
  scratch_close(&scratch);
}
