// The rules of the intrinsics for managed languages: garbage collection, statepoints and deoptimisation.
#include "analysis/pointer_base.h"
#include "ir/memory_effects.h"
#include "support/pattern.h"
#include "verify/intrinsics/intrinsics.h"

static void check_has_collector(const IntrinsicCall *call) {
  if (!caller_of(call)->gc)
    refuse_call(call, RULE_INTRINSIC_CONTEXT, "can only be called by a function with a `gc`, and %G has none",
                call->body->function);
}

static void check_root(const IntrinsicCall *call) {
  const Inst *const slot = value_inst(call->body, strip_casts(call->module, call->body, call->arguments[0]));
  const ValueId tag = call->arguments[1];
  if (!slot || slot->opcode != OP_ALLOCA)
    refuse_call(call, RULE_INTRINSIC_OPERAND, "needs an alloca as argument 1, not %V", call->arguments[0]);
  else if (!value_is_constant(tag))
    refuse_call(call, RULE_INTRINSIC_OPERAND, "needs a constant as argument 2, not %V", tag);
  else if (!type_is_pointer(call->module, slot->element_type) && constant_is_zero(call->module, tag))
    refuse_call(call, RULE_INTRINSIC_OPERAND,
                "cannot have null as argument 2, since the root holds %T and no pointer", slot->element_type);
}

static void check_same_type(const IntrinsicCall *call) {
  if (call->type->element != operand_type(call, 0))
    refuse_call(call, RULE_INTRINSIC_TYPE, "must return the type that it takes, %T, not %T",
                operand_type(call, 0), call->type->element);
}

// Statepoints. Their arguments are these, then those of the target, then two zeros.

enum { PATCH_BYTES = 1, TARGET, TARGET_ARGUMENT_COUNT, FLAGS, TARGET_ARGUMENTS, TRAILING_ZEROS = 2 };

// The function type that a statepoint calls, or null. LLVM 14 has it from the pointer.
static const Type *target_type(const Checker *checker, const Inst *statepoint) {
  const Module *const module = checker->module;
  if (statepoint->call.argument_count <= TARGET)
    return NULL;
  const Attr *const stated =
      attr_set_find(attrs_in(module, statepoint->call.attrs, SLOT_FIRST_PARAM + TARGET), ATTR_ELEMENTTYPE);
  const TypeId pointer = value_type(module, checker->body, call_arguments(checker->body, statepoint)[TARGET]);
  const Type *const type = type_at(module, stated ? stated->type : type_at(module, pointer)->element);
  return type->kind == TYPE_FUNCTION ? type : NULL;
}

static bool restricts_memory(const AttrSet *attrs) {
  const uint64_t effects = memory_of_attributes(attrs);
  return !(effects & memory_everywhere(ACCESS_WRITE)) ||
         !memory_with_access(effects, PLACE_ARGUMENT, ACCESS_NONE);
}

static void check_target_arguments(const IntrinsicCall *call, const Type *target) {
  for (uint32_t i = 0; i < target->member_count; i++) {
    const uint32_t index = TARGET_ARGUMENTS + i;
    if (operand_type(call, index) != target->members[i])
      refuse_call(call, RULE_STATEPOINT, "passes %T for parameter %u of its target, which takes %T",
                  operand_type(call, index), i + 1, target->members[i]);
    if (target->flags & TYPE_VARIADIC && attr_set_has(argument_attrs(call, index), ATTR_SRET))
      refuse_call(call, RULE_STATEPOINT, "cannot pass an `sret` argument to a variadic target");
  }
}

static bool ends_in_zeros(const IntrinsicCall *call, uint64_t passed) {
  bool zeros = call->inst->call.argument_count == TARGET_ARGUMENTS + passed + TRAILING_ZEROS;
  uint64_t value;
  for (uint32_t i = 1; zeros && i <= TRAILING_ZEROS; i++)
    zeros = unsigned_argument(call, call->inst->call.argument_count - i, &value) && !value;
  return zeros;
}

