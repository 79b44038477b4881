// The verdict: which findings count for the release in question, and how gravely.
#include "driver/driver.h"

typedef struct Tally {
  const Driver *driver;
  Verdict *verdict;
  Arena *arena;
  size_t counts[IRK_NOTE];
} Tally;

static void list(Tally *tally, Listed listed) {
  const size_t limit = tally->driver->options.error_limit;
  if (listed.severity == IRK_WARNING && has_flag(tally->driver, IRK_WARNINGS_ARE_ERRORS))
    listed.severity = IRK_ERROR;
  tally->verdict->errors += listed.severity == IRK_ERROR;
  if (limit && listed.severity != IRK_REMARK && tally->counts[listed.severity]++ >= limit)
    tally->verdict->unlisted++;
  else
    ARRAY_PUSH(tally->arena, &tally->verdict->listed, listed);
}

// False for a finding that is not to be shown.
static bool severity_of(const Driver *driver, const Finding *finding, irk_severity *severity) {
  const Effect effect = rule_effect(finding->rule);
  const bool refused_empty = finding->rule == RULE_EMPTY_INPUT && !has_flag(driver, IRK_ACCEPT_EMPTY_INPUT);
  // No release reads the syntax of the days before 14, so none can give it a pass.
  const bool refused_old = finding->rule == RULE_OLD_SYNTAX && driver->options.verdict_release &&
                           driver->unit->format == FORMAT_TEXT;
  const bool refused_debug_info = effect == EFFECT_DEBUG_INFO && !has_flag(driver, IRK_DROP_BAD_DEBUG_INFO);
  if (effect == EFFECT_ERROR || refused_empty || refused_old || refused_debug_info)
    *severity = IRK_ERROR;
  else
    *severity = effect == EFFECT_REMARK ? IRK_REMARK : IRK_WARNING;
  return effect == EFFECT_REMARK ? has_flag(driver, IRK_REMARKS) : effect != EFFECT_MISREAD;
}

// Whoever names a release needs no word about the newest.
static bool fails_on_newest(const Driver *driver, const Finding *finding) {
  return !driver->options.verdict_release && !driver->options.target_release &&
         rule_effect(finding->rule) <= EFFECT_DEBUG_INFO && releases_have(finding->releases, RELEASE_NEWEST);
}

static void list_findings(Driver *driver, Release release) {
  Reading *const reading = &driver->reading;
  Verdict *const verdict = &reading->verdict;
  verdict->release = release;
  verdict->listed.count = verdict->errors = verdict->unlisted = 0;
  Tally tally = {.driver = driver, .verdict = verdict, .arena = &reading->arena};
  for (uint32_t i = 0; i < reading->findings.list.count; i++) {
    const Finding *const finding = &reading->findings.list.items[i];
    irk_severity severity = IRK_ERROR;
    if (!severity_of(driver, finding, &severity))
      continue;
    if (releases_have(finding->releases, release))
      list(&tally, (Listed){i, severity, false});
    else if (fails_on_newest(driver, finding))
      list(&tally, (Listed){i, IRK_WARNING, true});
  }
}

void driver_judge(Driver *driver) {
  Reading *const reading = &driver->reading;
  findings_settle(&reading->findings);
  if (reading->stage != STAGE_CONVERTED)
    reading->module.release = choose_release(reading);
  const Release asked =
      reading->stage == STAGE_CONVERTED ? RELEASE_NONE : (Release)driver->options.verdict_release;
  list_findings(driver, asked ? asked : reading->module.release);
  // A module that could not be read must never fail in silence.
  const Releases refusing = findings_against(&reading->findings, EFFECT_ERROR);
  if (reading->unusable && !reading->verdict.errors && refusing)
    list_findings(driver, releases_newest(refusing));
}
