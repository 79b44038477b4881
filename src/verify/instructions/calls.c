// Calls and invokes.
#include "analysis/pointer_base.h"
#include "intrinsics/intrinsic.h"
#include "verify/code.h"

// In sound_signatures.
enum { SOUND = 1 << 0, NEEDS_CALLEE = 1 << 1 };

typedef enum CalleeKind { CALLEE_INDIRECT, CALLEE_FUNCTION, CALLEE_INTRINSIC, CALLEE_ASM } CalleeKind;

GlobalId direct_callee(const CodeState *code, const Inst *call) {
  const GlobalId id = value_global(call_callee(code->body, call));
  const Global *const callee = global_at(code->module, id);
  return callee->kind == GLOBAL_FUNCTION && callee->value_type == call->element_type ? id : GLOBAL_NONE;
}

static bool slot_has_attr(const CodeState *code, const Inst *call, uint32_t slot, AttrKind kind) {
  const AttrListId declared = global_at(code->module, direct_callee(code, call))->attrs;
  return attr_set_has(attrs_in(code->module, call->call.attrs, slot), kind) ||
         attr_set_has(attrs_in(code->module, declared, slot), kind);
}

bool argument_has_attr(const CodeState *code, const Inst *call, uint32_t argument, AttrKind kind) {
  return slot_has_attr(code, call, SLOT_FIRST_PARAM + argument, kind);
}

static uint32_t intrinsic_trait(AttrKind kind) {
  switch (kind) {
  case ATTR_CONVERGENT: return INTRINSIC_CONVERGENT;
  case ATTR_SPECULATABLE: return INTRINSIC_SPECULATABLE;
  default: return kind == ATTR_NOUNWIND ? INTRINSIC_NOUNWIND : 0;
  }
}

static bool function_has_attr(const CodeState *code, GlobalId id, AttrKind kind) {
  if (intrinsic_trait(kind) && global_is(code, global_value(id), NAMED_AS_INTRINSIC)) {
    const Intrinsics found = intrinsic_find(global_name(code->module, id));
    if (found.releases & SINCE_BASE)
      return intrinsic_in(&found, releases_newest(found.releases))->traits & intrinsic_trait(kind);
  }
  return attr_set_has(attrs_in(code->module, global_at(code->module, id)->attrs, SLOT_FUNCTION), kind);
}

bool call_has_attr(const CodeState *code, const Inst *call, AttrKind kind) {
  return attr_set_has(attrs_in(code->module, call->call.attrs, SLOT_FUNCTION), kind) ||
         function_has_attr(code, direct_callee(code, call), kind);
}

static void check_passed_alignment(CodeState *code, TypeId type) {
  enum { OLD_LIMIT = 1 << 14 };
  const TypeLayout layout = layout_of(code->layout, type);
  const bool huge =
      type_is_vector(code->module, type) && layout_store_size(layout) > 1ULL << ALIGNMENT_LOG2_LIMIT;
  if (layout.sized && layout.abi_align > OLD_LIMIT)
    refuse(code, RULE_SIGNATURE, huge ? SINCE(15) : BETWEEN(15, 18),
           "%T needs more alignment than a call can give", type);
}

// A direct callee has been judged on its own.
static void check_passed_type(CodeState *code, TypeId type, CalleeKind callee, bool is_result) {
  if (callee == CALLEE_INTRINSIC)
    return;
  check_passed_alignment(code, type);
  if (callee == CALLEE_FUNCTION)
    return;
  const bool special = type == TY_METADATA || (is_result && type == TY_X86_AMX);
  refuse(code, RULE_SIGNATURE, special ? ALL_RELEASES : is_token_like(code, type),
         "only an intrinsic can %s %T", is_result ? "return" : "take", type);
}

static void check_argument_kinds(CodeState *code, const Inst *call, uint32_t first) {
  for (uint32_t i = first; i < call->call.argument_count; i++) {
    const TypeId type = type_of(code, call_arguments(code->body, call)[i]);
    if (!type_has(code, type, IS_PLAINLY_SIZED))
      refuse(code, RULE_SIGNATURE,
             type == TY_LABEL ? EXCEPT(WITH_LABEL_PARAMETERS) : is_no_value_type(code, type),
             "an argument cannot have type %T", type);
  }
}

