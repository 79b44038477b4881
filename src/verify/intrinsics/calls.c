// The walk over a body's calls, and what holds for all intrinsics.
#include "verify/intrinsics/intrinsics.h"
#include "verify/metadata/debug_info.h"

void refuse_call(const IntrinsicCall *call, Rule rule, const char *format, ...) {
  Findings *const findings = call->checker->findings;
  va_list arguments;
  va_start(arguments, format);
  report_with(findings, rule, call->rule->releases, site_of_inst(call->body, call->inst), format, arguments);
  va_end(arguments);
  const char *const message =
      findings_format(findings, "%G %s", call->callee, ARRAY_LAST(&findings->list).message);
  ARRAY_LAST(&findings->list).message = message;
  // A release that does not know the intrinsic gets an expansion, which may be just as wrong.
  ModuleFacts *const facts = call->checker->facts;
  facts->reverify_for |= EXCEPT(declared_intrinsic(facts->intrinsics, global_value(call->callee))->known);
}

void refuse_argument(const IntrinsicCall *call, Rule rule, const char *wanted) {
  const int32_t operand = call->rule->operand;
  refuse_call(call, rule, "needs %s as %s, not %V", wanted, operand_name(call, operand),
              call->arguments[operand]);
}

const char *operand_name(const IntrinsicCall *call, int64_t operand) {
  return operand == RESULT ? "the result"
                           : findings_format(call->checker->findings, "argument %D", operand + 1);
}

IntrinsicRole role_of(const Checker *checker, const Inst *inst) {
  if (!inst || !opcode_is_call((Opcode)inst->opcode))
    return ROLE_NONE;
  const Declared *const declared =
      declared_intrinsic(checker->facts->intrinsics, call_callee(checker->body, inst));
  return declared ? declared->role : ROLE_NONE;
}

const Inst *next_instruction(const IntrinsicCall *call, Releases *see_debug_call) {
  return call->inst->opcode == OP_CALL ? first_counted(call->checker->code, call->inst + 1, see_debug_call)
                                       : NULL;
}

const Inst *only_predecessor(Checker *checker, const Inst *inst) {
  const Body *const body = checker->body;
  const Blocks before = flow_predecessors(&checker->flow, body_block_of(body, inst_index(body, inst)));
  findings_spend(checker->findings, before.count);
  for (uint32_t i = 1; i < before.count; i++)
    if (before.items[i] != before.items[0])
      return NULL;
  return before.count ? block_terminator(body, before.items[0]) : NULL;
}

// Calls to intrinsics.

// A range may wrap around, and is empty if it ends where it starts.
static void check_in_range(const IntrinsicCall *call, const Attr *range) {
  const Module *const module = call->module;
  const ValueId argument = call->arguments[call->rule->operand];
  int64_t value = 0;
  int64_t start = 0;
  int64_t end = 0;
  if (!constant_as_signed(module, argument, &value) ||
      !constant_as_signed(module, range->range.start, &start) ||
      !constant_as_signed(module, range->range.end, &end) ||
      (uint64_t)value - (uint64_t)start < (uint64_t)end - (uint64_t)start)
    return;
  refuse_call(call, RULE_INTRINSIC_VALUE, "needs %s to be in its `range`, from %D up to %D, not %D",
              operand_name(call, call->rule->operand), start, end, value);
  ARRAY_LAST(&call->checker->findings->list).releases &= WITH_IMMEDIATE_RANGES;
}

// With `first` set, the rule goes by the declaration, whose range holds unless the call has its own.
void check_immediate(const IntrinsicCall *call) {
  const uint32_t operand = (uint32_t)call->rule->operand;
  const ValueId argument = call->arguments[operand];
  const ConstantKind kind = constant_kind(call->module, argument);
  if (kind != CONSTANT_INT && kind != CONSTANT_FLOAT)
    refuse_call(call, RULE_IMMARG, "needs a constant number as %s, not %V", operand_name(call, operand),
                argument);
  const Attr *range = attr_set_find(argument_attrs(call, operand), ATTR_RANGE);
  if (!range && call->rule->first)
    range = attr_set_find(
        attrs_in(call->module, global_at(call->module, call->callee)->attrs, SLOT_FIRST_PARAM + operand),
        ATTR_RANGE);
  if (range)
    check_in_range(call, range);
}