static void check_statepoint(const IntrinsicCall *call) {
  if (restricts_memory(attrs_in(call->module, call->inst->call.attrs, SLOT_FUNCTION)))
    refuse_call(call, RULE_STATEPOINT,
                "may read and write all memory, but the attributes of the call say otherwise");
  const Type *const target = target_type(call->checker, call->inst);
  const bool is_variadic = target && target->flags & TYPE_VARIADIC;
  uint64_t passed;
  if (!unsigned_argument(call, TARGET_ARGUMENT_COUNT, &passed))
    return;
  if (!target) {
    if (!call->module->opaque_pointers || attr_set_has(argument_attrs(call, TARGET), ATTR_ELEMENTTYPE))
      refuse_call(call, RULE_STATEPOINT, "needs a target of function type");
  } else if (is_variadic ? passed < target->member_count : passed != target->member_count) {
    refuse_call(call, RULE_STATEPOINT, "says that it passes %U arguments, but its target takes %u", passed,
                target->member_count);
  } else if (is_variadic && target->element != TY_VOID) {
    refuse_call(call, RULE_STATEPOINT, "can call a variadic target only if that returns void, not %T",
                target->element);
  } else if (!ends_in_zeros(call, passed)) {
    refuse_call(
        call, RULE_STATEPOINT,
        "must end with the %U arguments of its target and two zeros; all else goes in operand bundles",
        passed);
  } else {
    check_target_arguments(call, target);
  }
}

void check_statepoint_use(Checker *checker, const Inst *statepoint, const Inst *user, uint32_t operand) {
  if (user->opcode != OP_CALL || role_of(checker, user) != ROLE_PROJECTION || operand != 1)
    report(checker->findings, RULE_STATEPOINT, ALL_RELEASES, site_of_inst(checker->body, user),
           "the statepoint %V can only be the first argument of a gc.result or gc.relocate",
           inst_value(checker->body, statepoint));
}

// Null after a report, or for a token that stands for an unreachable statepoint.
static const Inst *projected_statepoint(const IntrinsicCall *call, bool may_unwind) {
  const ValueId token = call->arguments[0];
  const Inst *source = value_inst(call->body, token);
  if (source && source->opcode == OP_LANDINGPAD && may_unwind)
    source = only_predecessor(call->checker, source);
  if (role_of(call->checker, source) == ROLE_STATEPOINT)
    return source;
  refuse_call(call, RULE_STATEPOINT, "needs the token of a statepoint%s, not %V",
              may_unwind ? " or of its own landing pad" : "", token);
  if (constant_is_undefined(call->module, token))
    ARRAY_LAST(&call->checker->findings->list).releases &= may_unwind ? UNTIL(14) : UNTIL(15);

  return NULL;
}

static void check_result(const IntrinsicCall *call) {
  const Inst *const statepoint = projected_statepoint(call, false);
  const Type *const target = statepoint ? target_type(call->checker, statepoint) : NULL;
  if (target && target->element != call->type->element)
    refuse_call(call, RULE_STATEPOINT, "returns %T, but the target of its statepoint returns %T",
                call->type->element, target->element);
}

// What the indices of a relocation count in.
static Operands live_values(const IntrinsicCall *call, const Inst *statepoint) {
  Operands live = {call_arguments(call->body, statepoint), statepoint->call.argument_count};
  findings_spend(call->checker->findings, statepoint->operand_count / 16);
  call_find_bundle(call->module, call->body, statepoint, BUNDLE_GC_LIVE, &live);
  return live;
}

static void check_relocated_types(const IntrinsicCall *call, TypeId base, TypeId from) {
  const Module *const module = call->module;
  const TypeId to = call->type->element;
  if (!type_is_pointer(module, type_scalar(module, to)))
    return;
  if (!type_is_pointer(module, type_scalar(module, from)) ||
      type_is_vector(module, from) != type_is_vector(module, to) ||
      type_address_space(module, from) != type_address_space(module, to)) {
    refuse_call(call, RULE_STATEPOINT, "cannot turn %T into %T", from, to);
  } else if (!type_is_pointer(module, type_scalar(module, base))) {
    refuse_call(call, RULE_STATEPOINT, "needs a pointer as its base, not %T", base);
    ARRAY_LAST(&call->checker->findings->list).releases &= SINCE(16);
  }
}