// What depends only on the call's type, its attributes and the kind of its callee.
static uint32_t check_signature(CodeState *code, const Inst *call, CalleeKind callee) {
  const Type *const signature = type_at(code->module, call->element_type);
  const uint32_t before = code->findings->list.count;
  const Str name = global_name(code->module, value_global(call_callee(code->body, call)));
  check_attributes(code,
                   &(Attributed){.list = call->call.attrs,
                                 .signature = signature,
                                 .arguments = {call_arguments(code->body, call), call->call.argument_count},
                                 .intrinsic = callee == CALLEE_INTRINSIC,
                                 .inline_asm = callee == CALLEE_ASM,
                                 .statepoint = str_starts_with(name, STR("llvm.experimental.gc.statepoint")),
                                 .judged = ALL_RELEASES});
  check_passed_type(code, signature->element, callee, true);
  for (uint32_t i = 0; i < signature->member_count; i++)
    check_passed_type(code, signature->members[i], callee, false);
  if (callee != CALLEE_FUNCTION)
    check_argument_kinds(code, call, 0);
  const AttrSet *const set = attrs_in(code->module, call->call.attrs, SLOT_FUNCTION);
  const bool needs_callee = has_special_params(code->module, call->call.attrs) ||
                            attr_set_has(set, ATTR_SPECULATABLE) || attr_set_has(set, ATTR_PREALLOCATED);
  return (code->findings->list.count == before ? SOUND : 0) | (needs_callee ? NEEDS_CALLEE : 0);
}

static uint32_t check_signature_once(CodeState *code, const Inst *call, CalleeKind callee) {
  const uint32_t fixed_count = type_at(code->module, call->element_type)->member_count;
  if (call->call.argument_count > fixed_count) {
    check_argument_kinds(code, call, fixed_count);
    if (attr_list_at(code->module, call->call.attrs)->count > SLOT_FIRST_PARAM + fixed_count)
      return check_signature(code, call, callee);
  }
  const uint64_t key = (uint64_t)call->call.attrs << 32 | (uint64_t)call->element_type << 2 | callee;
  uint32_t *const known = hash_map_slot(code->arena, &code->sound_signatures, key);
  if (!(*known & SOUND))
    *known = check_signature(code, call, callee);
  return *known;
}

static void check_special_argument(CodeState *code, const Inst *call, uint32_t index) {
  const ValueId argument = call_arguments(code->body, call)[index];
  const bool fixed = index < type_at(code->module, call->element_type)->member_count;
  const Inst *const origin =
      value_inst(code->body, strip_offsets_in_bounds(code->module, code->body, argument));
  if (index + 1 == call->call.argument_count && argument_has_attr(code, call, index, ATTR_INALLOCA) &&
      origin && origin->opcode == OP_ALLOCA && !(origin->flags & FLAG_INALLOCA)) {
    refuse(code, RULE_CALL, ALL_RELEASES, "the `inalloca` argument %V must come from an `alloca inalloca`",
           argument);
    report_note(code->findings, site_of_inst(code->body, origin), "it comes from this plain `alloca`");
  }
  if (fixed && argument_has_attr(code, call, index, ATTR_SWIFTERROR))
    check_swifterror_argument(code, argument);
  Operands inputs;
  const bool musttail = call->opcode == OP_CALL && call->tail == TAIL_MUST;
  if (fixed && argument_has_attr(code, call, index, ATTR_PREALLOCATED) &&
      musttail == (call_find_bundle(code->module, code->body, call, BUNDLE_PREALLOCATED, &inputs) > 0))
    refuse(code, RULE_CALL, ALL_RELEASES,
           "a call with the `preallocated` argument %V needs exactly one of `musttail` and a "
           "\"preallocated\" bundle",
           argument);
}

