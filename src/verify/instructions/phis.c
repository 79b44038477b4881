// A phi stands at the top of its block, and has one entry for each edge into that block.
#include "verify/code.h"
#include "verify/damage.h"

// What is known about one block as a predecessor of the block at hand.
typedef struct Predecessor {
  uint32_t edges;
  const Inst *phi; // the last one that listed it
  uint32_t listed; // how often that one did
  ValueId value;
} Predecessor;

static void note_edge(CodeState *code, uint32_t from) {
  report_note(code->findings, site_of_inst(code->body, block_terminator(code->body, from)), "%V ends here",
              block_value(from));
}

static bool check_entry(CodeState *code, const Inst *phi, uint32_t block, ValueId value, ValueId from) {
  Predecessor *const tally = &code->tallies.items[value_index(from)];
  if (tally->phi != phi)
    *tally = (Predecessor){tally->edges, phi, 0, value};
  if (UNLIKELY(tally->listed == tally->edges) &&
      uses_unknown(code->findings, block_terminator(code->body, value_index(from)), VALUE_BLOCK))
    return true; // it may have more edges
  if (UNLIKELY(!tally->edges))
    refuse(code, RULE_PHI, ALL_RELEASES, "%V has an entry for %V, which does not jump to %V",
           inst_value(code->body, phi), from, block_value(block));
  else if (UNLIKELY(++tally->listed > tally->edges))
    refuse(code, RULE_PHI, ALL_RELEASES, "%V has more entries for %V than the %u by which it jumps to %V",
           inst_value(code->body, phi), from, tally->edges, block_value(block));
  else if (UNLIKELY(tally->value != value) && folded(code, tally->value) != folded(code, value))
    refuse(code, RULE_PHI, ALL_RELEASES, "%V has two values for %V: %V and %V", inst_value(code->body, phi),
           from, tally->value, value);
  else
    return true;
  note_edge(code, value_index(from));
  return false;
}

static COLD bool check_none_missing(CodeState *code, const Inst *phi, uint32_t block, Blocks predecessors) {
  for (uint32_t i = 0; i < predecessors.count; i++) {
    const uint32_t from = predecessors.items[i];
    const Predecessor *const tally = &code->tallies.items[from];
    if (tally->phi == phi && tally->listed == tally->edges)
      continue;
    if (tally->phi == phi)
      refuse(code, RULE_PHI, ALL_RELEASES,
             "%V needs %u entries for %V, one for each of its edges to %V, but has %u",
             inst_value(code->body, phi), tally->edges, block_value(from), block_value(block), tally->listed);
    else
      refuse(code, RULE_PHI, ALL_RELEASES, "%V has no entry for %V, which jumps to %V",
             inst_value(code->body, phi), block_value(from), block_value(block));
    note_edge(code, from);
    return false;
  }
  return true;
}

static bool check_entries(CodeState *code, const Inst *phi, uint32_t block, Blocks predecessors) {
  const ValueId *const operands = inst_operands(code->body, phi);
  const bool is_sound = !damaged_block(code->module, code->body);
  if (UNLIKELY(!is_sound) && uses_unknown(code->findings, phi, VALUE_BLOCK))
    return true;
  if (!phi->operand_count && !predecessors.count && module_was_parsed(code->module))
    refuse(code, RULE_PHI, EXCEPT(WITH_EMPTY_PHIS), "%V has no entries", inst_value(code->body, phi));
  for (uint32_t i = 0; i < phi->operand_count; i += 2) {
    if (!check_entry(code, phi, block, operands[i], operands[i + 1]))
      return false;
  }
  return (phi->operand_count / 2 == predecessors.count && is_sound) ||
         check_none_missing(code, phi, block, predecessors);
}

// One wrong edge spoils all the phis of a block, so only the first is reported.
static void check_block(CodeState *code, uint32_t block, const Inst *phi, const Inst *end) {
  const Blocks predecessors = flow_predecessors(code->flow, block);
  for (uint32_t i = 0; i < predecessors.count; i++)
    code->tallies.items[predecessors.items[i]].edges++;
  for (code->inst = phi; code->inst < end; code->inst++) {
    if (code->inst->opcode == OP_PHI && !check_entries(code, code->inst, block, predecessors))
      break;
  }
  for (uint32_t i = 0; i < predecessors.count; i++)
    code->tallies.items[predecessors.items[i]].edges = 0;
}

// Returns the end of the block's last phi.
static const Inst *check_positions(CodeState *code, const Inst *first, const Inst *end) {
  while (end > first && end[-1].opcode != OP_PHI)
    end--;
  const Inst *other = NULL;
  for (code->inst = first; code->inst < end; code->inst++) {
    if (code->inst->opcode == OP_PHI && other) {
      refuse(code, RULE_PHI, ALL_RELEASES,
             "%V must stand at the top of its block, where only phis may come before it",
             inst_value(code->body, code->inst));
      report_note(code->findings, site_of_inst(code->body, other), "this `%s` comes before it",
                  inst_keyword(other));
      break;
    }
    // No debug info may stand before a phi either, unless LLVM drops it first.
    if (code->inst->opcode != OP_PHI && !other &&
        (inst_counts_in(code, code->inst) || code->facts->debug_calls_seen))
      other = code->inst;
  }
  return end;
}

void check_phis(CodeState *code) {
  const Body *const body = code->body;
  code->tallies.count = 0;
  ARRAY_RESERVE(code->arena, &code->tallies, body->blocks.count);
  memset(code->tallies.items, 0, body->blocks.count * sizeof(Predecessor));
  for (uint32_t block = 0; block < body->blocks.count; block++) {
    const Inst *const first = inst_at(code, body->blocks.items[block].first);
    const Inst *const end = check_positions(code, first, first + body->blocks.items[block].count);
    if (end > first)
      check_block(code, block, first, end);
  }
}
