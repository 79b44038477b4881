// The rules of the intrinsics that concern the caller's frame: its allocas, its arguments, its coroutine.
#include "ir/strip.h"
#include "verify/intrinsics.h"

#include <stdatomic.h>

static ValueId origin_of(const IntrinsicCall *call, int64_t operand) {
  return strip_casts(call->module, call->body, call->arguments[operand]);
}

static const Inst *alloca_at(const IntrinsicCall *call, ValueId value) {
  const Inst *const inst = value_inst(call->body, value);
  return inst && inst->opcode == OP_ALLOCA ? inst : NULL;
}

static void refuse_origin(const IntrinsicCall *call, Rule rule, const char *wanted) {
  const int32_t operand = call->rule->operand;
  refuse_call(call, rule, "needs %s as %s, not %V", wanted, operand_name(call, operand),
              call->arguments[operand]);
}

static void check_from_alloca(const IntrinsicCall *call) {
  if (!alloca_at(call, origin_of(call, call->rule->operand)))
    refuse_origin(call, RULE_INTRINSIC_OPERAND, "an alloca");
}

static void check_lifetime(const IntrinsicCall *call) {
  if (!alloca_at(call, call->arguments[0]) &&
      constant_kind(call->module, call->arguments[0]) != CONSTANT_POISON)
    refuse_origin(call, RULE_INTRINSIC_OPERAND, "an alloca or poison");
}

static void check_from_function(const IntrinsicCall *call) {
  if (global_at(call->module, value_global(origin_of(call, call->rule->operand)))->kind != GLOBAL_FUNCTION)
    refuse_origin(call, RULE_INTRINSIC_OPERAND, "a function");
}

static void check_variadic_caller(const IntrinsicCall *call) {
  if (!(body_signature(call->module, call->body)->flags & TYPE_VARIADIC))
    refuse_call(call, RULE_INTRINSIC_CONTEXT, "can only be called by a variadic function, and %G is none",
                call->body->function);
}

// Whether another definition or the loader could give the variable another value.
static bool may_be_replaced(const Global *variable) {
  return variable->linkage == LINKAGE_WEAK || variable->linkage == LINKAGE_LINKONCE ||
         variable->linkage == LINKAGE_COMMON || variable->flags & GLOBAL_EXTERNALLY_INITIALIZED;
}

static void check_coroutine_info(const IntrinsicCall *call) {
  const Module *const module = call->module;
  const ValueId info = origin_of(call, call->rule->operand);
  const Global *const variable = global_at(module, value_global(info));
  if (constant_kind(module, info) == CONSTANT_ZERO)
    return;
  if (variable->kind != GLOBAL_VARIABLE || !(variable->flags & GLOBAL_CONSTANT) ||
      may_be_replaced(variable) || constant_kind(module, variable->initializer) != CONSTANT_AGGREGATE ||
      !type_is_aggregate(module, variable->value_type))
    refuse_origin(call, RULE_INTRINSIC_OPERAND,
                  "null, or a constant global that lists the parts of the coroutine,");
}

// Escaping allocas. A function may recover from any other, so the two sides meet after all bodies.

typedef struct Frame {
  uint32_t escaped;           // written only by the thread that checks the function
  _Atomic uint64_t recovered; // the highest index asked for, plus one, above the position of the call
} Frame;

struct Frame *new_frames(Checker *checker) {
  return ARENA_NEW(checker->arena, Frame, checker->module->globals.count);
}

static bool is_in_entry_block(const Body *body, const Inst *inst) {
  return inst_index(body, inst) < body->blocks.items[0].count;
}

static bool is_static_alloca(const IntrinsicCall *call, ValueId value) {
  const Inst *const alloca = alloca_at(call, value);
  return alloca && is_in_entry_block(call->body, alloca) && !(alloca->flags & FLAG_INALLOCA) &&
         constant_kind(call->module, inst_operands(call->body, alloca)[0]) == CONSTANT_INT;
}

static void check_escape(const IntrinsicCall *call) {
  IntrinsicState *const state = call->checker->intrinsics;
  if (!is_in_entry_block(call->body, call->inst)) {
    refuse_call(call, RULE_LOCAL_ESCAPE, "can only be called in the entry block");
  } else if (state->escape) {
    refuse_call(call, RULE_LOCAL_ESCAPE, "can only be called once in a function");
    report_note(call->checker->findings, site_of_inst(call->body, state->escape), "the first call is here");
    return;
  }
  state->escape = call->inst;
  for (uint32_t i = 0; i < call->inst->call.argument_count; i++) {
    const ValueId value = call->arguments[i];
    const bool is_null = constant_kind(call->module, value) == CONSTANT_ZERO &&
                         type_is_pointer(call->module, operand_type(call, i));
    if (!is_null && !is_static_alloca(call, origin_of(call, i)))
      refuse_call(call, RULE_LOCAL_ESCAPE,
                  "needs null or an alloca of constant size from the entry block, not %V", value);
  }
  Frame *const frames = call->checker->facts->intrinsics->frames;
  if (frames)
    frames[call->body->function].escaped = call->inst->call.argument_count;
}

