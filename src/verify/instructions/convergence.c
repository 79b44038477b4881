// Convergence control: the tokens that say which threads run a convergent call together.
#include "verify/code.h"

typedef enum TokenMaker { MAKES_NONE, MAKES_ENTRY, MAKES_ANCHOR, MAKES_LOOP } TokenMaker;

// The regions that are open at some point form a stack. Each token links to the one below it.
typedef struct Region {
  const Inst *outer;
  uint32_t depth;
} Region;

typedef struct Entrance {
  bool reached;
  const Inst *innermost; // the top of the stack where the block starts
} Entrance;

typedef struct Convergence {
  CodeState *code;
  Region *regions;      // by instruction
  Entrance *entrances;  // by block
  const Inst *first[2]; // the first convergent call without a token, and the first with one
  bool mixed;
} Convergence;

static TokenMaker token_maker(const CodeState *code, const Inst *inst) {
  if (!inst || !opcode_is_call((Opcode)inst->opcode) ||
      !global_is(code, call_callee(code->body, inst), MAKES_CONVERGENCE_TOKEN))
    return MAKES_NONE;
  const Str name = global_name(code->module, value_global(call_callee(code->body, inst)));
  if (str_ends_with(name, STR(".entry")))
    return MAKES_ENTRY;
  if (str_ends_with(name, STR(".anchor")))
    return MAKES_ANCHOR;
  return str_ends_with(name, STR(".loop")) ? MAKES_LOOP : MAKES_NONE;
}

// VALUE_NONE unless the call names exactly one token.
static ValueId token_used(const CodeState *code, const Inst *call) {
  Operands inputs;
  const uint32_t count = call_find_bundle(code->module, code->body, call, BUNDLE_CONVERGENCE, &inputs);
  return count == 1 && inputs.count == 1 ? inputs.items[0] : VALUE_NONE;
}

static void check_maker(CodeState *code, const Inst *call, uint32_t block, const Inst *earlier) {
  const TokenMaker maker = token_maker(code, call);
  const bool convergent =
      attr_set_has(attrs_in(code->module, current_function(code)->attrs, SLOT_FUNCTION), ATTR_CONVERGENT);
  const char *problem = NULL;
  if (maker == MAKES_ENTRY && !convergent)
    problem = "can only be called in a `convergent` function";
  else if (maker == MAKES_ENTRY && block)
    problem = "can only be called in the entry block";
  else if (maker != MAKES_ANCHOR && earlier)
    problem = "must be the first convergent call of its block";
  else if ((maker == MAKES_LOOP) != (token_used(code, call) != VALUE_NONE))
    problem = maker == MAKES_LOOP ? "needs a \"convergencectrl\" bundle"
                                  : "cannot have a \"convergencectrl\" bundle";
  if (problem)
    refuse(code, RULE_CONVERGENCE, WITH_CONVERGENCE_CONTROL, "%V %s", call_callee(code->body, call), problem);
  else if (maker != MAKES_ANCHOR && call > inst_at(code, code->body->blocks.items[block].first) &&
           call[-1].opcode != OP_PHI)
    refuse(code, RULE_CONVERGENCE, ONLY(17), "%V must be called at the start of its block",
           call_callee(code->body, call));
}

static void check_not_mixed(Convergence *state, const Inst *call, bool controlled) {
  CodeState *const code = state->code;
  if (!state->first[controlled])
    state->first[controlled] = call;
  if (state->mixed || !state->first[!controlled])
    return;
  state->mixed = true;
  refuse(code, RULE_CONVERGENCE, WITH_CONVERGENCE_CONTROL,
         "the convergent calls of a function must all use tokens or none, and this one does%s",
         controlled ? "" : " not");
  report_note(code->findings, site_of_inst(code->body, state->first[!controlled]), "this one does%s",
              controlled ? " not" : "");
}

static void check_calls(Convergence *state, uint32_t block) {
  CodeState *const code = state->code;
  const Inst *earlier = NULL;
  for (code->inst = inst_at(code, code->body->blocks.items[block].first);
       code->inst <= block_terminator(code->body, block); code->inst++) {
    const Inst *const call = code->inst;
    if (!opcode_is_call((Opcode)call->opcode))
      continue;
    const ValueId token = token_used(code, call);
    const bool convergent = call_has_attr(code, call, ATTR_CONVERGENT);
    if (token && !token_maker(code, value_inst(code->body, token)))
      refuse(code, RULE_CONVERGENCE, WITH_CONVERGENCE_CONTROL,
             "a convergence token must come from @llvm.experimental.convergence.*, but %V does not", token);
    else if (token && !convergent)
      refuse(code, RULE_CONVERGENCE, WITH_CONVERGENCE_CONTROL,
             "only a `convergent` call can use the convergence token %V", token);
    if (token_maker(code, call))
      check_maker(code, call, block, earlier);
    if (convergent) {
      check_not_mixed(state, call, token || token_maker(code, call));
      earlier = call;
    }
  }
}

