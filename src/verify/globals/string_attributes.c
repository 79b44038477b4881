// The "key"="value" attributes that LLVM has rules for.
#include "support/pattern.h"
#include "verify/code.h"

typedef enum ValueForm {
  TRUTH,  // true, false or empty; the only form that counts on parameters too
  ONE_OF, // `choices`, between bars; the empty value is a choice if they start with a bar
  NUMBER, // of 32 bits
  NOT_EMPTY,
  DENORMAL_MODES,
  FEATURES,
} ValueForm;

// Several rows may have one key, for different releases.
static const struct StringRule {
  char key[44];
  char choices[48];
  uint8_t form;
  Releases releases;
} string_rules[] = {
    {"allow_direct_access_in_hot_patch_function", "", TRUTH, SINCE(21)},
    {"alloc-variant-zeroed", "", NOT_EMPTY, SINCE(21)},
    {"amdgpu-unsafe-fp-atomics", "", TRUTH, ONLY(14)},
    {"approx-func-fp-math", "", TRUTH, BETWEEN(15, 21)},
    {"branch-protection-pauth-lr", "|true|false", ONE_OF, SINCE(19)},
    {"branch-target-enforcement", "true|false", ONE_OF, ONLY(18)},
    {"branch-target-enforcement", "|true|false", ONE_OF, SINCE(19)},
    {"denormal-fp-math", "", DENORMAL_MODES, BETWEEN(20, 22)},
    {"denormal-fp-math-f32", "", DENORMAL_MODES, BETWEEN(20, 22)},
    {"frame-pointer", "all|non-leaf|none", ONE_OF, SINCE(10) & EXCEPT(WITH_RESERVED_FRAME_POINTER)},
    {"frame-pointer", "all|non-leaf|none|reserved", ONE_OF,
     (WITH_RESERVED_FRAME_POINTER)&EXCEPT(WITH_UNRESERVED_FRAME_POINTER)},
    {"frame-pointer", "all|non-leaf|non-leaf-no-reserve|none|reserved", ONE_OF,
     WITH_UNRESERVED_FRAME_POINTER},
    {"guarded-control-stack", "|true|false", ONE_OF, SINCE(19)},
    {"less-precise-fpmad", "", TRUTH, SINCE(13)},
    {"loader-replaceable", "", TRUTH, SINCE(21)},
    {"marked_for_windows_hot_patching", "", TRUTH, SINCE(21)},
    {"no-infs-fp-math", "", TRUTH, BETWEEN(13, 22)},
    {"no-inline-line-tables", "", TRUTH, SINCE(13)},
    {"no-jump-tables", "", TRUTH, SINCE(13)},
    {"no-nans-fp-math", "", TRUTH, BETWEEN(13, 22)},
    {"no-signed-zeros-fp-math", "", TRUTH, SINCE(13)},
    {"patchable-function-entry", "", NUMBER, SINCE(10)},
    {"patchable-function-entry-section", "", NOT_EMPTY, SINCE(21)},
    {"patchable-function-prefix", "", NUMBER, SINCE(10)},
    {"profile-sample-accurate", "", TRUTH, SINCE(13)},
    {"sign-return-address", "all|non-leaf|none", ONE_OF, SINCE(18)},
    {"sign-return-address-key", "a_key|b_key", ONE_OF, SINCE(18)},
    {"target-features", "", FEATURES, SINCE(22)},
    {"unsafe-fp-math", "", TRUTH, BETWEEN(13, 21)},
    {"use-sample-profile", "", TRUTH, SINCE(13)},
    {"warn-stack-size", "", NUMBER, SINCE(13)},
};

// A function may have only one key of each group.
static const struct {
  char keys[120];
  Releases releases;
} exclusive_keys[] = {
    {"aarch64_pstate_sm_enabled|aarch64_pstate_sm_compatible", SINCE(16)},
    {"aarch64_pstate_za_new|aarch64_pstate_za_preserved", BETWEEN(16, 18)},
    {"aarch64_pstate_za_new|aarch64_pstate_za_shared", BETWEEN(16, 18)},
    {"aarch64_new_za|aarch64_in_za|aarch64_out_za|aarch64_inout_za|aarch64_preserves_za", ONLY(19)},
    {"aarch64_new_za|aarch64_in_za|aarch64_out_za|aarch64_inout_za|aarch64_preserves_za|aarch64_za_state_"
     "agnostic",
     SINCE(20)},
    {"aarch64_new_zt0|aarch64_in_zt0|aarch64_out_zt0|aarch64_inout_zt0|aarch64_preserves_zt0",
     BETWEEN(18, 19)},
    {"aarch64_new_zt0|aarch64_in_zt0|aarch64_out_zt0|aarch64_inout_zt0|aarch64_preserves_zt0|aarch64_za_"
     "state_agnostic",
     SINCE(20)},
};

