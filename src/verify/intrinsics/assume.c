// The operand bundles of llvm.assume, each of which states an attribute of its inputs.
#include "verify/intrinsics/intrinsics.h"

typedef struct Assumption {
  const IntrinsicCall *call;
  StrId tag;
  Operands inputs;
} Assumption;

static void refuse(const Assumption *assumption, Releases releases, const char *problem) {
  const IntrinsicCall *const call = assumption->call;
  if (releases)
    report(call->checker->findings, RULE_ASSUME_BUNDLE, releases, site_of_inst(call->body, call->inst),
           "the assumption \"%N\" %s", assumption->tag, problem);
}

// `kinds` has a letter for each input: p for a pointer, i for an integer, c for a constant one, * for any.
static bool has_inputs(const Assumption *assumption, const char *kinds) {
  const Module *const module = assumption->call->module;
  bool fits = assumption->inputs.count == strlen(kinds);
  for (uint32_t i = 0; fits && kinds[i]; i++) {
    const ValueId input = assumption->inputs.items[i];
    const TypeKind kind = type_kind(module, value_type(module, assumption->call->body, input));
    fits = kinds[i] == '*' || (kinds[i] == 'c' ? constant_kind(module, input) == CONSTANT_INT
                                               : kind == (kinds[i] == 'p' ? TYPE_POINTER : TYPE_INTEGER));
  }
  return fits;
}

static void require(const Assumption *assumption, Releases releases, const char *kinds, const char *problem) {
  if (!has_inputs(assumption, kinds))
    refuse(assumption, releases, problem);
}

static AttrKind attribute_named(Str tag) {
  for (AttrKind kind = ATTR_NONE + 1; kind < ATTR_STRING; kind++)
    if (str_equal(tag, (Str){attr_info[kind].keyword, attr_info[kind].length}))
      return kind;
  return ATTR_NONE;
}

// The releases in which the attribute holds a number.
static Releases with_number(AttrKind kind) {
  switch ((AttrForm)attr_info[kind].form) {
  case ATTR_FORM_FLAG:
  case ATTR_FORM_TYPE:
  case ATTR_FORM_OPTIONAL_BYTES:
  case ATTR_FORM_DENORMAL:
  case ATTR_FORM_RANGE:
  case ATTR_FORM_RANGE_LIST: return NO_RELEASE;
  case ATTR_FORM_UNWIND_TABLE: return SINCE(15);
  case ATTR_FORM_ALIGN:
  case ATTR_FORM_BYTES:
  case ATTR_FORM_ALLOC_KIND:
  case ATTR_FORM_ALLOC_SIZE:
  case ATTR_FORM_CAPTURES:
  case ATTR_FORM_MEMORY:
  case ATTR_FORM_FP_CLASS:
  case ATTR_FORM_VSCALE_RANGE: break;
  }
  return ALL_RELEASES;
}

static void check_attribute_inputs(const Assumption *assumption, AttrKind kind, Releases releases) {
  const Releases *const written_on = attr_info[kind].written_on;
  if (kind == ATTR_ALIGN) {
    if (!has_inputs(assumption, "pii"))
      require(assumption, releases, "pi", "takes a pointer, an integer and perhaps an integer offset");
    return;
  }
  if (kind == ATTR_DEREFERENCEABLE) {
    require(assumption, releases & SINCE(21), "pi", "takes a pointer and an integer");
    releases &= UNTIL(20);
  }
  require(assumption, releases & with_number(kind), "*c", "takes a value and a constant integer");
  releases &= EXCEPT(with_number(kind));
  require(assumption, releases & written_on[SLOT_FIRST_PARAM], "*", "takes one input");
  require(assumption, releases & written_on[SLOT_FUNCTION] & EXCEPT(written_on[SLOT_FIRST_PARAM]), "",
          "takes no inputs");
}

// From LLVM 23 on, only a few attributes can be assumed.
static void check_listed_attribute(const Assumption *assumption, AttrKind kind) {
  const Releases releases = WITH_LISTED_ASSUMPTIONS;
  switch (kind) {
  case ATTR_COLD: require(assumption, releases, "", "takes no inputs"); return;
  case ATTR_NOUNDEF: require(assumption, releases, "*", "takes one input"); return;
  case ATTR_NONNULL: require(assumption, releases, "p", "takes one pointer"); return;
  case ATTR_ALIGN: check_attribute_inputs(assumption, kind, releases); break;
  case ATTR_DEREFERENCEABLE:
  case ATTR_DEREFERENCEABLE_OR_NULL:
    require(assumption, releases, "pi", "takes a pointer and an integer");
    break;
  default: refuse(assumption, releases, "is none of those that can be assumed"); return;
  }
  const IntrinsicCall *const call = assumption->call;
  for (uint32_t i = 1; i < assumption->inputs.count; i++) {
    if (type_primitive_bits(call->module, value_type(call->module, call->body, assumption->inputs.items[i])) >
        64)
      refuse(assumption, releases, "takes integers of at most 64 bits");
  }
}

static void check_assumption(const Assumption *assumption) {
  const Str tag = module_string(assumption->call->module, assumption->tag);
  if (str_is(tag, "ignore")) {
    refuse(assumption, assumption->inputs.count > 2 ? EXCEPT(WITH_LISTED_ASSUMPTIONS) : NO_RELEASE,
           "takes at most two inputs");
  } else if (str_is(tag, "separate_storage")) {
    refuse(assumption, EXCEPT(WITH_SEPARATE_STORAGE), "needs LLVM 16");
    require(assumption, WITH_SEPARATE_STORAGE, "pp", "takes two pointers");
  } else {
    const AttrKind kind = attribute_named(tag);
    const Releases *const written_on = attr_info[kind].written_on;
    const Releases existing =
        written_on[SLOT_FUNCTION] | written_on[SLOT_RESULT] | written_on[SLOT_FIRST_PARAM];
    refuse(assumption, EXCEPT(existing),
           existing ? "names an attribute of other releases" : "names no attribute");
    check_attribute_inputs(assumption, kind, existing & EXCEPT(WITH_LISTED_ASSUMPTIONS));
    if (existing & WITH_LISTED_ASSUMPTIONS)
      check_listed_attribute(assumption, kind);
  }
}

void check_assume_bundles(const IntrinsicCall *call) {
  Operands bundles = call_bundles(call->body, call->inst);
  if (bundles.count && call->arguments[0] != constant_int(call->module, TY_I1, 1))
    report(call->checker->findings, RULE_ASSUME_BUNDLE, WITH_UNCONDITIONAL_ASSUMPTIONS,
           site_of_inst(call->body, call->inst),
           "%G needs `true` as its condition when it has operand bundles, not %V", call->callee,
           call->arguments[0]);
  for (Assumption assumption = {.call = call}; bundle_take(&bundles, &assumption.tag, &assumption.inputs);)
    check_assumption(&assumption);
}
