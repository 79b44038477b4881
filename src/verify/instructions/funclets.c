// Funclets: the pads of a function form a tree, and each unwind edge leaves some of them and enters one.
#include "verify/code.h"

// Here a pad is a catchswitch, catchpad or cleanuppad, and null stands for the function itself.
typedef struct PadFacts {
  const Inst *exit;   // the first terminator that unwinds out of it
  const Inst *walker; // the pad from which a search for cycles last came by
} PadFacts;

typedef struct Funclets {
  CodeState *code;
  const Body *body;
  PadFacts *facts; // by instruction
} Funclets;

typedef const Inst *PadLink(const Funclets *funclets, const Inst *pad);

static PadFacts *facts_of(const Funclets *funclets, const Inst *pad) {
  return &funclets->facts[inst_index(funclets->body, pad)];
}

static bool is_nestable(const Inst *inst) { return inst && is_pad(inst) && inst->opcode != OP_LANDINGPAD; }

// The pad that an instruction names as its first operand.
static const Inst *parent_of(const Funclets *funclets, const Inst *inst) {
  if (inst->opcode == OP_LANDINGPAD)
    return NULL;
  const Inst *const parent = value_inst(funclets->body, inst_operands(funclets->body, inst)[0]);
  return is_nestable(parent) ? parent : NULL;
}

static void check_parent(const Funclets *funclets, const Inst *inst) {
  CodeState *const code = funclets->code;
  const ValueId value = inst_operands(funclets->body, inst)[0];
  const Inst *const parent = parent_of(funclets, inst);
  Opcode needed = inst->opcode == OP_CATCHPAD ? OP_CATCHSWITCH : OP_CLEANUPPAD;
  if (inst->opcode == OP_CATCHRET)
    needed = OP_CATCHPAD;
  if (inst->opcode != OP_CLEANUPPAD && inst->opcode != OP_CATCHSWITCH) {
    if (!parent || parent->opcode != needed)
      refuse(code, RULE_FUNCLET, ALL_RELEASES, "a `%s` belongs to a `%s`, but %V is none", inst_keyword(inst),
             opcode_info[needed].keyword, value);
  } else if (!is_funclet_pad(parent) &&
             !(constant_is_zero(code->module, value) && type_of(code, value) == TY_TOKEN)) {
    refuse(code, RULE_FUNCLET, ALL_RELEASES,
           "a `%s` must be within a `catchpad`, a `cleanuppad` or none, not %V", inst_keyword(inst), value);
  }
}

static void check_handlers(CodeState *code, const Inst *catchswitch) {
  const ValueId *const operands = inst_operands(code->body, catchswitch);
  const uint32_t end = catchswitch->operand_count - !!(catchswitch->flags & FLAG_UNWINDS);
  if (end <= 1)
    refuse(code, RULE_FUNCLET, ALL_RELEASES, "a `catchswitch` needs one or more handlers");
  for (uint32_t i = 1; i < end; i++) {
    const Inst *const pad = block_pad(code, operands[i]);
    if (pad && pad->opcode == OP_CATCHPAD)
      continue;
    refuse(code, RULE_FUNCLET, ALL_RELEASES, "the handler %V must start with a `catchpad`", operands[i]);
    report_note(code->findings, site_of_block(code->body, value_index(operands[i])), "%V starts here",
                operands[i]);
  }
}

static void check_structure(const Funclets *funclets, const Inst *inst) {
  CodeState *const code = funclets->code;
  if (is_nestable(inst) || inst->opcode == OP_CATCHRET || inst->opcode == OP_CLEANUPRET) {
    check_parent(funclets, inst);
    if (inst->opcode == OP_CATCHSWITCH)
      check_handlers(code, inst);
    if (inst->opcode != OP_CATCHPAD)
      return;
  }
  const ValueId *const operands = inst_operands(funclets->body, inst);
  for (uint32_t i = inst->opcode == OP_CATCHPAD;
       inst->opcode != OP_CALL && inst->opcode != OP_INVOKE && i < inst->operand_count; i++) {
    if (is_funclet_pad(value_inst(funclets->body, operands[i])))
      refuse(code, RULE_FUNCLET, ALL_RELEASES, "the pad %V cannot be an operand of `%s`", operands[i],
             inst_keyword(inst));
  }
}

// Reports each cycle that following the links from pad to pad runs into. Returns whether there is none.
static bool check_no_cycle(const Funclets *funclets, PadLink *next, const char *problem) {
  const Body *const body = funclets->body;
  bool acyclic = true;
  for (uint32_t i = 0; i < body->insts.count; i++)
    funclets->facts[i].walker = NULL;
  for (const Inst *start = body->insts.items; start < body->insts.items + body->insts.count; start++) {
    const Inst *pad = is_nestable(start) && !facts_of(funclets, start)->walker ? start : NULL;
    for (; pad && !facts_of(funclets, pad)->walker; pad = next(funclets, pad))
      facts_of(funclets, pad)->walker = start;
    if (!pad || facts_of(funclets, pad)->walker != start)
      continue;
    funclets->code->inst = pad;
    acyclic =
        !refuse(funclets->code, RULE_FUNCLET, ALL_RELEASES, "the pad %V %s", inst_value(body, pad), problem);
  }
  return acyclic;
}

