// Reading a module with the reader for its format. What text means depends on the release, which only
// reading and verifying it can tell, so some text is read twice.
#include "driver/driver.h"

#include "bitcode/reader.h"
#include "bytecode/bytecode.h"
#include "driver/spelling.h"
#include "text/text.h"
#include "verify/verify.h"

static bool is_old(uint32_t release) { return release && release < RELEASE_BASE; }

Reading *driver_begin_reading(Driver *driver) {
  Reading *const reading = &driver->reading;
  Module *const module = &reading->module;
  module_free(module);
  arena_free(&reading->arena);
  memset(reading, 0, sizeof *reading);
  reading_changes(reading);
  reading->candidates = SINCE_BASE;
  reading->findings.module = reading->release_hints.module = module;
  reading->findings.arena = reading->release_hints.arena = &reading->arena;
  module_init(module);
  module->identifier = driver->name;
  module->team = &driver->team;
  module->is_unlimited = has_flag(driver, IRK_NO_LIMITS);
  module->heeds_old_releases =
      is_old(driver->options.verdict_release) || is_old(driver->options.target_release);
  module->wanted_pointers = wanted_pointers(driver);
  return reading;
}

static Reading *begin_reading(Driver *driver) {
  Reading *const reading = driver_begin_reading(driver);
  Module *const module = &reading->module;
  module->siblings = driver->input->units.count - 1;
  module_set_input(module, driver->unit->payload.bytes);
  module->origin.format = driver->unit->format;
  module->discard_value_names = has_flag(driver, IRK_DISCARD_VALUE_NAMES);
  return reading;
}

static Releases with_its_pointers(const Module *module) {
  return SINCE_BASE & (module->opaque_pointers ? WITH_OPAQUE_POINTERS : WITH_TYPED_POINTERS);
}

typedef enum TextDialect { DIALECT_MODERN, DIALECT_OLD, DIALECT_OLD_MERGED } TextDialect;

// Returns whether it has an error that no candidate release would let pass.
static bool read_dialect(Driver *driver, Release release, TextDialect dialect) {
  Reading *const reading = begin_reading(driver);
  Module *const module = &reading->module;
  const TextReadOptions options = {.release = release, .data_layout = driver->options.data_layout};
  reading->asked = release;
  reading->grammar = dialect == DIALECT_MODERN ? GRAMMAR_OWN : GRAMMAR_OLD;
  reading->unusable =
      reading->grammar == GRAMMAR_OLD
          ? !text_read_old(module, &options, dialect == DIALECT_OLD_MERGED, &reading->findings)
          : !text_read(module, &options, &reading->findings);
  reading->candidates = release ? ONLY(release) : with_its_pointers(module);
  check_wanted_pointers(reading);
  for (uint32_t i = 0; i < reading->findings.list.count; i++) {
    const Finding *const finding = &reading->findings.list.items[i];
    if (rule_effect(finding->rule) == EFFECT_ERROR && finding->rule != RULE_RELEASE &&
        !(reading->candidates & ~finding->releases))
      return true;
  }
  return false;
}

// Text may be from before LLVM 14, most of all if it cannot be parsed. If reading it so does not help, its
// first errors stand. A release that is to judge what it can parse does so by its own rules.
static void read_text(Driver *driver, Release release) {
  const bool was_parsed = !read_dialect(driver, release, DIALECT_MODERN);
  if (was_parsed ? driver->options.verdict_release || driver->reading.unusable
                 : text_has_foreign_character(&driver->reading.module))
    return;
  const TextAge age = text_age(&driver->reading.module, was_parsed);
  const Release judge = (Release)driver->options.verdict_release;
  if (age <= (judge ? OLD_UNLESS_JUDGED : OLD_UNLIKELY))
    return;
  if (!read_dialect(driver, judge, DIALECT_OLD) || !read_dialect(driver, judge, DIALECT_OLD_MERGED))
    return;
  if (age == OLD_FOR_CERTAIN)
    read_dialect(driver, judge, DIALECT_OLD);
  else
    read_dialect(driver, release, DIALECT_MODERN);
}

static Releases releases_doubting(const Reading *reading, Effect effect) {
  return findings_against(&reading->findings, effect) | findings_against(&reading->release_hints, effect);
}

static bool later_release_does_better(const Reading *reading, Effect effect) {
  const Releases doubting = releases_doubting(reading, effect);
  return releases_have(doubting, reading->asked) && (SINCE(reading->asked) & EXCEPT(doubting));
}

// Text that the target would refuse, or would take without understanding it as a later release does, has to
// be converted, and so is read in its own release.
static bool suits_target(const Reading *reading) {
  if (reading->unusable || releases_have(findings_against(&reading->findings, EFFECT_ERROR), reading->asked))
    return false;
  const Releases refusing = findings_against(&reading->release_hints, EFFECT_ERROR);
  if (releases_have(refusing, reading->asked))
    return !(SINCE_BASE & ~refusing);
  // Conversion mends what LLVM 23 misses in the debug info of earlier releases.
  const Releases dropping = releases_doubting(reading, EFFECT_DEBUG_INFO);
  if (releases_have(dropping & WITH_RETAINED_STATICS, reading->asked) && (SINCE_BASE & ~dropping))
    return false;
  return !later_release_does_better(reading, EFFECT_DEBUG_INFO) &&
         !later_release_does_better(reading, EFFECT_MISREAD);
}

