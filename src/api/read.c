// Reading a module with the reader for its format. What text means depends on the release, which only
// reading and verifying it can tell, so some text is read twice.
#include "api/handle.h"

#include "bitcode/reader.h"
#include "bytecode/bytecode.h"
#include "support/thread.h"
#include "text/text.h"
#include "verify/verify.h"

// Below these sizes, starting threads costs more than it gains.
enum { SMALL_TEXT = 256 << 10, SMALL_BINARY = 64 << 10 };

static uint32_t thread_count(const irk_module *handle) {
  const Unit *const unit = handle->unit;
  if (unit->payload.bytes.size < (unit->format == FORMAT_TEXT ? SMALL_TEXT : SMALL_BINARY))
    return 1;
  return handle->options.threads ? handle->options.threads : processor_count();
}

static Reading *begin_reading(irk_module *handle) {
  Reading *const reading = &handle->reading;
  Module *const module = &reading->module;
  module_free(module);
  arena_free(&reading->arena);
  memset(reading, 0, sizeof *reading);
  reading->candidates = ALL_RELEASES;
  reading->findings.module = reading->release_hints.module = module;
  reading->findings.arena = reading->release_hints.arena = &reading->arena;
  module_init(module);
  module->siblings = handle->input->units.count - 1;
  module_set_input(module, handle->unit->payload.bytes);
  module->identifier = handle->name;
  module->format = handle->unit->format;
  module->threads = thread_count(handle);
  module->discard_value_names = has_flag(handle, IRK_DISCARD_VALUE_NAMES);
  return reading;
}

static Releases with_its_pointers(const Module *module) {
  return module->opaque_pointers ? WITH_OPAQUE_POINTERS : WITH_TYPED_POINTERS;
}

typedef enum TextDialect { DIALECT_MODERN, DIALECT_OLD, DIALECT_OLD_MERGED } TextDialect;

// Returns whether it has an error that no candidate release would let pass.
static bool read_dialect(irk_module *handle, Release release, TextDialect dialect) {
  Reading *const reading = begin_reading(handle);
  Module *const module = &reading->module;
  const TextReadOptions options = {.release = release, .data_layout = handle->options.data_layout};
  reading->asked = release;
  reading->is_old = dialect >= DIALECT_OLD;
  reading->unusable =
      reading->is_old ? !text_read_old(module, &options, dialect == DIALECT_OLD_MERGED, &reading->findings)
                      : !text_read(module, &options, &reading->findings);
  reading->candidates = release ? ONLY(release) : with_its_pointers(module);
  for (uint32_t i = 0; i < reading->findings.list.count; i++) {
    const Finding *const finding = &reading->findings.list.items[i];
    if (rule_effect(finding->rule) == EFFECT_ERROR && finding->rule != RULE_RELEASE &&
        !(reading->candidates & ~finding->releases))
      return true;
  }
  return false;
}

// Text that cannot be parsed may be from before LLVM 14. If that does not help, its first errors stand.
static void read_text(irk_module *handle, Release release) {
  const TextAge age =
      read_dialect(handle, release, DIALECT_MODERN) ? text_age(&handle->reading.module) : OLD_UNLIKELY;
  if (age == OLD_UNLIKELY)
    return;
  const Release judge = (Release)handle->options.verdict_release;
  if (!read_dialect(handle, judge, DIALECT_OLD) || !read_dialect(handle, judge, DIALECT_OLD_MERGED))
    return;
  if (age == OLD_FOR_CERTAIN)
    read_dialect(handle, judge, DIALECT_OLD);
  else
    read_dialect(handle, release, DIALECT_MODERN);
}

static bool later_release_does_better(const Reading *reading, Effect effect) {
  const Releases doubting =
      findings_against(&reading->findings, effect) | findings_against(&reading->release_hints, effect);
  return releases_have(doubting, reading->asked) && (SINCE(reading->asked) & EXCEPT(doubting));
}

// Text that the target would refuse, or would take without understanding it as a later release does, has to
// be converted, and so is read in its own release.
static bool suits_target(const Reading *reading) {
  if (reading->unusable || releases_have(findings_against(&reading->findings, EFFECT_ERROR), reading->asked))
    return false;
  const Releases refusing = findings_against(&reading->release_hints, EFFECT_ERROR);
  if (releases_have(refusing, reading->asked))
    return refusing == ALL_RELEASES;
  return !later_release_does_better(reading, EFFECT_DEBUG_INFO) &&
         !later_release_does_better(reading, EFFECT_MISREAD);
}

