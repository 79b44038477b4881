// Converting a module to its target release, with the checks before and after.
#include "driver/driver.h"

#include "convert/convert.h"
#include "convert/debug_calls.h"
#include "driver/spelling.h"
#include "edit/strip_attachments.h"
#include "edit/strip_debug_info.h"
#include "ir/module_flag.h"
#include "verify/verify.h"

static bool has_debug_info_version(const Module *module) {
  uint64_t version = 0;
  const ValueId flag = md_unwrap(module_flag(module, DEBUG_INFO_VERSION_FLAG));
  return constant_as_unsigned(module, flag, &version) && version == DEBUG_INFO_VERSION;
}

static bool has_broken_debug_info(const Findings *findings, Release release) {
  return releases_have(findings_against(findings, EFFECT_DEBUG_INFO), release);
}

// The verifier has its own warnings for both cases. Returns whether it was broken.
static bool drop_unusable_debug_info(Driver *driver) {
  Reading *const reading = &driver->reading;
  Module *const module = &reading->module;
  const bool unversioned = !has_flag(driver, IRK_KEEP_ALL_DEBUG_INFO) && !has_debug_info_version(module);
  const bool broken = has_broken_debug_info(&reading->findings, module->release);
  const bool is_asked_for = has_flag(driver, IRK_STRIP_DEBUG_INFO);
  const bool is_stripped = (is_asked_for || unversioned || broken) && strip_debug_info(module);
  reading->is_changed |= is_stripped;
  if (is_stripped && !is_asked_for && !is_verified(reading))
    report(&reading->findings, RULE_DEBUG_INFO_DROPPED, ALL_RELEASES, site_at(POS_NONE),
           "debug info is left out, since no module flag sets \"Debug Info Version\" to 3");
  return broken;
}

static void drop_unusable_tbaa(Reading *reading) {
  for (uint32_t i = 0; i < reading->findings.list.count; i++) {
    if (reading->findings.list.items[i].rule == RULE_TBAA_DROPPED) {
      strip_attachments(&reading->module, STR_MD_TBAA);
      return;
    }
  }
}

// From here on only the target is judged, so what has been said of the module as read is restated for it.
static void carry_findings_over(Findings *findings, Release own) {
  for (uint32_t i = 0; i < findings->list.count; i++) {
    Finding *const finding = &findings->list.items[i];
    if (finding->rule != RULE_OLD_SYNTAX || finding->note)
      finding->releases = releases_have(finding->releases, own) ? ALL_RELEASES : NO_RELEASE;
  }
}

// The module was valid as it was read, so what the target objects to is something that it cannot express.
static void blame_conversion(Findings *findings, Finding *finding, Release own) {
  const Release target = findings->module->release;
  const Releases accepting = EXCEPT(finding->releases);
  if (!finding->note && (finding->rule == RULE_DATA_LAYOUT || !accepting)) {
    finding->note =
        finding->rule == RULE_DATA_LAYOUT
            ? "--data-layout can give the module another one"
            : findings_format(findings, "this is so only once the module has been made fit for %R",
                              ONLY(target));
    finding->note_site = site_at(POS_NONE);
  }
  if (target == own || rule_effect(finding->rule) != EFFECT_ERROR ||
      !releases_have(finding->releases, target))
    return;
  const char *const format = finding->rule == RULE_RELEASE ? "LLVM %u cannot express %s, which needs %R"
                             : accepting                   ? "LLVM %u cannot express this: %s; that needs %R"
                                                           : "LLVM %u cannot express this: %s";
  finding->message = findings_format(findings, format, (uint32_t)target, finding->message, accepting);
  finding->rule = RULE_INEXPRESSIBLE;
  finding->releases = ALL_RELEASES;
}

// A fault that outlasts the debug info is one of the module.
static bool strip_or_refuse(Reading *reading, Findings *findings) {
  const bool stripped = strip_debug_info(&reading->module);
  for (uint32_t i = 0; !stripped && i < findings->list.count; i++) {
    if (rule_effect(findings->list.items[i].rule) == EFFECT_DEBUG_INFO)
      findings->list.items[i].rule = RULE_DEBUG_FATAL;
  }
  return stripped;
}

