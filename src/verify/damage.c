#include "verify/damage.h"

// These rules look at where a value comes from or at the instructions around, and some may be missing.
static bool needs_whole_body(Rule rule) {
  static const Rule rules[] = {RULE_MUSTTAIL,          RULE_SWIFTERROR,   RULE_FUNCLET,
                               RULE_CONVERGENCE,       RULE_STATEPOINT,   RULE_INTRINSIC_CONTEXT,
                               RULE_PREALLOCATED_CALL, RULE_LOCAL_ESCAPE, RULE_DEBUG_ASSIGN};
  for (size_t i = 0; i < COUNT_OF(rules); i++) {
    if (rule == rules[i])
      return true;
  }
  return false;
}

static bool needs_known_operands(Rule rule) {
  return rule == RULE_BUNDLE || rule == RULE_INTRINSIC_OPERAND || rule == RULE_UNWIND ||
         rule == RULE_NOT_IN_BITCODE;
}

static bool is_unknown(const Body *body, ValueId value) {
  if (value_kind(value) == VALUE_INST)
    return value_index(value) >= ARRAY_LAST(&body->blocks).first;
  return value == value_make(VALUE_BLOCK, body->blocks.count - 1);
}

bool uses_unknown(Findings *findings, const Inst *inst, ValueKind kind) {
  const Body *const body = findings->body;
  if (!inst || !damaged_block(findings->module, body))
    return false;
  findings_spend(findings, inst->operand_count);
  const ValueId *const operands = inst_operands(body, inst);
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    if (value_kind(operands[i]) == kind && is_unknown(body, operands[i]))
      return true;
  }
  return false;
}

static bool is_in_doubt(Findings *findings, Rule rule, Site site) {
  const Body *const body = findings->body;
  if (site.global != body->function)
    return false;
  return is_unknown(body, site.local) ||
         (needs_known_operands(rule) && uses_unknown(findings, value_inst(body, site.local), VALUE_INST));
}

static bool is_at_stand_in(Findings *findings, Site site) {
  const Inst *const inst =
      site.global == findings->body->function ? value_inst(findings->body, site.local) : NULL;
  return inst && inst->opcode == OP_INDIRECTBR && uses_unknown(findings, inst, VALUE_BLOCK);
}

void drop_doubtful_findings(Findings *findings, uint32_t first) {
  uint32_t kept = first;
  for (uint32_t i = first; i < findings->list.count; i++) {
    const Finding finding = findings->list.items[i];
    if (!needs_whole_body(finding.rule) && !is_at_stand_in(findings, finding.site) &&
        !is_in_doubt(findings, finding.rule, finding.site) &&
        !is_in_doubt(findings, finding.rule, finding.note_site))
      findings->list.items[kept++] = finding;
  }
  findings->list.count = kept;
}