static void check_recover(const IntrinsicCall *call) {
  const GlobalId parent = value_global(origin_of(call, 0));
  uint64_t index;
  if (!(global_at(call->module, parent)->flags & GLOBAL_HAS_BODY)) {
    refuse_origin(call, RULE_LOCAL_ESCAPE, "a function that this module defines");
  } else if (unsigned_argument(call, 2, &index)) {
    _Atomic uint64_t *const highest = &call->checker->facts->intrinsics->frames[parent].recovered;
    const uint64_t own = min_u64(index + 1, UINT32_MAX) << 32 | call->inst->pos;
    for (uint64_t seen = atomic_load(highest);
         seen < own && !atomic_compare_exchange_weak(highest, &seen, own);)
      continue;
  }
}

void check_recovered_frames(Checker *checker) {
  Frame *const frames = checker->facts->intrinsics->frames;
  for (GlobalId id = GLOBAL_NONE; frames && id < checker->module->globals.count; id++) {
    const uint64_t recovered = atomic_load(&frames[id].recovered);
    if (recovered >> 32 <= frames[id].escaped || global_at(checker->module, id)->flags & GLOBAL_BROKEN)
      continue;
    report(checker->findings, RULE_LOCAL_ESCAPE, ALL_RELEASES, site_at((Pos)recovered),
           "this recovers alloca %U of %G, counting from 0, but that lets %u escape", (recovered >> 32) - 1,
           id, frames[id].escaped);
    report_note(checker->findings, site_of_global(checker->module, id), "%G is defined here", id);
  }
}

// Preallocated arguments.

static void check_setup_token(const IntrinsicCall *call) {
  if (role_of(call->checker, value_inst(call->body, call->arguments[0])) != ROLE_PREALLOCATED_SETUP)
    refuse_origin(call, RULE_PREALLOCATED_CALL, "the token of a llvm.call.preallocated.setup");
}

static void check_constant(const IntrinsicCall *call) {
  if (constant_kind(call->module, call->arguments[call->rule->operand]) != CONSTANT_INT)
    refuse_origin(call, RULE_PREALLOCATED_CALL, "a constant integer");
}

static bool prepared_count(const Checker *checker, const Inst *setup, int64_t *count) {
  return setup->call.argument_count &&
         constant_as_signed(checker->module, call_arguments(checker->body, setup)[0], count);
}

static void check_preallocated_argument(const IntrinsicCall *call) {
  if (!attr_set_has(attrs_in(call->module, call->inst->call.attrs, SLOT_FUNCTION), ATTR_PREALLOCATED))
    refuse_call(call, RULE_PREALLOCATED_CALL, "needs the attribute `preallocated` on the call");
  const Inst *const setup = value_inst(call->body, call->arguments[0]);
  int64_t count;
  int64_t index;
  if (role_of(call->checker, setup) == ROLE_PREALLOCATED_SETUP &&
      prepared_count(call->checker, setup, &count) && signed_argument(call, 1, &index) &&
      (index < 0 || index >= count))
    refuse_call(call, RULE_PREALLOCATED_CALL,
                "asks for argument %D, counting from 0, but its setup prepares %D", index, count);
}

static int64_t count_preallocated(const Checker *checker, const Inst *call) {
  const Module *const module = checker->module;
  const Global *const callee = global_at(module, value_global(call_callee(checker->body, call)));
  const AttrListId declared = callee->value_type == call->element_type ? callee->attrs : ATTR_LIST_EMPTY;
  int64_t count = 0;
  for (uint32_t slot = SLOT_FIRST_PARAM; slot < SLOT_FIRST_PARAM + call->call.argument_count; slot++)
    count += attr_set_has(attrs_in(module, call->call.attrs, slot), ATTR_PREALLOCATED) ||
             attr_set_has(attrs_in(module, declared, slot), ATTR_PREALLOCATED);
  return count;
}

static bool is_in_preallocated_bundle(const Checker *checker, const Inst *user, uint32_t operand) {
  const ValueId before = operand ? inst_operands(checker->body, user)[operand - 1] : VALUE_NONE;
  return value_kind(before) == VALUE_BUNDLE &&
         str_is(module_string(checker->module, (StrId)value_index(before)), "preallocated");
}

