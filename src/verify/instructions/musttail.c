// A `musttail` call takes over its caller's frame, so the two must agree on how values are passed.
#include "verify/code.h"

// The attributes that affect how an argument is passed. Under `tailcc` and `swifttailcc` the first five are
// ruled out.
static const uint8_t passing_kinds[] = {ATTR_INALLOCA,   ATTR_INREG,     ATTR_SWIFTERROR, ATTR_PREALLOCATED,
                                        ATTR_BYREF,      ATTR_SRET,      ATTR_BYVAL,      ATTR_SWIFTSELF,
                                        ATTR_SWIFTASYNC, ATTR_ALIGNSTACK};
enum { RULED_OUT_COUNT = 5 };

static COLD bool refuse_mismatch(CodeState *code, const char *what) {
  const GlobalId caller = code->body->function;
  refuse(code, RULE_MUSTTAIL, ALL_RELEASES, "a `musttail` call and its caller must agree on %s", what);
  report_note(code->findings, site_of_global(code->module, caller), "%G is defined here", caller);
  return false;
}

static void check_return_follows(CodeState *code, const Inst *call) {
  const Body *const body = code->body;
  ValueId result = inst_value(body, call);
  Releases see_debug_call = NO_RELEASE;
  const Inst *next = first_counted(code, call + 1, &see_debug_call);
  if (next->opcode == OP_BITCAST && inst_operands(body, next)[0] == result) {
    refuse(code, RULE_MUSTTAIL, module_was_parsed(code->module) ? EXCEPT(WITH_MUSTTAIL_CASTS) : NO_RELEASE,
           "a `musttail` call must be followed by `ret`, with no `bitcast` between");
    result = inst_value(body, next);
    next = first_counted(code, next + 1, &see_debug_call);
  }
  refuse(code, RULE_MUSTTAIL, see_debug_call,
         "a `musttail` call must be followed by `ret`, with no call of llvm.dbg.* between");
  const ValueId returned = next->operand_count ? inst_operands(body, next)[0] : result;
  if (returned != result)
    note_old_limit(code, SINCE(13), "a `musttail` call whose result is not returned");
  if (next->opcode != OP_RET)
    refuse(code, RULE_MUSTTAIL, ALL_RELEASES,
           "a `musttail` call must be followed by `ret`, with at most a `bitcast` of its result between");
  else if (returned != result && !constant_is_undefined(code->module, returned))
    refuse(code, RULE_MUSTTAIL, ALL_RELEASES, "the result of a `musttail` call must be returned, not %V",
           returned);
  else
    return;
  report_note(code->findings, site_of_inst(body, next), "this `%s` follows it", inst_keyword(next));
}

static bool are_congruent(const CodeState *code, TypeId a, TypeId b) {
  return a == b || (type_is_pointer(code->module, a) && types_differ(code, a, b) != ALL_RELEASES);
}

static bool agree_on(const AttrSet *a, const AttrSet *b, AttrKind kind) {
  const Attr *const first = attr_set_find(a, kind);
  const Attr *const second = attr_set_find(b, kind);
  return first && second ? first->type == second->type && first->number == second->number : first == second;
}

// The first attribute that makes the two pass a value differently, or ATTR_NONE.
static AttrKind passing_difference(const AttrSet *a, const AttrSet *b) {
  for (size_t i = 0; i < COUNT_OF(passing_kinds); i++) {
    if (!agree_on(a, b, passing_kinds[i]))
      return passing_kinds[i];
  }
  const bool in_memory = attr_set_has(a, ATTR_BYVAL) || attr_set_has(a, ATTR_BYREF);
  return in_memory && !agree_on(a, b, ATTR_ALIGN) ? ATTR_ALIGN : ATTR_NONE;
}

static bool take_the_same(const CodeState *code, const Type *caller, const Type *callee) {
  bool same = caller->member_count == callee->member_count;
  for (uint32_t i = 0; same && i < caller->member_count; i++)
    same = are_congruent(code, caller->members[i], callee->members[i]);
  return same;
}

static void check_same_parameters(CodeState *code, const Inst *call, const Type *caller, const Type *callee) {
  if (!global_is(code, call_callee(code->body, call), NAMED_AS_INTRINSIC) &&
      !take_the_same(code, caller, callee)) {
    refuse_mismatch(code, findings_format(code->findings, "their parameters, but have the types %T and %T",
                                          call->element_type, current_function(code)->value_type));
    return;
  }
  for (uint32_t i = 0; i < caller->member_count; i++) {
    const AttrSet *const own = attrs_in(code->module, current_function(code)->attrs, SLOT_FIRST_PARAM + i);
    const AttrSet *const passed = attrs_in(code->module, call->call.attrs, SLOT_FIRST_PARAM + i);
    if (!agree_on(own, passed, ATTR_ALIGN))
      note_old_limit(code, SINCE(11), "a `musttail` call that differs from its caller in an `align`");
    const AttrKind kind = passing_difference(own, passed);
    if (kind)
      refuse_mismatch(code,
                      findings_format(code->findings, "`%s` for parameter %u", attr_keyword(kind), i + 1));
  }
}

static void check_freely_passed(CodeState *code, const Inst *call, AttrListId list, const Type *signature,
                                const char *whose) {
  for (uint32_t i = 0; i < signature->member_count; i++) {
    for (size_t k = 0; k < RULED_OUT_COUNT; k++) {
      if (attr_set_has(attrs_in(code->module, list, SLOT_FIRST_PARAM + i), passing_kinds[k]))
        refuse(code, RULE_MUSTTAIL, ALL_RELEASES,
               "in a `musttail` call with `%s`, parameter %u of the %s cannot be `%s`",
               keyword_text(GROUP_CONVENTION, call->convention), i + 1, whose,
               attr_keyword(passing_kinds[k]));
    }
  }
}

static bool check_same_frame(CodeState *code, const Inst *call, const Type *caller, const Type *callee) {
  if ((caller->flags ^ callee->flags) & TYPE_VARIADIC)
    return refuse_mismatch(code, "whether they take variable arguments");
  if (!are_congruent(code, caller->element, callee->element))
    return refuse_mismatch(code, findings_format(code->findings, "their result, but return %T and %T",
                                                 callee->element, caller->element));
  return current_function(code)->convention == call->convention ||
         refuse_mismatch(code, "their calling convention");
}

void check_musttail(CodeState *code, const Inst *call) {
  const Type *const caller = body_signature(code->module, code->body);
  const Type *const callee = type_at(code->module, call->element_type);
  if (constant_kind(code->module, call_callee(code->body, call)) == CONSTANT_ASM) {
    refuse(code, RULE_MUSTTAIL, ALL_RELEASES, "a call of inline asm cannot be `musttail`");
    return;
  }
  findings_spend(code->findings, caller->member_count);
  if (!check_same_frame(code, call, caller, callee))
    return;
  check_return_follows(code, call);
  if (call->convention != CONVENTION_TAIL && call->convention != CONVENTION_SWIFTTAIL) {
    check_same_parameters(code, call, caller, callee);
    return;
  }
  if (!take_the_same(code, caller, callee))
    note_old_limit(code, SINCE(13), "a `musttail` call with other parameters than its caller's");
  check_freely_passed(code, call, current_function(code)->attrs, caller, "caller");
  check_freely_passed(code, call, call->call.attrs, callee, "callee");
  if (caller->flags & TYPE_VARIADIC)
    refuse(code, RULE_MUSTTAIL, ALL_RELEASES, "a `musttail` call with `%s` cannot pass on variable arguments",
           keyword_text(GROUP_CONVENTION, call->convention));
}