// Returns whether the findings so far called for another reading.
static bool reconsider(irk_module *handle) {
  Reading *const reading = &handle->reading;
  if (reading->module.format != FORMAT_TEXT || reading->changed || reading->is_old)
    return false;
  findings_settle(&reading->findings);
  if (reading->as_target && !suits_target(reading)) {
    read_text(handle, RELEASE_NONE);
    return true;
  }
  const Release later =
      reading->asked || reading->module.opaque_pointers ? RELEASE_NONE : choose_opaque_release(reading);
  if (!later)
    return false;
  read_dialect(handle, later, DIALECT_MODERN);
  // A release that has typed pointers too would not have read a `T*` in this way.
  reading->candidates = releases_have(WITH_TYPED_POINTERS, later) ? with_its_pointers(&reading->module)
                                                                  : EXCEPT(WITH_TYPED_POINTERS);
  return true;
}

static void settle_reading(irk_module *handle) {
  while (reconsider(handle))
    continue;
}

static void read_binary(irk_module *handle) {
  Reading *const reading = begin_reading(handle);
  Module *const module = &reading->module;
  if (module->format == FORMAT_BITCODE)
    bitcode_read(module, handle->unit->index, &reading->findings);
  else
    bytecode_read(module, &reading->findings);
  if (handle->options.data_layout)
    module->data_layout = str_of(handle->options.data_layout);
  reading->candidates = with_its_pointers(module);
}

static _Noreturn void refuse(irk_module *handle, Rule rule, const char *problem) {
  report(&begin_reading(handle)->findings, rule, ALL_RELEASES, site_at(POS_NONE), "%s", problem);
  guard_fail();
}

void read_module(irk_module *handle) {
  const irk_options *const options = &handle->options;
  const bool empty = !handle->input->file.bytes.size;
  if (handle->input->file.too_large || handle->unit->payload.bytes.size > INPUT_LIMIT)
    refuse(handle, RULE_LIMIT, "an input must be smaller than 2 GiB");
  if (handle->unit->payload.problem)
    refuse(handle, RULE_CONTAINER, handle->unit->payload.problem);
  if (empty && !has_flag(handle, IRK_ACCEPT_EMPTY_INPUT))
    refuse(handle, RULE_EMPTY_INPUT, "the input is empty; did the step that makes it fail?");
  if (handle->unit->format != FORMAT_TEXT) {
    read_binary(handle);
    return;
  }
  read_text(handle, (Release)(options->verdict_release ? options->verdict_release : options->target_release));
  handle->reading.as_target = options->target_release && !options->verdict_release;
  settle_reading(handle);
  if (empty)
    report(&handle->reading.findings, RULE_EMPTY_INPUT, ALL_RELEASES, site_at(POS_NONE),
           "the input is empty, and so is the module; did the step that makes it fail?");
}

void verify_reading(irk_module *handle) {
  Reading *const reading = &handle->reading;
  const BodyFate fate = has_flag(handle, IRK_FORGET_VERIFIED_BODIES) ? BODIES_DROPPED : BODIES_KEPT;
  while (!reading->unusable && !reading->verified) {
    reading->reverify_for = verify_module(&reading->module, fate, &reading->findings);
    reading->verified = reading->steered = true;
    reading->release_hints.list.count = 0;
    settle_reading(handle);
  }
}

void steer_reading(irk_module *handle) {
  Reading *const reading = &handle->reading;
  while (!reading->unusable && !reading->steered) {
    Module *const module = &reading->module;
    // Conversion must know where it starts from, and of some text only the rules can tell.
    if (handle->options.target_release && module->format == FORMAT_TEXT &&
        module_load_bodies(module, module->order.items, module->order.count, &reading->findings))
      verify_module(module, BODIES_KEPT, &reading->release_hints);
    else
      verify_intrinsic_names(module, &reading->release_hints);
    findings_settle(&reading->release_hints);
    reading->steered = true;
    settle_reading(handle);
  }
}
