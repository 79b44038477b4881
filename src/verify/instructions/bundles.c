// The operand bundles that LLVM has rules for. Those on llvm.assume are among the rules for intrinsics.
#include "verify/code.h"

enum { ANY_COUNT = UINT8_MAX, UNCHECKED = UINT8_MAX - 1 };

static const struct BundleRule {
  char tag[24];
  uint8_t kind;
  uint8_t input_count;
  Releases releases; // that have rules for it
} bundle_rules[] = {
#define BUNDLE(id, tag, inputs, releases, fate)                                                              \
  {tag, BUNDLE_##id, inputs, (inputs) == UNCHECKED ? NO_RELEASE : (releases)},
#include "lang/bundles.def"
};

static void expect_input(CodeState *code, const struct BundleRule *rule, bool fits, ValueId input,
                         const char *needed) {
  if (!fits)
    refuse(code, RULE_BUNDLE, rule->releases, "a \"%s\" bundle needs %s, not %T %V", rule->tag, needed,
           type_of(code, input), input);
}

static bool is_i32_number(const CodeState *code, ValueId value) {
  return constant_kind(code->module, value) == CONSTANT_INT && type_of(code, value) == TY_I32;
}

// The name of the function that made a value; empty if no call did.
static Str maker_name(const CodeState *code, ValueId value) {
  const Inst *const inst = value_inst(code->body, value);
  return global_name(code->module, inst && inst->opcode == OP_CALL ? direct_callee(code, inst) : GLOBAL_NONE);
}

static void check_attached_call(CodeState *code, const Inst *call, const struct BundleRule *rule,
                                ValueId input) {
  if (!type_is_pointer(code->module, call->type) &&
      !(call->type == TY_VOID && call_has_attr(code, call, ATTR_NORETURN)))
    refuse(code, RULE_BUNDLE, rule->releases,
           "a call with a \"%s\" bundle must return a pointer or be void and `noreturn`, but gives %T",
           rule->tag, call->type);
  Str name = global_at(code->module, value_global(input))->kind == GLOBAL_FUNCTION
                 ? global_name(code->module, value_global(input))
                 : STR("");
  const bool objc = str_consume(&name, STR("llvm.objc.")) || str_consume(&name, STR("objc_"));
  if (objc && str_is(name, "claimAutoreleasedReturnValue"))
    refuse(code, RULE_BUNDLE, UNTIL(20), "a \"%s\" bundle cannot name %V", rule->tag, input);
  else
    expect_input(code, rule,
                 objc && (str_is(name, "retainAutoreleasedReturnValue") ||
                          str_is(name, "unsafeClaimAutoreleasedReturnValue")),
                 input, "a runtime function that retains or claims a returned value");
}

static void check_inputs(CodeState *code, const Inst *call, const struct BundleRule *rule,
                         const ValueId *inputs) {
  switch (rule->kind) {
  case BUNDLE_FUNCLET:
    expect_input(code, rule, is_funclet_pad(value_inst(code->body, inputs[0])), inputs[0],
                 "a `catchpad` or `cleanuppad`");
    break;
  case BUNDLE_PTRAUTH:
    expect_input(code, rule, is_i32_number(code, inputs[0]), inputs[0], "a constant i32 as its key");
    expect_input(code, rule, type_of(code, inputs[1]) == TY_I64, inputs[1], "an i64 as its discriminator");
    if (direct_callee(code, call))
      refuse(code, RULE_BUNDLE, rule->releases,
             "a \"ptrauth\" bundle is for indirect calls, but this one names %G", direct_callee(code, call));
    break;
  case BUNDLE_KCFI:
    expect_input(code, rule, is_i32_number(code, inputs[0]), inputs[0], "a constant i32");
    break;
  case BUNDLE_PREALLOCATED:
    expect_input(code, rule, str_is(maker_name(code, inputs[0]), "llvm.call.preallocated.setup"), inputs[0],
                 "a token from @llvm.call.preallocated.setup");
    break;
  case BUNDLE_ATTACHED_CALL: check_attached_call(code, call, rule, inputs[0]); break;
  case BUNDLE_CONVERGENCE: code->later_checks |= LATER_CONVERGENCE; break;
  default: break;
  }
}

void check_bundles(CodeState *code, const Inst *call) {
  uint32_t seen = 0;
  StrId tag;
  Operands inputs;
  for (Operands bundles = call_bundles(code->body, call); bundle_take(&bundles, &tag, &inputs);) {
    uint32_t row = 0;
    while (row < COUNT_OF(bundle_rules) && !str_is(module_string(code->module, tag), bundle_rules[row].tag))
      row++;
    if (row == COUNT_OF(bundle_rules))
      continue;
    const struct BundleRule *const rule = &bundle_rules[row];
    if (seen >> row & 1)
      refuse(code, RULE_BUNDLE, rule->releases, "a call may have only one \"%s\" bundle", rule->tag);
    else if (rule->input_count != ANY_COUNT && inputs.count != rule->input_count)
      refuse(code, RULE_BUNDLE, rule->releases, "a \"%s\" bundle takes %s, not %u", rule->tag,
             rule->input_count == 1 ? "one operand" : "two operands", inputs.count);
    else
      check_inputs(code, call, rule, inputs.items);
    seen |= 1U << row;
  }
}