static void check_against_callee(CodeState *code, const Inst *call) {
  const AttrSet *const set = attrs_in(code->module, call->call.attrs, SLOT_FUNCTION);
  const GlobalId callee = value_global(strip_casts(code->module, code->body, call_callee(code->body, call)));
  if (attr_set_has(set, ATTR_SPECULATABLE) && !function_has_attr(code, callee, ATTR_SPECULATABLE))
    refuse(code, RULE_ATTRIBUTE_PLACE, ALL_RELEASES, "a call can be `speculatable` only if its callee is");
  if (attr_set_has(set, ATTR_PREALLOCATED) &&
      !str_is(global_name(code->module, callee), "llvm.call.preallocated.arg"))
    refuse(code, RULE_ATTRIBUTE_PLACE, ALL_RELEASES,
           "`preallocated` on a whole call is only for @llvm.call.preallocated.arg");
  for (uint32_t i = 0; i < call->call.argument_count; i++)
    check_special_argument(code, call, i);
}

// C compilers declare a function without a prototype as `(...)`, and call it with any arguments.
static bool lacks_prototype(const Type *declared, const Type *called) {
  return (declared->flags & TYPE_VARIADIC) && !declared->member_count && declared->element == called->element;
}

static COLD void warn_of_mismatch(CodeState *code, const Inst *call, GlobalId id) {
  const Global *const callee = global_at(code->module, id);
  const Releases judged = code->module->opaque_pointers ? ALL_RELEASES : EXCEPT(WITH_TYPED_POINTERS);
  if (types_differ(code, callee->value_type, call->element_type) == ALL_RELEASES) {
    if (lacks_prototype(type_at(code->module, callee->value_type), type_at(code->module, call->element_type)))
      return;
    refuse(code, RULE_CALL_MISMATCH, judged, "this call has type %T, but %G has type %T", call->element_type,
           id, callee->value_type);
  } else if (callee->convention != call->convention) {
    refuse(code, RULE_CALL_MISMATCH, ALL_RELEASES,
           "this call has another calling convention than %G, which makes it undefined", id);
  } else {
    return;
  }
  report_note(code->findings, site_of_global(code->module, id), "%G is %s here", id,
              global_is_declaration(callee) ? "declared" : "defined");
}

static CalleeKind check_callee(CodeState *code, const Inst *call) {
  const ValueId callee = call_callee(code->body, call);
  const Global *const function = global_at(code->module, value_global(callee));
  if (constant_kind(code->module, callee) == CONSTANT_ASM)
    return CALLEE_ASM;
  if (global_is(code, callee, NAMED_AS_INTRINSIC))
    return CALLEE_INTRINSIC;
  if (function->kind == GLOBAL_FUNCTION && function->value_type == call->element_type) {
    if (function->convention != call->convention)
      warn_of_mismatch(code, call, value_global(callee));
    return CALLEE_FUNCTION;
  }
  if (expect_operand(code, inst_keyword(call), callee, IS_POINTER))
    expect_pointee(code, callee, call->element_type, inst_keyword(call));
  if (function->kind == GLOBAL_FUNCTION)
    warn_of_mismatch(code, call, value_global(callee));
  return CALLEE_INDIRECT;
}

void check_call(CodeState *code, const Inst *call) {
  const ValueId callee = call_callee(code->body, call);
  const CalleeKind kind = check_callee(code, call);
  if ((check_signature_once(code, call, kind) & NEEDS_CALLEE) || global_is(code, callee, TAKES_SPECIAL_ARGS))
    check_against_callee(code, call);
  if (call->convention)
    check_called_convention(code, call);
  if (kind == CALLEE_ASM)
    check_asm_call(code, call);
  if (global_is(code, callee, MAKES_CONVERGENCE_TOKEN))
    code->later_checks |= LATER_CONVERGENCE;
  if (call->operand_count > 1 + call->call.argument_count)
    check_bundles(code, call);
  if (call->opcode == OP_CALL && call->tail == TAIL_MUST)
    check_musttail(code, call);
}