// Conversion mends only some of the rules that the target adds, and what it inserts may break one itself.
// A module that was not verified may break those of its own release. Returns whether debug info
// had to go.
static bool verify_converted(Reading *reading, Release own) {
  Scratch scratch;
  Findings after = {.module = &reading->module, .arena = scratch_open(&scratch)};
  verify_module(&reading->module, BODIES_KEPT, &after);
  for (uint32_t i = 0; i < after.list.count; i++) {
    Finding *const finding = &after.list.items[i];
    if (rule_effect(finding->rule) > EFFECT_DEBUG_INFO ||
        (!is_verified(reading) && releases_have(finding->releases, own)))
      finding->releases = NO_RELEASE;
    else
      blame_conversion(&after, finding, own);
  }
  const bool stripped =
      has_broken_debug_info(&after, reading->module.release) && strip_or_refuse(reading, &after);
  findings_absorb(&reading->findings, &after);
  scratch_close(&scratch);
  return stripped;
}

static void remark_on_lifting(Findings *findings, uint32_t vintage, Release target) {
  if (vintage >= RELEASE_OLDEST)
    report(findings, RULE_NEWER_OUTPUT, ALL_RELEASES, site_at(POS_NONE),
           "the input is for LLVM %u, and the output for LLVM %u; --llvm=%u would keep it in its own release",
           vintage, (uint32_t)target, vintage);
  else
    report(findings, RULE_NEWER_OUTPUT, ALL_RELEASES, site_at(POS_NONE),
           "the input is from before LLVM %u, and the output is for LLVM %u; --llvm=%u is the oldest that "
           "can be written",
           RELEASE_OLDEST, (uint32_t)target, RELEASE_OLDEST);
}

// What broken debug info leaves behind may be at fault too, such as a unit that is still in use.
static void convert_to(Driver *driver, Release target, bool stripped) {
  Reading *const reading = &driver->reading;
  Findings *const findings = &reading->findings;
  const Release own = reading->module.release;
  const Release asked = (Release)driver->options.target_release;
  const ConvertOptions options = {
      .target = target,
      .is_asked_for = asked,
      .author = asked == own && module_was_parsed(&reading->module) ? hinted_release(reading) : RELEASE_NONE,
      .vintage = vintage_of(reading),
      .allowed_losses = driver->options.allowed_losses,
      .allowed_loss_count = driver->options.allowed_loss_count};
  if (!asked && options.vintage)
    remark_on_lifting(findings, options.vintage, target);
  if (target != own)
    carry_findings_over(findings, own);
  reading->stage = STAGE_CONVERTED;
  reading_changes(reading);
  const bool was_opaque = reading->module.opaque_pointers;
  if (!convert_module(&reading->module, &options, findings))
    guard_fail();
  const bool is_converted = target != own || reading->module.opaque_pointers != was_opaque;
  reading->is_changed |= is_converted || options.vintage || driver->options.data_layout;
  const bool in_doubt = is_converted || (options.author && options.author != target) ||
                        releases_have(reading->reverify_for, target);
  if ((in_doubt || stripped) && verify_converted(reading, own))
    verify_converted(reading, own);
}

void driver_convert(Driver *driver) {
  Reading *const reading = &driver->reading;
  Module *const module = &reading->module;
  if (reading->stage == STAGE_CONVERTED)
    return;
  driver_hint(driver);
  if (reading->unusable)
    return;
  module_prepare(module, &reading->findings);
  if (module->origin.forgives_tbaa && !is_verified(reading))
    verify_tbaa(module, &reading->findings);
  const bool is_whole = module_load_all_bodies(module, &reading->findings);
  if (!is_whole && module->origin.format != FORMAT_BITCODE) // whose broken functions can still be shown
    guard_fail();
  driver_judge(driver);
  if (reading->verdict.errors || !is_whole)
    return;
  drop_unusable_tbaa(reading);
  const bool stripped = drop_unusable_debug_info(driver);
  const Release target = target_release(driver);
  convert_to(driver, target, stripped);
  if (has_flag(driver, IRK_WITH_DEBUG_CALLS) && !spell_records_as_calls(module, &reading->findings))
    guard_fail();
}
