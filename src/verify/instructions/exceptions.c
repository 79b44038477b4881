// Pads, and the edges that lead to them.
#include "verify/code.h"

// The first landingpad or resume of a function sets the type for the others.
typedef struct Handling {
  CodeState *code;
  const Inst *type_setter;
  TypeId type;
  bool personality_checked;
  bool has_funclets;
} Handling;

static void find_leaders(CodeState *code) {
  const Body *const body = code->body;
  code->leaders.count = 0;
  for (uint32_t block = 0; block < body->blocks.count; block++) {
    const Inst *inst = inst_at(code, body->blocks.items[block].first);
    while (inst->opcode == OP_PHI || inst_counts_in(code, inst) != ALL_RELEASES)
      inst++;
    ARRAY_PUSH(code->arena, &code->leaders, inst_index(body, inst));
  }
}

const Inst *block_pad(const CodeState *code, ValueId block) {
  const Inst *const leader = inst_at(code, code->leaders.items[value_index(block)]);
  return is_pad(leader) ? leader : NULL;
}

ValueId unwind_destination(const Body *body, const Inst *terminator) {
  const ValueId *const operands = inst_operands(body, terminator);
  switch (terminator->opcode) {
  case OP_INVOKE: return call_blocks(body, terminator).items[1];
  case OP_CLEANUPRET: return terminator->operand_count > 1 ? operands[1] : VALUE_NONE;
  case OP_CATCHSWITCH:
    return terminator->flags & FLAG_UNWINDS ? operands[terminator->operand_count - 1] : VALUE_NONE;
  default: return VALUE_NONE;
  }
}

static void check_personality(Handling *handling, const Inst *inst) {
  CodeState *const code = handling->code;
  const GlobalId function = code->body->function;
  if (!handling->personality_checked && !current_function(code)->personality) {
    refuse(code, RULE_PERSONALITY, ALL_RELEASES, "`%s` needs a personality function, but %G has none",
           inst_keyword(inst), function);
    report_note(code->findings, site_of_global(code->module, function), "%G is defined here", function);
  }
  handling->personality_checked = true;
}

static void check_exception_type(Handling *handling, const Inst *inst, TypeId type) {
  CodeState *const code = handling->code;
  if (!handling->type_setter) {
    handling->type_setter = inst;
    handling->type = type;
  }
  const Releases differ = types_differ(code, type, handling->type);
  if (!differ)
    return;
  refuse(code, mismatch_rule(differ, RULE_LANDINGPAD), differ,
         "this `%s` has type %T, but exceptions in %G have type %T", inst_keyword(inst), type,
         code->body->function, handling->type);
  report_note(code->findings, site_of_inst(code->body, handling->type_setter),
              "this `%s` gives them that type", inst_keyword(handling->type_setter));
}

static void check_clauses(CodeState *code, const Inst *pad) {
  if (!pad->operand_count && !(pad->flags & FLAG_CLEANUP))
    refuse(code, RULE_LANDINGPAD, ALL_RELEASES, "a `landingpad` needs `cleanup`, `catch` or `filter`");
  for (uint32_t i = 0; i < pad->operand_count; i++) {
    const ValueId clause = inst_operands(code->body, pad)[i];
    const TypeKind type = type_kind(code->module, type_of(code, clause));
    const ConstantKind kind = constant_kind(code->module, clause);
    if (!value_is_constant(clause))
      refuse(code, RULE_LANDINGPAD, ALL_RELEASES, "a clause must be a constant, not %V", clause);
    else if (type != TYPE_ARRAY && type != TYPE_POINTER)
      refuse(code, RULE_LANDINGPAD, ALL_RELEASES, "`catch` needs a pointer, but %V has type %T", clause,
             type_of(code, clause));
    else if (type == TYPE_ARRAY && kind != CONSTANT_AGGREGATE && kind != CONSTANT_ZERO)
      refuse(code, RULE_LANDINGPAD, ALL_RELEASES,
             "`filter` needs a list of pointers or zeroinitializer, not %T %V", type_of(code, clause),
             clause);
  }
}

static bool may_enter(const CodeState *code, const Inst *terminator, const Inst *pad, ValueId block) {
  const Body *const body = code->body;
  const bool unwinds_here = unwind_destination(body, terminator) == block;
  if (pad->opcode == OP_CATCHPAD)
    return inst_value(body, terminator) == inst_operands(body, pad)[0] && !unwinds_here;
  if (terminator->opcode == OP_INVOKE)
    return unwinds_here && call_blocks(body, terminator).items[0] != block;
  // A catchswitch or cleanupret that leads to the wrong kind of pad is reported for itself.
  return terminator->opcode == OP_CATCHSWITCH || terminator->opcode == OP_CLEANUPRET;
}