static bool is_listed(Str list, char separator, Str item) {
  while (list.size) {
    if (str_equal(str_split(&list, separator), item))
      return true;
  }
  return false;
}

static bool are_denormal_modes(Str value) {
  const Str modes = STR("|ieee|preserve-sign|positive-zero|dynamic");
  const Str output = str_split(&value, ',');
  return is_listed(modes, '|', output) && is_listed(modes, '|', value);
}

static bool are_features(Str value) {
  bool signed_all = !str_ends_with(value, STR(","));
  while (value.size) {
    const Str feature = str_split(&value, ',');
    signed_all &= str_starts_with(feature, STR("+")) || str_starts_with(feature, STR("-"));
  }
  return signed_all;
}

// What the value should have been, or null if it is fine.
static const char *expected_value(CodeState *code, const struct StringRule *rule, Str value) {
  uint64_t number = 0;
  switch (rule->form) {
  case NUMBER:
    return str_to_u64(value, &number) && number <= UINT32_MAX ? NULL : "a decimal number of at most 32 bits";
  case TRUTH: return is_listed(STR("|true|false"), '|', value) ? NULL : "true or false";
  case NOT_EMPTY: return value.size ? NULL : "a name";
  case DENORMAL_MODES:
    return are_denormal_modes(value) ? NULL : "one or two of ieee|preserve-sign|positive-zero|dynamic";
  case FEATURES: return are_features(value) ? NULL : "a list of features that each start with + or -";
  default:
    if (is_listed(str_of(rule->choices), '|', value))
      return NULL;
    return findings_format(code->findings, "one of %s", rule->choices + (rule->choices[0] == '|'));
  }
}

static void check_string_value(CodeState *code, const Attr *attr, bool on_function, Releases judged) {
  const Str key = module_string(code->module, attr->key);
  findings_spend(code->findings, 1 + module_string(code->module, attr->value).size / 8);
  for (const struct StringRule *rule = string_rules; key.size && rule < string_rules + COUNT_OF(string_rules);
       rule++) {
    if (rule->key[0] != key.data[0] || !str_is(key, rule->key) || !(on_function || rule->form == TRUTH))
      continue;
    const char *const expected = expected_value(code, rule, module_string(code->module, attr->value));
    if (expected)
      refuse(code, RULE_ATTRIBUTE_VALUE, judged & rule->releases, "\"%S\" must be %s, not \"%N\"", key,
             expected, attr->value);
  }
}

static void check_no_nul(CodeState *code, const Attr *attr) {
  if (str_has(module_string(code->module, attr->key), '\0') ||
      str_has(module_string(code->module, attr->value), '\0'))
    refuse(code, RULE_NOT_IN_BITCODE, ALL_RELEASES,
           "bitcode cannot hold the attribute \"%N\", which has a NUL byte in it", attr->key);
}

static void check_exclusive_keys(CodeState *code, const AttrSet *set, Str keys, Releases releases) {
  Str first = {0};
  while (keys.size) {
    const Str key = str_split(&keys, '|');
    if (!attr_set_find_string(code->module, set, key))
      continue;
    if (first.size && refuse(code, RULE_ATTRIBUTE_CONFLICT, releases, "\"%S\" excludes \"%S\"", first, key))
      return;
    first = key;
  }
}

void check_string_attributes(CodeState *code, const AttrSet *set, uint32_t slot, Releases judged) {
  uint32_t aarch64_keys = 0;
  for (uint64_t i = set->count; i-- > 0 && set->attrs[i].kind == ATTR_STRING;) {
    check_string_value(code, &set->attrs[i], slot == SLOT_FUNCTION, judged);
    check_no_nul(code, &set->attrs[i]);
    aarch64_keys += str_starts_with(module_string(code->module, set->attrs[i].key), STR("aarch64_"));
  }
  if (slot != SLOT_FUNCTION)
    return;
  for (size_t i = 0; aarch64_keys > 1 && i < COUNT_OF(exclusive_keys); i++)
    check_exclusive_keys(code, set, str_of(exclusive_keys[i].keys), judged & exclusive_keys[i].releases);
  if (attr_set_find_string(code->module, set, STR("sign-return-address-key")) &&
      !attr_set_find_string(code->module, set, STR("sign-return-address")))
    refuse(code, RULE_ATTRIBUTE_CONFLICT, judged & SINCE(19),
           "\"sign-return-address-key\" needs \"sign-return-address\" beside it");
}

