// What the releases make of an intrinsic's name and type.
#include "verify/intrinsics/intrinsics.h"
#include "verify/verify.h"

// The releases that have the name just so, types and all.
static Releases exact_releases(Findings *findings, Str name, const IntrinsicReadings *readings) {
  Scratch scratch;
  Buffer mangled = {.arena = scratch_open(&scratch)};
  Releases exact = NO_RELEASE;
  for (const IntrinsicReading *reading = readings->items; reading < readings->items + readings->count;
       reading++) {
    if (reading->kind != READ_AS_CURRENT)
      continue;
    mangled.size = 0;
    intrinsic_mangle(&mangled, findings->module, reading->intrinsic.name, &reading->overloads);
    findings_spend(findings, mangled.size);
    if (str_equal(buffer_str(&mangled), name))
      exact |= reading->intrinsic.releases;
  }
  scratch_close(&scratch);
  return exact;
}

// A release that is too old for `llvm.memset.inline` takes it for `llvm.memset` with the wrong types.
static Releases understanding_releases(Findings *findings, Str name, const IntrinsicReadings *readings) {
  if (readings->count == 1)
    return readings->understood;
  const Releases exact = exact_releases(findings, name, readings);
  return exact ? readings->understood & SINCE(releases_oldest(exact)) : readings->understood;
}

static void hint_at_spelling(Findings *findings, Str name) {
  Scratch scratch;
  Buffer nearest = {.arena = scratch_open(&scratch)};
  if (intrinsic_nearest(&nearest, name))
    report_note(findings, site_at(POS_NONE), "did you mean `@%S`?", buffer_str(&nearest));
  scratch_close(&scratch);
}

void report_readings(Findings *findings, GlobalId id, const IntrinsicReadings *readings,
                     uint32_t *hints_left) {
  const Module *const module = findings->module;
  const Str name = global_name(module, id);
  const Site site = site_of_global(module, id);
  const Releases understood = understanding_releases(findings, name, readings);
  const Releases known = readings->understood | readings->mistyped;
  if (understood && understood != ALL_RELEASES)
    report(findings, RULE_INTRINSIC_RELEASE, EXCEPT(understood), site, "the intrinsic %G", id);
  if (!known) {
    report(findings, RULE_UNKNOWN_INTRINSIC, ALL_RELEASES, site, "%G is not an intrinsic of any release", id);
    if (*hints_left && (*hints_left)--)
      hint_at_spelling(findings, name);
  } else if (known != ALL_RELEASES) {
    report(findings, RULE_UNKNOWN_INTRINSIC, EXCEPT(known), site, "%G is an intrinsic only in %R", id, known);
  }
}

static const char *describe_mismatch(Findings *findings, const Type *type, Mismatch mismatch) {
  if (mismatch.kind == MISMATCH_COUNT)
    return findings_format(findings, "is declared with %u parameter%s%s, but must have %u%s",
                           type->member_count, type->member_count == 1 ? "" : "s",
                           type->flags & TYPE_VARIADIC ? " and `...`" : "", mismatch.index,
                           mismatch.variadic ? " and `...`" : "");
  const char *const expected =
      mismatch.expected ? findings_format(findings, "%T", mismatch.expected) : mismatch.wanted;
  if (mismatch.kind == MISMATCH_RESULT)
    return findings_format(findings, "is declared to return %T, but must return %s", type->element, expected);
  return findings_format(findings, "is declared with %T as parameter %u, but must take %s",
                         type->members[mismatch.index], mismatch.index + 1, expected);
}

// Where another release's form has the right number of parameters, that is the one that was meant.
static Mismatch likeliest_mismatch(const IntrinsicReadings *readings, Mismatch own) {
  for (uint32_t i = 0; own.kind == MISMATCH_COUNT && !readings->understood && i < readings->count; i++)
    if (readings->items[i].mismatch.kind != MISMATCH_COUNT)
      return readings->items[i].mismatch;
  return own;
}

void report_mistyped(Findings *findings, GlobalId id) {
  const Module *const module = findings->module;
  const TypeId type = global_at(module, id)->value_type;
  IntrinsicReadings readings;
  intrinsic_read(module, global_name(module, id), type, &readings);
  for (const IntrinsicReading *reading = readings.items; reading < readings.items + readings.count;
       reading++) {
    if (reading->kind != READ_AS_MISTYPED)
      continue;
    report(
        findings, RULE_INTRINSIC_SIGNATURE, reading->intrinsic.releases, site_of_global(module, id), "%G %s",
        id,
        describe_mismatch(findings, type_at(module, type), likeliest_mismatch(&readings, reading->mismatch)));
    if (readings.understood)
      report_note(findings, site_at(POS_NONE), "it can have this type in %R", readings.understood);
  }
}

void verify_intrinsic_names(const Module *module, Findings *findings) {
  uint32_t hints_left = SPELLING_HINTS;
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    const Global *const global = global_at(module, id);
    if (global->kind != GLOBAL_FUNCTION || !is_intrinsic_name(global_name(module, id)))
      continue;
    IntrinsicReadings readings;
    intrinsic_read(module, global_name(module, id), global->value_type, &readings);
    report_readings(findings, id, &readings, &hints_left);
  }
}
