// A function's signature, and what calling conventions forbid.
#include "intrinsics/intrinsic.h"
#include "verify/code.h"

typedef enum Restriction {
  FIXED_ARGUMENTS = 1 << 0,
  NO_RESULT = 1 << 1,
  NO_SRET = 1 << 2,
  NO_STACK_ARGUMENTS = 1 << 3,
  FRAME_FIRST = 1 << 4, // the first parameter is the interrupt frame
  MASK_FIRST = 1 << 5,  // the first parameter tells the active lanes

  SHADER = FIXED_ARGUMENTS | NO_SRET | NO_STACK_ARGUMENTS,
} Restriction;

static const struct ConventionRule {
  uint16_t convention;
  uint16_t restrictions;
  Releases releases;
  Releases uncallable;
} convention_rules[] = {
    {CONVENTION_FAST, FIXED_ARGUMENTS, ALL_RELEASES, NO_RELEASE},
    {CONVENTION_COLD, FIXED_ARGUMENTS, ALL_RELEASES, NO_RELEASE},
    {CONVENTION_INTEL_OCL_BI, FIXED_ARGUMENTS, ALL_RELEASES, NO_RELEASE},
    {CONVENTION_PTX_KERNEL, FIXED_ARGUMENTS, ALL_RELEASES, SINCE(23)},
    {CONVENTION_PTX_DEVICE, FIXED_ARGUMENTS, ALL_RELEASES, NO_RELEASE},
    {CONVENTION_X86_INTR, FRAME_FIRST, SINCE(12), NO_RELEASE},
    {CONVENTION_SPIR_KERNEL, FIXED_ARGUMENTS | NO_SRET | NO_RESULT, ALL_RELEASES, SINCE(21)},
    {CONVENTION_AMDGPU_KERNEL, SHADER | NO_RESULT, ALL_RELEASES, SINCE(21)},
    {CONVENTION_AMDGPU_CS_CHAIN, SHADER | NO_RESULT, SINCE(17), SINCE(17)},
    {CONVENTION_AMDGPU_CS_CHAIN_PRESERVE, SHADER | NO_RESULT, SINCE(17), SINCE(17)},
    {CONVENTION_AMDGPU_VS, SHADER, ALL_RELEASES, SINCE(21)},
    {CONVENTION_AMDGPU_HS, SHADER, ALL_RELEASES, SINCE(21)},
    {CONVENTION_AMDGPU_GS, SHADER, ALL_RELEASES, SINCE(21)},
    {CONVENTION_AMDGPU_PS, SHADER, ALL_RELEASES, SINCE(21)},
    {CONVENTION_AMDGPU_CS, SHADER, ALL_RELEASES, SINCE(21)},
    {CONVENTION_AMDGPU_LS, 0, ALL_RELEASES, SINCE(21)},
    {CONVENTION_AMDGPU_ES, 0, ALL_RELEASES, SINCE(21)},
    {CONVENTION_AMDGPU_GFX_WHOLE_WAVE, FIXED_ARGUMENTS | MASK_FIRST, SINCE(22), SINCE(22)},
};

static struct ConventionRule convention_rule(uint32_t convention) {
  for (size_t i = 0; convention && i < COUNT_OF(convention_rules); i++) {
    if (convention_rules[i].convention == convention)
      return convention_rules[i];
  }
  return (struct ConventionRule){0};
}

static const AttrSet *param_attrs(const CodeState *code, const Global *function, uint32_t index) {
  return attrs_in(code->module, function->attrs, SLOT_FIRST_PARAM + index);
}

static bool has_sret(const CodeState *code, const Global *function) {
  return attr_set_has(param_attrs(code, function, 0), ATTR_SRET) ||
         attr_set_has(param_attrs(code, function, 1), ATTR_SRET);
}

// The attribute by which a parameter is passed in the caller's stack frame, or ATTR_NONE.
static AttrKind stack_passing(const CodeState *code, const AttrSet *set, TypeId type) {
  static const AttrKind kinds[] = {ATTR_BYVAL, ATTR_PREALLOCATED, ATTR_INALLOCA};
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    if (attr_set_has(set, kinds[i]))
      return kinds[i];
  }
  const bool on_stack = type_is_pointer(code->module, type) &&
                        type_address_space(code->module, type) == code->layout->alloca_space;
  return on_stack && attr_set_has(set, ATTR_BYREF) ? ATTR_BYREF : ATTR_NONE;
}