// Whether the call has the type of its callee and the arguments for it. With typed pointers the parser has
// compared the types, and the rules for all calls count the arguments.
static bool check_call_type(Checker *checker, const Inst *inst, GlobalId callee, Releases refusing) {
  const Module *const module = checker->module;
  const TypeId declared = global_at(module, callee)->value_type;
  if (inst->element_type != declared)
    checker->facts->reverify_for = ALL_RELEASES;
  if (inst->element_type != declared && (module->opaque_pointers || !module_was_parsed(module))) {
    report(checker->findings, RULE_INTRINSIC_SIGNATURE,
           module->opaque_pointers ? refusing : refusing | WITH_TYPED_POINTERS,
           site_of_inst(checker->body, inst), "the intrinsic %G is called as %T, but declared as %T", callee,
           inst->element_type, declared);
    report_note(checker->findings, site_of_global(module, callee), "it is declared here");
  }
  return inst->element_type == declared &&
         inst->call.argument_count >= type_at(module, declared)->member_count;
}

// Later releases turn the call into a debug record without looking at either type, and then miss an operand.
static void check_mismatched_debug_call(Checker *checker, const Inst *inst, GlobalId callee) {
  check_call_type(checker, inst, callee, WITH_VERIFIED_DEBUG_CALLS);
  const uint32_t needed =
      type_at(checker->module, global_at(checker->module, callee)->value_type)->member_count;
  if (checker->facts->metadata->debug_info_counts && inst->call.argument_count < needed &&
      !debug_callee_of(checker, inst))
    report(checker->findings, RULE_DEBUG_RECORD, EXCEPT(WITH_VERIFIED_DEBUG_CALLS),
           site_of_inst(checker->body, inst), "this call to %G has %u arguments, but needs %u", callee,
           inst->call.argument_count, needed);
}

// LLVM works out constant expressions as it reads them.
static const ValueId *folded_arguments(Checker *checker, const Inst *inst) {
  IntrinsicState *const state = checker->intrinsics;
  state->folded_arguments.count = 0;
  for (uint32_t i = 0; i < inst->call.argument_count; i++) {
    ValueId argument = call_arguments(checker->body, inst)[i];
    if (UNLIKELY(constant_kind(checker->module, argument) == CONSTANT_EXPR))
      argument = fold_constant(&state->folder, argument);
    ARRAY_PUSH(checker->arena, &state->folded_arguments, argument);
  }
  return state->folded_arguments.items;
}

static void check_tiles(Checker *checker, const Inst *inst, GlobalId callee, Releases releases) {
  for (uint32_t i = 0; i < inst->call.argument_count; i++) {
    const ValueId argument = call_arguments(checker->body, inst)[i];
    if (value_kind(argument) == VALUE_CONSTANT &&
        UNLIKELY(constant_at(checker->module, argument)->type == TY_X86_AMX))
      report(checker->findings, RULE_INTRINSIC_OPERAND, releases, site_of_inst(checker->body, inst),
             "%G cannot take a constant of type x86_amx as argument %u", callee, i + 1);
  }
}

static void check_intrinsic_call(Checker *checker, const Inst *inst, GlobalId callee,
                                 const Declared *declared) {
  if (UNLIKELY(inst->opcode == OP_INVOKE) && declared->invokable != ALL_RELEASES)
    report(checker->findings, RULE_INTRINSIC_USE, EXCEPT(declared->invokable),
           site_of_inst(checker->body, inst), "the intrinsic %G must be called with `call`, not `invoke`",
           callee);
  if (UNLIKELY(inst->element_type != global_at(checker->module, callee)->value_type) &&
      debug_intrinsic_of(checker->module, callee)) {
    check_mismatched_debug_call(checker, inst, callee);
    return;
  }
  if (UNLIKELY(declared->mistyped) && !*dense_slot(checker->arena, &checker->intrinsics->mistyped, callee)) {
    checker->intrinsics->mistyped.values[callee] = true;
    report_mistyped(checker->findings, callee);
  }
  if (declared->known)
    check_tiles(checker, inst, callee, declared->known);
  if (!check_call_type(checker, inst, callee, EXCEPT(declared->upgraded)) || !declared->rules.count)
    return;
  IntrinsicCall call = {checker,
                        checker->module,
                        checker->body,
                        inst,
                        callee,
                        type_at(checker->module, inst->element_type),
                        folded_arguments(checker, inst)};
  findings_spend(checker->findings, declared->rules.count);
  for (uint32_t i = 0; i < declared->rules.count; i++) {
    call.rule = &declared->rules.items[i];
    if (call.rule->operand < (int64_t)inst->call.argument_count)
      call.rule->check(&call);
  }
  checker->intrinsics->has_tokens |=
      declared->role == ROLE_STATEPOINT || declared->role == ROLE_PREALLOCATED_SETUP;
}