// Null if the terminator unwinds to the caller.
static const Inst *target_of(const Funclets *funclets, const Inst *terminator) {
  const ValueId block = unwind_destination(funclets->body, terminator);
  return block ? block_pad(funclets->code, block) : NULL;
}

// The innermost pad that a terminator's unwind edge starts in.
static const Inst *source_of(const Funclets *funclets, const Inst *terminator) {
  if (terminator->opcode != OP_INVOKE)
    return terminator->opcode == OP_CATCHSWITCH ? terminator : parent_of(funclets, terminator);
  Operands inputs = {0};
  call_find_bundle(funclets->code->module, funclets->body, terminator, BUNDLE_FUNCLET, &inputs);
  const Inst *const pad = inputs.count ? value_inst(funclets->body, inputs.items[0]) : NULL;
  return is_funclet_pad(pad) ? pad : NULL;
}

// An intrinsic that cannot throw never takes its edge.
static bool never_unwinds(const CodeState *code, const Inst *terminator) {
  return terminator->opcode == OP_INVOKE &&
         global_is(code, call_callee(code->body, terminator), NAMED_AS_INTRINSIC) &&
         call_has_attr(code, terminator, ATTR_NOUNWIND);
}

static bool check_edge(const Funclets *funclets, const Inst *terminator, const Inst *target) {
  CodeState *const code = funclets->code;
  const Inst *const outer = parent_of(funclets, target);
  const Inst *pad = source_of(funclets, terminator);
  const char *problem = NULL;
  if (terminator->opcode == OP_CLEANUPRET && pad == outer)
    problem = "lies within the cleanup that it must leave";
  for (; !problem && pad != outer; pad = pad ? parent_of(funclets, pad) : NULL) {
    findings_spend(code->findings, 1);
    if (pad == target)
      problem = "cannot handle what is thrown within itself";
    else if (!pad)
      problem = "lies within a pad that the edge does not start in";
  }
  if (!problem)
    return true;
  refuse(code, RULE_UNWIND, never_unwinds(code, terminator) ? UNTIL(18) : ALL_RELEASES,
         "this `%s` unwinds to %V, which %s", inst_keyword(terminator), inst_value(funclets->body, target),
         problem);
  report_note(code->findings, site_of_inst(funclets->body, target), "%V is here",
              inst_value(funclets->body, target));
  return false;
}

static void check_same_exit(const Funclets *funclets, const Inst *pad, const Inst *terminator,
                            const Inst *other) {
  if (target_of(funclets, terminator) == target_of(funclets, other))
    return;
  refuse(funclets->code, RULE_FUNCLET, ALL_RELEASES,
         "all edges that unwind out of %V must lead to one place, but this `%s` differs",
         inst_value(funclets->body, pad), inst_keyword(terminator));
  report_note(funclets->code->findings, site_of_inst(funclets->body, other), "this `%s` unwinds elsewhere",
              inst_keyword(other));
}

// Beyond a catchpad, its catchswitch speaks for the edge.
static void record_exits(const Funclets *funclets, const Inst *terminator, const Inst *target) {
  const Inst *const outer = target ? parent_of(funclets, target) : NULL;
  const Inst *pad = source_of(funclets, terminator);
  if (pad == terminator) {
    facts_of(funclets, pad)->exit = terminator;
    pad = parent_of(funclets, pad);
  }
  for (; pad && pad != outer; pad = parent_of(funclets, pad)) {
    PadFacts *const facts = facts_of(funclets, pad);
    const Inst *const other = pad->opcode == OP_CATCHPAD ? parent_of(funclets, pad) : facts->exit;
    if (other) {
      check_same_exit(funclets, pad, terminator, other);
      return;
    }
    facts->exit = terminator;
  }
}

static void check_unwinding(const Funclets *funclets, const Inst *terminator) {
  const Inst *const target = target_of(funclets, terminator);
  if (!unwind_destination(funclets->body, terminator)) {
    // A catchswitch has no way to say that it never unwinds, so `unwind to caller` promises nothing there.
    if (terminator->opcode == OP_CLEANUPRET)
      record_exits(funclets, terminator, NULL);
  } else if (target && target->opcode != OP_CATCHPAD && check_edge(funclets, terminator, target)) {
    record_exits(funclets, terminator, target);
  }
}

static const Inst *sibling_unwound_to(const Funclets *funclets, const Inst *pad) {
  const Inst *const exit = facts_of(funclets, pad)->exit;
  const Inst *const target = exit ? target_of(funclets, exit) : NULL;
  return target && parent_of(funclets, target) == parent_of(funclets, pad) ? target : NULL;
}

void check_funclets(CodeState *code) {
  const Body *const body = code->body;
  Scratch scratch;
  const Funclets funclets = {code, body, ARENA_NEW(scratch_open(&scratch), PadFacts, body->insts.count)};
  for (code->inst = body->insts.items; code->inst < body->insts.items + body->insts.count; code->inst++)
    check_structure(&funclets, code->inst);
  if (check_no_cycle(&funclets, parent_of, "lies within itself")) {
    for (uint32_t block = 0; block < body->blocks.count; block++) {
      code->inst = block_terminator(body, block);
      check_unwinding(&funclets, code->inst);
    }
    check_no_cycle(&funclets, sibling_unwound_to, "unwinds, by way of its neighbours, back to itself");
  }
  scratch_close(&scratch);
}