// Returns whether the findings so far called for another reading.
static bool reconsider(Driver *driver) {
  Reading *const reading = &driver->reading;
  if (reading->module.origin.format != FORMAT_TEXT || reading->stage != STAGE_AS_READ ||
      reading->grammar == GRAMMAR_OLD)
    return false;
  weigh_inexact_decimals(driver);
  findings_settle(&reading->findings);
  if (reading->grammar == GRAMMAR_TARGET && !suits_target(reading)) {
    read_text(driver, RELEASE_NONE);
    return true;
  }
  const Release later =
      reading->asked || reading->module.opaque_pointers ? RELEASE_NONE : choose_opaque_release(reading);
  if (!later || reading->module.wanted_pointers == POINTERS_TYPED)
    return false;
  read_dialect(driver, later, DIALECT_MODERN);
  // A release that has typed pointers too would not have read a `T*` in this way.
  reading->candidates = releases_have(WITH_TYPED_POINTERS, later) ? with_its_pointers(&reading->module)
                                                                  : EXCEPT(WITH_TYPED_POINTERS);
  return true;
}

static void settle_reading(Driver *driver) {
  while (reconsider(driver))
    continue;
}

// In a container, padding is usual.
static void check_tail(const Unit *unit, Findings *findings) {
  const Str bytes = unit->payload.bytes;
  const uint32_t tail = *unit->payload.container ? 0 : bitcode_refused_tail(bytes, unit->index);
  if (tail)
    report(findings, RULE_TRAILING_BYTES, ALL_RELEASES, site_at((Pos)bytes.size - tail),
           "the bitcode is followed by %u stray byte%s, for which LLVM's own tools refuse the file", tail,
           tail == 1 ? "" : "s");
}

static void read_binary(Driver *driver) {
  Reading *const reading = begin_reading(driver);
  Module *const module = &reading->module;
  if (module->origin.format == FORMAT_BITCODE) {
    const uint32_t index = driver->unit->index;
    (bitcode_is_llvm2(module, index) ? bitcode_read_llvm2 : bitcode_read)(module, index, &reading->findings);
    check_tail(driver->unit, &reading->findings);
  } else {
    bytecode_read(module, &reading->findings);
  }
  if (driver->options.data_layout)
    module->data_layout = str_of(driver->options.data_layout);
  reading->candidates = with_its_pointers(module);
  check_wanted_pointers(reading);
}

static _Noreturn void refuse(Driver *driver, Rule rule, const char *problem) {
  report(&begin_reading(driver)->findings, rule, ALL_RELEASES, site_at(POS_NONE), "%s", problem);
  guard_fail();
}

void driver_read(Driver *driver) {
  const irk_options *const options = &driver->options;
  const bool empty = !driver->input->file.bytes.size;
  if (driver->input->file.too_large || driver->unit->payload.bytes.size > INPUT_LIMIT)
    refuse(driver, RULE_LIMIT, "a module must be smaller than 2 GiB");
  if (driver->unit->payload.problem)
    refuse(driver, RULE_CONTAINER, driver->unit->payload.problem);
  if (empty && !has_flag(driver, IRK_ACCEPT_EMPTY_INPUT))
    refuse(driver, RULE_EMPTY_INPUT, "the input is empty; did the step that makes it fail?");
  driver_equip(driver, driver->unit->format, driver->unit->payload.bytes.size);
  if (driver->unit->format != FORMAT_TEXT) {
    read_binary(driver);
    return;
  }
  read_text(driver, (Release)(options->verdict_release ? options->verdict_release : options->target_release));
  if (options->target_release && !options->verdict_release && driver->reading.grammar == GRAMMAR_OWN)
    driver->reading.grammar = GRAMMAR_TARGET;
  settle_reading(driver);
  if (empty)
    report(&driver->reading.findings, RULE_EMPTY_INPUT, ALL_RELEASES, site_at(POS_NONE),
           "the input is empty, and so is the module; did the step that makes it fail?");
}

void driver_verify(Driver *driver) {
  Reading *const reading = &driver->reading;
  const BodyFate fate = has_flag(driver, IRK_FORGET_VERIFIED_BODIES) ? BODIES_DROPPED : BODIES_KEPT;
  while (!reading->unusable && !is_verified(reading)) {
    reading->reverify_for = verify_module(&reading->module, fate, &reading->findings);
    reading->knowledge = KNOWN_FROM_VERIFYING;
    reading->release_hints.list.count = 0;
    settle_reading(driver);
  }
}

void driver_hint(Driver *driver) {
  Reading *const reading = &driver->reading;
  while (!reading->unusable && reading->knowledge == KNOWN_FROM_READING) {
    Module *const module = &reading->module;
    // Conversion must know where it starts from, and of some text only the rules can tell.
    if (driver->options.target_release && module_was_parsed(module) &&
        module_load_all_bodies(module, &reading->findings))
      verify_module(module, BODIES_KEPT, &reading->release_hints);
    else
      verify_intrinsic_names(module, &reading->release_hints);
    findings_settle(&reading->release_hints);
    reading->knowledge = KNOWN_FROM_HINTS;
    settle_reading(driver);
  }
}

Module *driver_edit(Driver *driver) {
  Reading *const reading = &driver->reading;
  driver_hint(driver);
  if (reading->unusable)
    return NULL;
  module_prepare(&reading->module, &reading->findings);
  if (reading->stage == STAGE_AS_READ)
    reading->stage = STAGE_EDITED;
  reading_changes(reading);
  return &reading->module;
}