static void check_relocation(const IntrinsicCall *call) {
  const Inst *const statepoint = projected_statepoint(call, true);
  uint64_t base;
  uint64_t derived;
  if (!statepoint || !unsigned_argument(call, 1, &base) || !unsigned_argument(call, 2, &derived))
    return;
  const Operands live = live_values(call, statepoint);
  if (max_u64(base, derived) >= live.count)
    refuse_call(call, RULE_STATEPOINT, "asks for live value %U, counting from 0, but its statepoint has %u",
                max_u64(base, derived), live.count);
  else
    check_relocated_types(call, value_type(call->module, call->body, live.items[base]),
                          value_type(call->module, call->body, live.items[derived]));
}

static void check_managed_pointer(const IntrinsicCall *call) {
  const Str collector = module_string(call->module, caller_of(call)->gc);
  const TypeId pointer = type_scalar(call->module, call->type->element);
  if (!collector.size || !type_is_pointer(call->module, pointer) ||
      !value_inst(call->body, call->arguments[0]))
    return;
  if (!pattern_is("{statepoint-example,coreclr,erlang,ocaml,shadow-stack}", collector))
    refuse_call(call, RULE_STATEPOINT, "needs a collector that LLVM knows, not \"%S\"", collector);
  else if (pattern_is("{statepoint-example,coreclr}", collector) &&
           type_address_space(call->module, pointer) != 1)
    refuse_call(call, RULE_STATEPOINT, "relocates %T, but \"%S\" manages only address space 1", pointer,
                collector);
}

// Deoptimisation.

static void check_deopt_bundle(const IntrinsicCall *call) {
  Operands inputs;
  if (!call_find_bundle(call->module, call->body, call->inst, BUNDLE_DEOPT, &inputs))
    refuse_call(call, RULE_INTRINSIC_OPERAND, "needs a \"deopt\" operand bundle");
}

static void check_deoptimize(const IntrinsicCall *call) {
  const TypeId result = body_signature(call->module, call->body)->element;
  Releases see_debug_call = NO_RELEASE;
  const Inst *const next = next_instruction(call, &see_debug_call);
  if (call->type->element != result)
    refuse_call(call, RULE_INTRINSIC_CONTEXT, "returns %T, but must return %T as %G does",
                call->type->element, result, call->body->function);
  else if (next &&
           (next->opcode != OP_RET || (next->operand_count && inst_operands(call->body, next)[0] !=
                                                                  inst_value(call->body, call->inst))))
    refuse_call(call, RULE_INTRINSIC_CONTEXT, "must be followed by a `ret` of its result");
  else if (see_debug_call)
    report(call->checker->findings, RULE_INTRINSIC_CONTEXT, see_debug_call,
           site_of_inst(call->body, call->inst),
           "no call of llvm.dbg.* may stand between this call and its `ret`");
}

static void check_patchpoint(const IntrinsicCall *call) {
  const TypeId result = call->type->element;
  if (call->inst->convention == CONVENTION_ANYREG &&
      (result == TY_VOID || type_is_aggregate(call->module, result)))
    refuse_call(call, RULE_INTRINSIC_TYPE, "must return what fits one register when it is `anyregcc`, not %T",
                result);
}

#define GC "experimental.gc."

const CallRule collector_rules[] = {
    {"{gcroot,gcread,gcwrite," GC "statepoint," GC "result}", ALL_RELEASES, check_has_collector},
    {"gcroot", ALL_RELEASES, check_root},
    {GC "statepoint", ALL_RELEASES, check_between, PATCH_BYTES, 0, INT64_MAX},
    {GC "statepoint", ALL_RELEASES, check_between, FLAGS, 0, 3},
    {GC "statepoint", WITH_STATED_POINTEES, check_element_type, TARGET},
    {GC "statepoint", ALL_RELEASES, check_statepoint},
    {GC "result", ALL_RELEASES, check_result},
    {GC "relocate", ALL_RELEASES, check_type_class, RESULT, OF_POINTERS},
    {GC "relocate", ALL_RELEASES, check_relocation},
    {GC "relocate", SINCE(16), check_managed_pointer},
    {GC "get.pointer.base", ALL_RELEASES, check_same_type},
    {"experimental.{guard,deoptimize}", ALL_RELEASES, check_deopt_bundle, RESULT},
    {"experimental.deoptimize", ALL_RELEASES, check_deoptimize, RESULT},
    {"experimental.patchpoint", ALL_RELEASES, check_patchpoint},
    {0},
};
