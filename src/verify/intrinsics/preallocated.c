// The rules of the llvm.call.preallocated intrinsics, which set aside the arguments of a later call.
#include "verify/intrinsics/intrinsics.h"

static void check_setup_token(const IntrinsicCall *call) {
  if (role_of(call->checker, value_inst(call->body, call->arguments[0])) != ROLE_PREALLOCATED_SETUP)
    refuse_argument(call, RULE_PREALLOCATED_CALL, "the token of a llvm.call.preallocated.setup");
}

static void check_constant(const IntrinsicCall *call) {
  if (constant_kind(call->module, call->arguments[call->rule->operand]) != CONSTANT_INT)
    refuse_argument(call, RULE_PREALLOCATED_CALL, "a constant integer");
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
  if (!opens_bundle(checker, user, operand, BUNDLE_PREALLOCATED)) {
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

const CallRule preallocated_rules[] = {
    {"call.preallocated.setup", UNTIL(21), check_constant, 0},
    {"call.preallocated.arg", UNTIL(21), check_constant, 1},
    {"call.preallocated.{arg,teardown}", ALL_RELEASES, check_setup_token},
    {"call.preallocated.arg", ALL_RELEASES, check_preallocated_argument},
    {0},
};
