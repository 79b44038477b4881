// The verdict: which findings count for the release in question, and how gravely.
#include "api/handle.h"

typedef struct Tally {
  const irk_module *handle;
  Verdict *verdict;
  Arena *arena;
  size_t counts[IRK_NOTE];
} Tally;

static void list(Tally *tally, Listed listed) {
  const size_t limit = tally->handle->options.error_limit;
  if (listed.severity == IRK_WARNING && has_flag(tally->handle, IRK_WARNINGS_ARE_ERRORS))
    listed.severity = IRK_ERROR;
  tally->verdict->errors += listed.severity == IRK_ERROR;
  if (limit && listed.severity != IRK_REMARK && tally->counts[listed.severity]++ >= limit)
    tally->verdict->unlisted++;
  else
    ARRAY_PUSH(tally->arena, &tally->verdict->listed, listed);
}

// False for a finding that is not to be shown.
static bool severity_of(const irk_module *handle, const Finding *finding, irk_severity *severity) {
  const Effect effect = rule_effect(finding->rule);
  const bool refused_empty = finding->rule == RULE_EMPTY_INPUT && !has_flag(handle, IRK_ACCEPT_EMPTY_INPUT);
  // No release reads the syntax of the days before 14, so none can give it a pass.
  const bool refused_old = finding->rule == RULE_OLD_SYNTAX && handle->options.verdict_release &&
                           handle->unit->format == FORMAT_TEXT;
  const bool refused_debug_info = effect == EFFECT_DEBUG_INFO && !has_flag(handle, IRK_DROP_BAD_DEBUG_INFO);
  if (effect == EFFECT_ERROR || refused_empty || refused_old || refused_debug_info)
    *severity = IRK_ERROR;
  else
    *severity = effect == EFFECT_REMARK ? IRK_REMARK : IRK_WARNING;
  return effect == EFFECT_REMARK ? has_flag(handle, IRK_REMARKS) : effect != EFFECT_MISREAD;
}

// Whoever names a release needs no word about the newest.
static bool fails_on_newest(const irk_module *handle, const Finding *finding) {
  return !handle->options.verdict_release && !handle->options.target_release &&
         rule_effect(finding->rule) <= EFFECT_DEBUG_INFO && releases_have(finding->releases, RELEASE_NEWEST);
}

static void list_findings(irk_module *handle, Release release) {
  Reading *const reading = &handle->reading;
  Verdict *const verdict = &reading->verdict;
  verdict->release = release;
  verdict->listed.count = verdict->errors = verdict->unlisted = 0;
  Tally tally = {.handle = handle, .verdict = verdict, .arena = &reading->arena};
  for (uint32_t i = 0; i < reading->findings.list.count; i++) {
    const Finding *const finding = &reading->findings.list.items[i];
    irk_severity severity = IRK_ERROR;
    if (!severity_of(handle, finding, &severity))
      continue;
    if (releases_have(finding->releases, release))
      list(&tally, (Listed){i, severity, false});
    else if (fails_on_newest(handle, finding))
      list(&tally, (Listed){i, IRK_WARNING, true});
  }
}

void judge(irk_module *handle) {
  Reading *const reading = &handle->reading;
  findings_settle(&reading->findings);
  if (!reading->converted)
    reading->module.release = choose_release(reading);
  const Release asked = reading->converted ? RELEASE_NONE : (Release)handle->options.verdict_release;
  list_findings(handle, asked ? asked : reading->module.release);
  // A module that could not be read must never fail in silence.
  const Releases refusing = findings_against(&reading->findings, EFFECT_ERROR);
  if (reading->unusable && !reading->verdict.errors && refusing)
    list_findings(handle, releases_newest(refusing));
}