// The releases in which the parameter of a direct call is `immarg`.
static Releases immediate_releases(const Checker *checker, GlobalId callee, uint32_t param) {
  const Declared *const declared = declared_intrinsic(checker->facts->intrinsics, global_value(callee));
  if (!declared) // the declaration is at fault if it says so
    return attr_set_has(
               attrs_in(checker->module, global_at(checker->module, callee)->attrs, SLOT_FIRST_PARAM + param),
               ATTR_IMMARG)
               ? ALL_RELEASES
               : NO_RELEASE;
  Releases releases = declared->mistyped;
  findings_spend(checker->findings, declared->rules.count);
  for (uint32_t i = 0; i < declared->rules.count; i++) {
    const CallRule *const rule = &declared->rules.items[i];
    if (rule->check == check_immediate && rule->operand == (int64_t)param)
      releases |= rule->releases;
  }
  return releases;
}

static void check_marked_immediates(Checker *checker, const Inst *inst, GlobalId callee) {
  const AttrList *const attrs = attr_list_at(checker->module, inst->call.attrs);
  const uint32_t end =
      min_u32(attrs->count, SLOT_FIRST_PARAM + type_at(checker->module, inst->element_type)->member_count);
  for (uint32_t slot = SLOT_FIRST_PARAM; slot < end; slot++) {
    if (LIKELY(!attr_set_has(attr_set_at(checker->module, attrs->sets[slot]), ATTR_IMMARG)))
      continue;
    const uint32_t param = slot - SLOT_FIRST_PARAM;
    const Releases refusing = EXCEPT(callee ? immediate_releases(checker, callee, param) : NO_RELEASE);
    if (refusing)
      report(checker->findings, RULE_IMMARG, refusing, site_of_inst(checker->body, inst),
             "argument %u is marked `immarg`, but the callee's parameter is not", param + 1);
  }
}

// Returns whether it calls an intrinsic.
static bool check_call(Checker *checker, const Inst *inst) {
  const ValueId value = call_callee(checker->body, inst);
  const GlobalId callee = value_global(value);
  const Declared *const declared = declared_intrinsic(checker->facts->intrinsics, value);

  if (declared)
    check_intrinsic_call(checker, inst, callee, declared);

  if (inst->call.attrs)
    check_marked_immediates(checker, inst, callee);
  return declared;
}

// Uses other than calls.

// Objective-C names the intrinsic that is to follow a call in a bundle.
static void check_operand(Checker *checker, const Inst *user, uint32_t index) {
  const Body *const body = checker->body;
  const ValueId *const operand = inst_operands(body, user) + index;
  const bool is_in_call = opcode_is_call((Opcode)user->opcode);
  if (declared_intrinsic(checker->facts->intrinsics, *operand) &&
      !(is_in_call && (!index || opens_bundle(checker, user, index, BUNDLE_ATTACHED_CALL))))
    report(checker->findings, RULE_INTRINSIC_USE, ALL_RELEASES, site_of_inst(body, user),
           "this takes the address of the intrinsic %V, which can only be called", *operand);
  const Inst *const source = value_inst(body, *operand);
  const IntrinsicRole role = role_of(checker, source);
  if (role == ROLE_STATEPOINT)
    check_statepoint_use(checker, source, user, index);
  else if (role == ROLE_PREALLOCATED_SETUP)
    check_preallocated_use(checker, source, user, index);
}

static void reset_state(Checker *checker) {
  if (!checker->intrinsics) {
    checker->intrinsics = ARENA_NEW(checker->arena, IntrinsicState, 1);
    checker->intrinsics->folder = (Folder){.module = checker->module, .arena = checker->arena};
  }
  IntrinsicState *const state = checker->intrinsics;
  state->has_tokens = false;
  state->escape = NULL;
  state->in_funclet.count = state->use_counts.count = 0;
  hash_map_clear(&state->prepared_calls);
}

void check_intrinsic_calls(Checker *checker) {
  const Body *const body = checker->body;
  const Inst *const end = body->insts.items + body->insts.count;
  reset_state(checker);
  uint32_t calls = 0;
  for (uint32_t i = 0; i < checker->notable.calls.count; i++)
    calls += check_call(checker, checker->notable.calls.items[i]);
  if (LIKELY(!checker->intrinsics->has_tokens && checker->notable.intrinsic_uses == calls))
    return;
  for (const Inst *inst = body->insts.items; inst < end; inst++)
    for (uint32_t i = 0; i < inst->operand_count; i++)
      check_operand(checker, inst, i);
}