static uint32_t block_holding(CodeState *code, const Inst *inst) {
  return flow_block_of(code->flow, inst_index(code->body, inst));
}

static Region region_of(const Convergence *state, const Inst *token) {
  return token ? state->regions[inst_index(state->code->body, token)] : (Region){0};
}

// A token from outside a cycle may be used in it only once, by the loop intrinsic in its header.
static void check_use_in_cycle(CodeState *code, const Inst *user, const Inst *token, uint32_t block) {
  const Cycle cycle = flow_cycle_of(code->flow, block);
  const uint32_t source = block_holding(code, token);
  if (cycle.header == NO_BLOCK || flow_cycle_holds(code->flow, cycle.header, source))
    return;
  const char *problem = NULL;
  if (token_maker(code, user) != MAKES_LOOP)
    problem = "only @llvm.experimental.convergence.loop may use it here";
  else if (cycle.header != block || cycle.has_side_entry ||
           (cycle.outer != NO_BLOCK && !flow_cycle_holds(code->flow, cycle.outer, source)))
    problem = "this block must dominate every such cycle";
  else
    return;
  refuse(code, RULE_CONVERGENCE, WITH_CONVERGENCE_CONTROL, "%V comes from outside a cycle, so %s",
         inst_value(code->body, token), problem);
  report_note(code->findings, site_of_inst(code->body, token), "%V is made here",
              inst_value(code->body, token));
}

// The innermost region that two stacks share.
static const Inst *shared_region(const Convergence *state, const Inst *a, const Inst *b) {
  while (a != b) {
    findings_spend(state->code->findings, 1);
    if (region_of(state, a).depth > region_of(state, b).depth)
      a = region_of(state, a).outer;
    else
      b = region_of(state, b).outer;
  }
  return a;
}

// Using a token closes the regions that were opened after it. Returns the innermost that stays open.
static const Inst *check_use(Convergence *state, const Inst *innermost, const Inst *token, uint32_t block) {
  CodeState *const code = state->code;
  if (!region_of(state, token).depth || !flow_dominates(code->flow, block_holding(code, token), block))
    return innermost; // the rule of dominance covers this
  if (shared_region(state, innermost, token) != token) {
    refuse(code, RULE_CONVERGENCE, WITH_CONVERGENCE_CONTROL,
           "the region of %V has ended, at a use of an outer token; regions must nest",
           inst_value(code->body, token));
    return innermost;
  }
  check_use_in_cycle(code, code->inst, token, block);
  return token;
}

static void pass_on_regions(Convergence *state, uint32_t block, const Inst *innermost) {
  CodeState *const code = state->code;
  const Blocks successors = flow_successors(code->flow, block);
  for (uint32_t i = 0; i < successors.count; i++) {
    Entrance *const entrance = &state->entrances[successors.items[i]];
    const Inst *open = entrance->reached ? shared_region(state, innermost, entrance->innermost) : innermost;
    while (open && !flow_dominates(code->flow, block_holding(code, open), successors.items[i])) {
      findings_spend(code->findings, 1);
      open = region_of(state, open).outer;
    }
    *entrance = (Entrance){true, open};
  }
}

static void check_regions(Convergence *state, uint32_t block) {
  CodeState *const code = state->code;
  const Inst *innermost = state->entrances[block].innermost;
  for (code->inst = inst_at(code, code->body->blocks.items[block].first);
       code->inst <= block_terminator(code->body, block); code->inst++) {
    if (!opcode_is_call((Opcode)code->inst->opcode))
      continue;
    const Inst *const token = value_inst(code->body, token_used(code, code->inst));
    if (token_maker(code, token))
      innermost = check_use(state, innermost, token, block);
    if (token_maker(code, code->inst)) {
      state->regions[inst_index(code->body, code->inst)] =
          (Region){innermost, region_of(state, innermost).depth + 1};
      innermost = code->inst;
    }
  }
  pass_on_regions(state, block, innermost);
}

void check_convergence(CodeState *code) {
  const Body *const body = code->body;
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  Convergence state = {.code = code,
                       .regions = ARENA_NEW(arena, Region, body->insts.count),
                       .entrances = ARENA_NEW(arena, Entrance, body->blocks.count)};
  for (uint32_t block = 0; block < body->blocks.count; block++)
    check_calls(&state, block);
  const Blocks postorder = flow_postorder(code->flow);
  for (uint32_t i = postorder.count; i-- > 0;)
    check_regions(&state, postorder.items[i]);
  scratch_close(&scratch);
}
