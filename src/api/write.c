// The end of the road: converting a module to its target release, and writing it.
#include "api/handle.h"

#include "bitcode/writer.h"
#include "convert/convert.h"
#include "edit/strip_debug_info.h"
#include "ir/module_flag.h"
#include "text/text.h"
#include "verify/verify.h"

typedef struct Writing {
  irk_format format;
  uint32_t flags;
  irk_write_function *write;
  void *context;
  const Module *module;
  bool failed;
} Writing;

static bool has_debug_info_version(const Module *module) {
  uint64_t version = 0;
  const ValueId flag = md_unwrap(module_flag(module, DEBUG_INFO_VERSION_FLAG));
  return constant_as_unsigned(module, flag, &version) && version == DEBUG_INFO_VERSION;
}

static bool has_broken_debug_info(const Findings *findings, Release release) {
  return releases_have(findings_against(findings, EFFECT_DEBUG_INFO), release);
}

// The verifier has its own warnings for both cases. Returns whether it was broken.
static bool drop_unusable_debug_info(irk_module *handle) {
  Reading *const reading = &handle->reading;
  Module *const module = &reading->module;
  const bool unversioned = !has_flag(handle, IRK_KEEP_ALL_DEBUG_INFO) && !has_debug_info_version(module);
  const bool broken = has_broken_debug_info(&reading->findings, module->release);
  if ((unversioned || broken) && strip_debug_info(module) && !reading->verified)
    report(&reading->findings, RULE_DEBUG_INFO_DROPPED, ALL_RELEASES, site_at(POS_NONE),
           "debug info is left out, since no module flag sets \"Debug Info Version\" to 3");
  return broken;
}

// From here on only the target is judged, so what has been said of the module as read is restated for it.
static void carry_findings_over(Findings *findings, Release own) {
  for (uint32_t i = 0; i < findings->list.count; i++) {
    Finding *const finding = &findings->list.items[i];
    finding->releases = releases_have(finding->releases, own) ? ALL_RELEASES : NO_RELEASE;
  }
}

static void blame_conversion(Findings *findings, Finding *finding) {
  finding->note = finding->releases == ALL_RELEASES
                      ? findings_format(findings, "this is so only once the module has been made fit for %R",
                                        ONLY(findings->module->release))
                      : findings_format(findings, "conversion cannot mend this, which needs %R",
                                        EXCEPT(finding->releases));
  finding->note_site = site_at(POS_NONE);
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
        (!reading->verified && releases_have(finding->releases, own)))
      finding->releases = NO_RELEASE;
    else if (!finding->note && finding->rule != RULE_RELEASE)
      blame_conversion(&after, finding);
  }
  const bool stripped =
      has_broken_debug_info(&after, reading->module.release) && strip_or_refuse(reading, &after);
  findings_absorb(&reading->findings, &after);
  scratch_close(&scratch);
  return stripped;
}

// What broken debug info leaves behind may be at fault too, such as a unit that is still in use.
static void convert_to(Reading *reading, Release target, bool stripped) {
  Findings *const findings = &reading->findings;
  const Release own = reading->module.release;
  if (target != own)
    carry_findings_over(findings, own);
  reading->converted = reading->changed = true;
  reading->excerpter = NULL;
  if (!convert_module(&reading->module, target, findings))
    guard_fail();
  const bool in_doubt = target != own || releases_have(reading->reverify_for, target);
  if ((in_doubt || stripped) && verify_converted(reading, own))
    verify_converted(reading, own);
}

static void convert_step(irk_module *handle, void *context) {
  (void)context;
  Reading *const reading = &handle->reading;
  Module *const module = &reading->module;
  if (reading->converted)
    return;
  steer_reading(handle);
  if (reading->unusable)
    return;
  module_prepare(module, &reading->findings);
  if (!module_load_bodies(module, module->order.items, module->order.count, &reading->findings))
    guard_fail();
  judge(handle);
  if (reading->verdict.errors)
    return;
  const bool stripped = drop_unusable_debug_info(handle);
  convert_to(reading,
             handle->options.target_release ? (Release)handle->options.target_release : module->release,
             stripped);
}

irk_status irk_module_convert(irk_module *module) { return handle_run(module, convert_step, NULL); }

static bool write_piece(void *context, const void *data, size_t size) {
  Writing *const writing = context;
  writing->failed = !writing->write(writing->context, data, size);
  return !writing->failed;
}

// A view of the module in which no body is loaded, but for those that a blockaddress points into.
static const Module *without_bodies(Arena *arena, const Module *module) {
  Module *const view = arena_copy(arena, module, sizeof *module);
  view->globals.items = arena_copy(arena, module->globals.items, module->globals.count * sizeof(Global));
  for (uint32_t i = 0; i < view->globals.count; i++)
    view->globals.items[i].body = NULL;
  for (uint32_t i = 0; i < constant_count(module); i++) {
    const GlobalId function = function_pointed_into(module, i);
    global_at(view, function)->body = global_at(module, function)->body;
  }
  return view;
}

static void write_text(const Writing *writing, const Sink *sink) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  const TextWriteOptions options = {.show_annotations = writing->flags & IRK_WRITE_ANNOTATIONS};
  const bool hiding = writing->flags & IRK_WRITE_NO_BODIES;
  text_write(hiding ? without_bodies(arena, writing->module) : writing->module, &options, sink);
  scratch_close(&scratch);
}

static void write_module(void *context) {
  const Writing *const writing = context;
  const Sink sink = {write_piece, context};
  const BitcodeWriteOptions options = {.module_hash = writing->flags & IRK_WRITE_MODULE_HASH};
  if (writing->format == IRK_TEXT)
    write_text(writing, &sink);
  else
    bitcode_write(writing->module, &options, &sink);
}

// A module that has not been verified is written however wrong it is.
static bool format_can_express(Reading *reading, irk_format format) {
  Findings *const findings = &reading->findings;
  if (format == IRK_TEXT)
    return !reading->verified || text_can_express(&reading->module, findings);
  bool can = true;
  for (uint32_t i = 0; i < findings->list.count; i++) {
    if (findings->list.items[i].rule == RULE_NOT_IN_BITCODE) {
      findings->list.items[i].rule = RULE_INEXPRESSIBLE;
      can = false;
    }
  }
  return can;
}

// That the output cannot be stored is no fault of the module.
static void write_step(irk_module *handle, void *context) {
  Writing *const writing = context;
  Module *const module = &handle->reading.module;
  writing->module = module;
  if (!format_can_express(&handle->reading, writing->format))
    guard_fail();
  const bool is_bitcode = writing->format == IRK_BITCODE;
  const GlobalId first_added = is_bitcode ? convert_pin_lifetime_order(module) : GLOBAL_NONE;
  const bool written = guard_try(write_module, writing);
  if (is_bitcode)
    convert_unpin_lifetime_order(module, first_added);
  if (!written && !writing->failed)
    guard_fail();
}

irk_status irk_module_write(irk_module *module, irk_format format, uint32_t flags, irk_write_function *write,
                            void *context) {
  if (format != IRK_TEXT && format != IRK_BITCODE)
    return IRK_MISUSE;
  Writing writing = {.format = format, .flags = flags, .write = write, .context = context};
  irk_status status = irk_module_convert(module);
  if (status == IRK_OK)
    status = handle_run(module, write_step, &writing);
  return status == IRK_OK && writing.failed ? IRK_IO_ERROR : status;
}