static void check_ways_in(CodeState *code, const Inst *pad, uint32_t block) {
  const Blocks predecessors = flow_predecessors(code->flow, block);
  if (!block)
    refuse(code, RULE_UNWIND, ALL_RELEASES, "a `%s` cannot be in the entry block", inst_keyword(pad));
  for (uint32_t i = 0; i < predecessors.count; i++) {
    code->inst = block_terminator(code->body, predecessors.items[i]);
    if (may_enter(code, code->inst, pad, block_value(block)))
      continue;
    refuse(code, RULE_UNWIND, ALL_RELEASES, "this `%s` cannot lead to %V, which can only be reached %s",
           inst_keyword(code->inst), block_value(block),
           pad->opcode == OP_CATCHPAD ? "as a handler of its own `catchswitch`" : "by unwinding");
    report_note(code->findings, site_of_inst(code->body, pad), "%V starts with this `%s`", block_value(block),
                inst_keyword(pad));
  }
}

static void check_position(CodeState *code, const Inst *pad, uint32_t block) {
  const Inst *before = inst_at(code, code->body->blocks.items[block].first);
  while (before < pad && (before->opcode == OP_PHI || !inst_counts_in(code, before))) {
    findings_spend(code->findings, 1);
    before++;
  }
  const bool leads = block_pad(code, block_value(block)) == pad;
  if (before < pad) {
    refuse(code, RULE_UNWIND, leads ? inst_counts_in(code, before) : ALL_RELEASES,
           "a `%s` must be the first instruction of its block, after any phis", inst_keyword(pad));
    report_note(code->findings, site_of_inst(code->body, before), "this `%s` comes before it",
                inst_keyword(before));
  }
  if (leads)
    check_ways_in(code, pad, block);
}

static bool has_pad(const CodeState *code, ValueId block) {
  const Inst *inst = inst_at(code, code->leaders.items[value_index(block)]);
  while (!is_pad(inst) && !opcode_is_terminator((Opcode)inst->opcode)) {
    findings_spend(code->findings, 1);
    inst++;
  }
  return is_pad(inst);
}

// A pad that is not at the top of its block is reported for itself, as is one that could not be parsed.
static void check_unwind_edge(CodeState *code, const Inst *terminator) {
  const ValueId destination = unwind_destination(code->body, terminator);
  if (!destination)
    return;
  const Inst *const pad = block_pad(code, destination);
  const bool from_funclet = terminator->opcode != OP_INVOKE;
  if (pad ? !from_funclet || pad->opcode != OP_LANDINGPAD
          : has_pad(code, destination) || damaged_block(code->module, code->body))
    return;
  refuse(code, RULE_UNWIND, ALL_RELEASES, "this `%s` unwinds to %V, which must then start with %s",
         inst_keyword(terminator), destination,
         from_funclet ? "a `cleanuppad` or `catchswitch`" : "a `landingpad`, `cleanuppad` or `catchswitch`");
  report_note(code->findings, site_of_block(code->body, value_index(destination)), "%V starts here",
              destination);
}

static void check_handling_inst(Handling *handling, const Inst *inst, uint32_t block) {
  CodeState *const code = handling->code;
  code->inst = inst;
  if (is_pad(inst) || inst->opcode == OP_RESUME)
    check_personality(handling, inst);
  if (inst->opcode == OP_RESUME)
    check_exception_type(handling, inst, type_of(code, inst_operands(code->body, inst)[0]));
  if (inst->opcode == OP_LANDINGPAD) {
    check_exception_type(handling, inst, inst->type);
    check_clauses(code, inst);
  }
  check_unwind_edge(code, inst);
  if (is_pad(inst))
    check_position(code, inst, block);
  handling->has_funclets |=
      is_funclet_pad(inst) || (inst->opcode >= OP_CLEANUPRET && inst->opcode <= OP_CATCHSWITCH);
}

void check_exception_handling(CodeState *code) {
  const Body *const body = code->body;
  Handling handling = {.code = code};
  find_leaders(code);
  const Inst *inst = body->insts.items;
  for (uint32_t block = 0; block < body->blocks.count; block++) {
    for (const Inst *const end = inst + body->blocks.items[block].count; inst < end; inst++) {
      if (is_pad(inst) || inst + 1 == end)
        check_handling_inst(&handling, inst, block);
    }
  }
  if (handling.has_funclets)
    check_funclets(code);
}