static void check_zeroed_variant(CodeState *code, const Attributed *subject, const AttrSet *set, StrId name) {
  const Module *const module = code->module;
  const GlobalId id = name ? module_global_named(module, name) : GLOBAL_NONE;
  const Global *const variant = global_at(module, id);
  if (variant->kind != GLOBAL_FUNCTION)
    return;
  const AttrSet *const variant_set = attrs_in(module, variant->attrs, SLOT_FUNCTION);
  const Attr *const kind = attr_set_find(variant_set, ATTR_ALLOCKIND);
  const Attr *const family = attr_set_find_string(module, set, STR("alloc-family"));
  const Attr *const variant_family = attr_set_find_string(module, variant_set, STR("alloc-family"));
  const char *lack = NULL;
  if (family && (!variant_family || variant_family->value != family->value))
    lack = "the same \"alloc-family\"";
  else if (!kind || !(kind->number & ALLOC_KIND_ZEROED))
    lack = "an `allockind` with zeroed";
  else if (type_at(module, variant->value_type) != subject->signature)
    lack = "the same type";
  const Releases releases = lack ? SINCE(21) : SINCE(23);
  if (!lack && subject->function && global_at(module, subject->function)->convention != variant->convention)
    lack = "the same calling convention";
  if (lack && refuse(code, RULE_ATTRIBUTE_VALUE, subject->judged & releases,
                     "\"alloc-variant-zeroed\" names %G, which must then have %s", id, lack))
    report_note(code->findings, site_of_global(module, id), "%G is here", id);
}

// "type,format index,first argument's index,function,implementation[,aspect...]"
static void check_modular_format(CodeState *code, const Attributed *subject, Str value) {
  const uint32_t limit = subject->signature->member_count + !!(subject->signature->flags & TYPE_VARIADIC);
  uint32_t count = str_ends_with(value, STR(","));
  uint64_t indices[2] = {UINT64_MAX, UINT64_MAX};
  bool has_names = true;
  for (; value.size; count++) {
    const Str field = str_split(&value, ',');
    if ((count == 1 || count == 2) && !str_to_u64(field, &indices[count - 1]))
      indices[count - 1] = UINT64_MAX;
    has_names = has_names && (field.size || (count != 3 && count != 4));
  }
  if (count < 5 || !indices[1] || indices[1] > limit)
    refuse(code, RULE_ATTRIBUTE_VALUE, subject->judged & ONLY(22),
           "\"modular-format\" needs five or more fields, of which the third is a number from 1 to %u",
           limit);
  if (count < 5 || !has_names || !indices[0] || max_u64(indices[0], indices[1]) > limit)
    refuse(code, RULE_ATTRIBUTE_VALUE, subject->judged & SINCE(23),
           "\"modular-format\" needs a type, a number from 1 to %u, one from 0 to %u, and two names", limit,
           limit);
}

static void check_wide_vectors(CodeState *code, const Attributed *subject, Str features) {
  enum { WIDEST_WITHOUT_EVEX512 = 511 };
  const Module *const module = code->module;
  Str triple = module->triple;
  if (!pattern_is("{i386,i486,i586,i686,i786,i886,i986,amd64,x86_64,x86_64h}", str_split(&triple, '-')))
    return;
  for (uint32_t i = 0; i < subject->signature->member_count; i++) {
    const TypeId type = subject->signature->members[i];
    if (!type_is_vector(module, type) || type_primitive_bits(module, type) <= WIDEST_WITHOUT_EVEX512)
      continue;
    if (!is_listed(features, ',', STR("+avx512f")) || !is_listed(features, ',', STR("-evex512")))
      return;
    findings_spend(code->findings, features.size);
    refuse(code, RULE_ATTRIBUTE_CONFLICT, subject->judged & BETWEEN(18, 21),
           "parameter %u has type %T, which AVX-512 cannot pass with \"-evex512\"", i + 1, type);
  }
}

// LLVM reads a list of names as one name that ends in a long vector name.
static void check_vector_variants(CodeState *code, const Attributed *subject, Str names) {
  if (!is_vector_variant_name(names, subject->signature->member_count))
    refuse(code, RULE_ATTRIBUTE_VALUE, subject->judged & SINCE(18),
           "\"%S\" is not the mangled name of a vector variant with %u parameters", names,
           subject->signature->member_count);
}

void check_function_strings(CodeState *code, const Attributed *subject, const AttrSet *set) {
  for (uint64_t i = set->count; i-- > 0 && set->attrs[i].kind == ATTR_STRING;) {
    const Str key = module_string(code->module, set->attrs[i].key);
    const Str value = module_string(code->module, set->attrs[i].value);
    findings_spend(code->findings, 1 + value.size / 8);
    if (str_is(key, "alloc-variant-zeroed"))
      check_zeroed_variant(code, subject, set, set->attrs[i].value);
    else if (str_is(key, "modular-format"))
      check_modular_format(code, subject, value);
    else if (str_is(key, "target-features"))
      check_wide_vectors(code, subject, value);
    else if (str_is(key, "vector-function-abi-variant"))
      check_vector_variants(code, subject, value);
    else if (str_is(key, "aarch64_zt0_undef") && subject->function)
      refuse(code, RULE_ATTRIBUTE_PLACE, subject->judged & BETWEEN(20, 22),
             "\"%S\" is only for calls, not for %G itself", key, subject->function);
  }
}
