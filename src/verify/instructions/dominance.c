// A value may be used only where every path from the entry has defined it. Unreachable code is exempt.
#include "verify/code.h"

// A phi uses a value at the end of the block that it comes from.
typedef struct Use {
  const Inst *definition;
  uint32_t defining_block;
  uint32_t user_block;
  uint32_t block; // where the value is needed
  bool by_phi;
} Use;

static bool follows_definition(CodeState *code, const Use *use) {
  if (use->defining_block != use->block)
    return flow_dominates(code->flow, use->defining_block, use->block);
  return use->by_phi || use->definition < code->inst || !flow_is_reachable(code->flow, use->block);
}

// The result of an invoke exists only along the edge to its first destination.
static bool follows_normal_edge(CodeState *code, const Use *use) {
  const Operands blocks = call_blocks(code->body, use->definition);
  const uint32_t normal = value_index(blocks.items[0]);
  if (use->by_phi && use->block == use->defining_block && use->user_block == normal)
    return true;
  return flow_edge_dominates(code->flow, use->defining_block, normal, use->block);
}

static COLD void refuse_use(CodeState *code, const Use *use, Releases releases, bool dominated) {
  const ValueId value = inst_value(code->body, use->definition);
  if (dominated)
    refuse(code, RULE_DOMINANCE, releases, "%V is used where its `%s` may not have returned normally", value,
           inst_keyword(use->definition));
  else if (use->by_phi)
    refuse(code, RULE_DOMINANCE, releases,
           "this `phi` takes %V from %V, but not every path through that block defines it", value,
           block_value(use->block));
  else if (use->definition == code->inst)
    refuse(code, RULE_DOMINANCE, releases, "%V uses itself, which only a `phi` may do", value);
  else if (use->defining_block == use->block)
    refuse(code, RULE_DOMINANCE, releases, "%V is used before it is defined", value);
  else
    refuse(code, RULE_DOMINANCE, releases, "%V is used in %V, but not every path to that block defines it",
           value, block_value(use->block));
  if (use->definition != code->inst)
    report_note(code->findings, site_of_inst(code->body, use->definition), "%V is defined here, in %V", value,
                block_value(use->defining_block));
}

void check_dominance(CodeState *code, uint32_t block, uint32_t index) {
  const ValueId *const operand = inst_operands(code->body, code->inst) + index;
  const bool by_phi = code->inst->opcode == OP_PHI;
  const Use use = {value_inst(code->body, *operand), flow_block_of(code->flow, value_index(*operand)), block,
                   by_phi ? value_index(operand[1]) : block, by_phi};
  const Opcode opcode = (Opcode)use.definition->opcode;
  if (!follows_definition(code, &use))
    refuse_use(code, &use, ALL_RELEASES, false);
  else if ((opcode == OP_INVOKE || opcode == OP_CALLBR) && !follows_normal_edge(code, &use))
    refuse_use(code, &use, opcode == OP_INVOKE ? ALL_RELEASES : EXCEPT(WITH_CALLBR_RESULTS_ON_ALL_EDGES),
               true);
}