static void check_convention(CodeState *code, GlobalId id, const Type *signature) {
  const Global *const function = global_at(code->module, id);
  const struct ConventionRule rule = convention_rule(function->convention);
  if (!rule.restrictions)
    return;
  const AttrSet *const first = param_attrs(code, function, 0);
  const char *problem = NULL;
  if ((rule.restrictions & FIXED_ARGUMENTS) && (signature->flags & TYPE_VARIADIC))
    problem = "it cannot take variable arguments";
  else if ((rule.restrictions & NO_RESULT) && signature->element != TY_VOID)
    problem = "it must return void";
  else if ((rule.restrictions & NO_SRET) && has_sret(code, function))
    problem = "it cannot have an `sret` parameter";
  else if ((rule.restrictions & FRAME_FIRST) && signature->member_count && !attr_set_has(first, ATTR_BYVAL))
    problem = "its first parameter must be `byval`";
  else if ((rule.restrictions & MASK_FIRST) &&
           (!signature->member_count || signature->members[0] != TY_I1 || attr_set_has(first, ATTR_INREG)))
    problem = "its first parameter must be an i1 without `inreg`";
  for (uint32_t i = 0; !problem && (rule.restrictions & NO_STACK_ARGUMENTS) && i < signature->member_count;
       i++) {
    const AttrKind kind = stack_passing(code, param_attrs(code, function, i), signature->members[i]);
    if (kind)
      problem = findings_format(code->findings, "parameter %u cannot be passed on the stack with `%s`", i + 1,
                                attr_keyword(kind));
  }
  if (problem)
    refuse(code, RULE_CONVENTION, rule.releases, "%G is `%s`, so %s", id,
           keyword_text(GROUP_CONVENTION, function->convention), problem);
}

void check_called_convention(CodeState *code, const Inst *call) {
  const Releases uncallable = convention_rule(call->convention).uncallable;
  if (uncallable)
    refuse(code, RULE_CONVENTION, uncallable, "`%s` is a convention for entry points, which nothing may call",
           keyword_text(GROUP_CONVENTION, call->convention));
}

static Releases is_for_intrinsics(const CodeState *code, TypeId type) {
  return type == TY_METADATA || type == TY_X86_AMX ? ALL_RELEASES : is_token_like(code, type);
}

static void check_passed_type(CodeState *code, GlobalId id, TypeId type, bool is_result) {
  if (type_has(code, type, IS_INTEGER | IS_FLOAT | IS_POINTER) || (is_result && type == TY_VOID))
    return;
  const char *const verb = is_result ? "return" : "take";
  Releases impossible = type == TY_LABEL ? EXCEPT(WITH_LABEL_PARAMETERS) : is_no_value_type(code, type);
  if (is_result)
    impossible = EXCEPT(type_can_hold(code->module, TYPE_FUNCTION, type));
  if (!refuse(code, RULE_SIGNATURE, impossible, "%G cannot %s a value of type %T", id, verb, type) &&
      !global_is(code, global_value(id), NAMED_AS_INTRINSIC))
    refuse(code, RULE_SIGNATURE, is_for_intrinsics(code, type), "%G is no intrinsic, so it cannot %s %T", id,
           verb, type);
}

void check_function(CodeState *code, GlobalId id) {
  const Global *const function = global_at(code->module, id);
  const Type *const signature = type_at(code->module, function->value_type);
  Attributed subject = {
      .list = function->attrs, .signature = signature, .function = id, .judged = ALL_RELEASES};
  subject.intrinsic = global_is(code, global_value(id), NAMED_AS_INTRINSIC);
  if (subject.intrinsic)
    subject.judged = EXCEPT(intrinsic_find(global_name(code->module, id)).releases);
  check_attributes(code, &subject);
  check_convention(code, id, signature);
  check_passed_type(code, id, signature->element, true);
  for (uint32_t i = 0; i < signature->member_count; i++)
    check_passed_type(code, id, signature->members[i], false);
  if (signature->element != TY_VOID && has_sret(code, function))
    refuse(code, RULE_SIGNATURE, ALL_RELEASES, "%G has an `sret` parameter, so it must return void, not %T",
           id, signature->element);
  if (function->personality && global_is_declaration(function))
    refuse(code, RULE_PERSONALITY, ALL_RELEASES, "%G is only declared, so it cannot have a personality", id);
}

void check_naked_body(CodeState *code) {
  const Body *const body = code->body;
  for (code->inst = body->insts.items; code->inst < body->insts.items + body->insts.count; code->inst++) {
    const ValueId *const operands = inst_operands(body, code->inst);
    for (uint32_t i = 0; i < code->inst->operand_count; i++) {
      if (value_kind(operands[i]) == VALUE_ARGUMENT)
        refuse(code, RULE_NAKED, SINCE(20), "a `naked` function cannot use its argument %V", operands[i]);
    }
  }
}