void check_preallocated_use(Checker *checker, const Inst *setup, const Inst *user, uint32_t operand) {
  const Body *const body = checker->body;
  const IntrinsicRole role = role_of(checker, user);
  if (role == ROLE_PREALLOCATED_ARG || role == ROLE_PREALLOCATED_TEARDOWN)
    return;
  Findings *const findings = checker->findings;
  const Site site = site_of_inst(body, user);
  const ValueId token = inst_value(body, setup);
  uint32_t *const earlier = hash_map_slot(checker->arena, &checker->intrinsics->prepared_calls, token);
  int64_t count;
  if (!is_in_preallocated_bundle(checker, user, operand)) {
    report(findings, RULE_PREALLOCATED_CALL, ALL_RELEASES, site,
           "%V can only go to the llvm.call.preallocated intrinsics and into a \"preallocated\" bundle",
           token);
    return;
  }
  if (*earlier) {
    report(findings, RULE_PREALLOCATED_CALL, ALL_RELEASES, site, "%V can prepare only one call", token);
    report_note(findings, site_of_inst(body, &body->insts.items[*earlier - 1]), "the first is here");
  } else if (prepared_count(checker, setup, &count) &&
             (!count || count != count_preallocated(checker, user))) {
    report(findings, RULE_PREALLOCATED_CALL, ALL_RELEASES, site,
           "this call has %D `preallocated` arguments and %V prepares %D, but both must have the same, and "
           "at least one",
           count_preallocated(checker, user), token, count);
  }
  *earlier = inst_index(body, user) + 1;
}

// Exception handling and asm goto.

static void check_from_catchpad(const IntrinsicCall *call) {
  const Inst *const pad = value_inst(call->body, call->arguments[0]);
  if (!pad || pad->opcode != OP_CATCHPAD)
    refuse_origin(call, RULE_INTRINSIC_OPERAND, "a catchpad");
}

static void check_landing_of_callbr(const IntrinsicCall *call) {
  const Body *const body = call->body;
  const Inst *const callbr = value_inst(body, call->arguments[0]);
  if (!callbr || callbr->opcode != OP_CALLBR) {
    refuse_origin(call, RULE_INTRINSIC_OPERAND, "the result of a callbr");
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

static void check_funclet_bundle(const IntrinsicCall *call) {
  if (!caller_of(call)->personality ||
      !is_in_funclet(call->checker, body_block_of(call->body, inst_index(call->body, call->inst))))
    return;
  Operands inputs;
  if (!call_find_bundle(call->module, call->body, call->inst, "funclet", &inputs))
    refuse_call(call, RULE_INTRINSIC_CONTEXT,
                "may become a real call, so inside a funclet it needs a \"funclet\" bundle");
}

#define OBJC_CALLS                                                                                           \
  "objc.{autorelease,autoreleasePoolPop,autoreleasePoolPush,autoreleaseReturnValue,copyWeak,destroyWeak,"    \
  "initWeak,"                                                                                                \
  "loadWeak,loadWeakRetained,moveWeak,release,retain,retainAutorelease,retainAutoreleaseReturnValue,"        \
  "retainAutoreleasedReturnValue,retainBlock,storeStrong,storeWeak,unsafeClaimAutoreleasedReturnValue,"      \
  "retainedObject,unretainedObject,unretainedPointer,retain.autorelease,sync.enter,sync.exit}"

// The upgrade of the old llvm.coro.end takes its result away.
static void check_result_is_unused(const IntrinsicCall *call) {
  const ValueIdArray *const operands = &call->body->operands;
  for (uint32_t i = 0; call->inst->type != TY_VOID && i < operands->count; i++) {
    if (operands->items[i] == inst_value(call->body, call->inst)) {
      refuse_call(call, RULE_INTRINSIC_TYPE, "no longer has a result, but %V is used", operands->items[i]);
      return;
    }
  }
}

const CallRule frame_rules[] = {
    {"coro.end", SINCE(22), check_result_is_unused, RESULT},
    {"lifetime.{start,end}", SINCE(22), check_lifetime, .params = 1},
    {"stackprotector", ALL_RELEASES, check_from_alloca, 1},
    {"init.trampoline", ALL_RELEASES, check_from_function, 1},
    {"va_start", SINCE(19), check_variadic_caller},
    {"coro.id", ALL_RELEASES, check_coroutine_info, 3},
    {"localescape", ALL_RELEASES, check_escape, RESULT},
    {"localrecover", ALL_RELEASES, check_recover},
    {"call.preallocated.setup", UNTIL(21), check_constant, 0},
    {"call.preallocated.arg", UNTIL(21), check_constant, 1},
    {"call.preallocated.{arg,teardown}", ALL_RELEASES, check_setup_token},
    {"call.preallocated.arg", ALL_RELEASES, check_preallocated_argument},
    {"eh.exception{code,pointer}", ALL_RELEASES, check_from_catchpad},
    {"callbr.landingpad", ALL_RELEASES, check_landing_of_callbr},
    {OBJC_CALLS, SINCE(17), check_funclet_bundle, RESULT},
    {0},
};
