// The rules of the intrinsics that stand where an exception or an `asm goto` lands.
#include "analysis/pointer_base.h"
#include "support/pattern.h"
#include "verify/intrinsics/intrinsics.h"

static void check_from_catchpad(const IntrinsicCall *call) {
  const Inst *const pad = value_inst(call->body, call->arguments[0]);
  if (!pad || pad->opcode != OP_CATCHPAD)
    refuse_argument(call, RULE_INTRINSIC_OPERAND, "a catchpad");
}

static void check_landing_of_callbr(const IntrinsicCall *call) {
  const Body *const body = call->body;
  const Inst *const callbr = value_inst(body, call->arguments[0]);
  if (!callbr || callbr->opcode != OP_CALLBR) {
    refuse_argument(call, RULE_INTRINSIC_OPERAND, "the result of a callbr");
    return;
  }
  const uint32_t block = body_block_of(body, inst_index(body, call->inst));
  const Inst *first = &body->insts.items[body->blocks.items[block].first];
  while (opcode_is_debug_record((Opcode)first->opcode))
    first++;
  if (first != call->inst || only_predecessor(call->checker, call->inst) != callbr ||
      call_blocks(body, callbr).items[0] == value_make(VALUE_BLOCK, block))
    refuse_call(call, RULE_INTRINSIC_CONTEXT,
                "must come first in a block that is reached only as an indirect target of %V",
                call->arguments[0]);
}

static void enter_funclet(Checker *checker, uint32_t block) {
  IntrinsicState *const state = checker->intrinsics;
  if (!state->in_funclet.items[block])
    ARRAY_PUSH(checker->arena, &state->blocks_to_visit, block);
  state->in_funclet.items[block] = true;
}

// Whether a catchret goes back to code outside all funclets.
static bool leaves_funclets(const Body *body, const Inst *terminator) {
  if (terminator->opcode != OP_CATCHRET)
    return false;
  const Inst *const pad = value_inst(body, inst_operands(body, terminator)[0]);
  const Inst *const dispatch =
      pad && pad->operand_count ? value_inst(body, inst_operands(body, pad)[0]) : NULL;
  return !dispatch || !dispatch->operand_count || value_is_constant(inst_operands(body, dispatch)[0]);
}

static void find_funclet_blocks(Checker *checker) {
  const Body *const body = checker->body;
  IntrinsicState *const state = checker->intrinsics;
  for (uint32_t i = 0; i < body->blocks.count; i++)
    ARRAY_PUSH(checker->arena, &state->in_funclet, false);
  for (uint32_t i = 0; i < body->insts.count; i++) {
    const bool is_pad =
        body->insts.items[i].opcode == OP_CATCHPAD || body->insts.items[i].opcode == OP_CLEANUPPAD;
    if (is_pad && flow_is_reachable(&checker->flow, body_block_of(body, i)))
      enter_funclet(checker, body_block_of(body, i));
  }
  while (state->blocks_to_visit.count) {
    const uint32_t block = ARRAY_POP(&state->blocks_to_visit);
    const Blocks next = flow_successors(&checker->flow, block);
    for (uint32_t i = 0; i < next.count && !leaves_funclets(body, block_terminator(body, block)); i++)
      enter_funclet(checker, next.items[i]);
  }
}

static bool is_in_funclet(Checker *checker, uint32_t block) {
  if (!checker->intrinsics->in_funclet.count)
    find_funclet_blocks(checker);
  return checker->intrinsics->in_funclet.items[block];
}

// On ARM64EC the name of a function may start with a `#`.
static Releases know_funclet_personality(const IntrinsicCall *call) {
  const ValueId personality = strip_casts(call->module, NULL, caller_of(call)->personality);
  Str name = global_name(call->module, value_global(personality));
  const bool is_mangled =
      str_starts_with(call->module->triple, STR("arm64ec")) && str_consume(&name, STR("#"));
  if (!pattern_is(
          "{__CxxFrameHandler3,_except_handler3,_except_handler4,__C_specific_handler,ProcessCLRException,"
          "__gxx_wasm_personality_v0}",
          name))
    return NO_RELEASE;
  return is_mangled ? SINCE(21) : ALL_RELEASES;
}

static void check_funclet_bundle(const IntrinsicCall *call) {
  CallRule rule = *call->rule;
  rule.releases &= know_funclet_personality(call);
  if (!rule.releases ||
      !is_in_funclet(call->checker, body_block_of(call->body, inst_index(call->body, call->inst))))
    return;
  IntrinsicCall narrowed = *call;
  narrowed.rule = &rule;
  Operands inputs;
  if (!call_find_bundle(call->module, call->body, call->inst, BUNDLE_FUNCLET, &inputs))
    refuse_call(&narrowed, RULE_INTRINSIC_CONTEXT,
                "may become a real call, so inside a funclet it needs a \"funclet\" bundle");
}

#define OBJC_CALLS                                                                                           \
  "objc.{autorelease,autoreleasePoolPop,autoreleasePoolPush,autoreleaseReturnValue,copyWeak,destroyWeak,"    \
  "initWeak,"                                                                                                \
  "loadWeak,loadWeakRetained,moveWeak,release,retain,retainAutorelease,retainAutoreleaseReturnValue,"        \
  "retainAutoreleasedReturnValue,retainBlock,storeStrong,storeWeak,unsafeClaimAutoreleasedReturnValue,"      \
  "retainedObject,unretainedObject,unretainedPointer,retain.autorelease,sync.enter,sync.exit}"

const CallRule landing_rules[] = {
    {"eh.exception{code,pointer}", ALL_RELEASES, check_from_catchpad},
    {"callbr.landingpad", ALL_RELEASES, check_landing_of_callbr},
    {OBJC_CALLS, SINCE(17), check_funclet_bundle, RESULT},
    {0},
};
