// The verdict: which findings count for the release in question, and how gravely.
#include "driver/driver.h"

bool weigh_warning(const Driver *driver, Rule rule, irk_severity *severity) {
  const irk_warning_level level = driver->warning_levels[rule];
  if (level ? level == IRK_WARNING_FAILS : has_flag(driver, IRK_WARNINGS_ARE_ERRORS))
    *severity = IRK_ERROR;
  return level != IRK_WARNING_IGNORED;
}

static void list(Driver *driver, Rule rule, Listed listed) {
  Verdict *const verdict = &driver->reading.verdict;
  if (listed.severity == IRK_WARNING && !weigh_warning(driver, rule, &listed.severity))
    return;
  verdict->errors += listed.severity == IRK_ERROR;
  ARRAY_PUSH(&driver->reading.arena, &verdict->listed, listed);
}

// Whether no earlier one of its severity had its rule.
static bool is_first_of_rule(const Reading *reading, Listed listed, uint8_t severities_seen[RULE_COUNT]) {
  uint8_t *const seen = &severities_seen[reading->findings.list.items[listed.finding].rule];
  const bool is_first = !(*seen >> listed.severity & 1);
  *seen |= (uint8_t)(1U << listed.severity);
  return is_first;
}

// So that one rule cannot hide the others, the first of each has a place kept for it.
static void apply_limit(Reading *reading, size_t limit) {
  Verdict *const verdict = &reading->verdict;
  size_t kept_places[IRK_NOTE] = {0};
  uint8_t counted[RULE_COUNT] = {0};
  for (uint32_t i = 0; i < verdict->listed.count; i++)
    kept_places[verdict->listed.items[i].severity] +=
        is_first_of_rule(reading, verdict->listed.items[i], counted);
  size_t room[IRK_NOTE] = {[IRK_ERROR] = limit, [IRK_WARNING] = limit, [IRK_REMARK] = SIZE_MAX};
  uint8_t passed[RULE_COUNT] = {0};
  uint32_t count = 0;
  for (uint32_t i = 0; i < verdict->listed.count; i++) {
    const Listed listed = verdict->listed.items[i];
    const bool is_first = is_first_of_rule(reading, listed, passed);
    kept_places[listed.severity] -= is_first;
    if (room[listed.severity] > (is_first ? 0 : kept_places[listed.severity])) {
      room[listed.severity]--;
      verdict->listed.items[count++] = listed;
    }
  }
  verdict->unlisted = verdict->listed.count - count;
  verdict->listed.count = count;
}

// False for a finding that is not to be shown.
static bool severity_of(const Driver *driver, const Finding *finding, irk_severity *severity) {
  const Effect effect = rule_effect(finding->rule);
  const bool refused_empty = finding->rule == RULE_EMPTY_INPUT && !has_flag(driver, IRK_ACCEPT_EMPTY_INPUT);
  // A release that no longer reads old syntax gives it no pass, and one that still does needs no warning.
  if (finding->rule == RULE_OLD_SYNTAX && driver->options.target_release && !finding->note &&
      !releases_have(finding->releases, (Release)driver->options.target_release))
    return false;
  const bool refused_old = finding->rule == RULE_OLD_SYNTAX && driver->options.verdict_release &&
                           driver->unit->format == FORMAT_TEXT;
  const bool refused_debug_info = effect == EFFECT_DEBUG_INFO && !has_flag(driver, IRK_DROP_BAD_DEBUG_INFO);
  if (effect == EFFECT_ERROR || refused_empty || refused_old || refused_debug_info)
    *severity = IRK_ERROR;
  else
    *severity = effect == EFFECT_REMARK ? IRK_REMARK : IRK_WARNING;
  return effect == EFFECT_REMARK ? has_flag(driver, IRK_REMARKS) : effect != EFFECT_MISREAD;
}

// Whether text is in a later release only because that has dropped a rule, and shows no sign of being meant
// for it.
static bool is_tolerated_text(const Reading *reading, Release release) {
  if (release <= NEWEST_WARNED_OF || !module_was_parsed(&reading->module) ||
      hinted_release(reading) > NEWEST_WARNED_OF)
    return false;
  for (uint32_t i = 0; i < reading->findings.list.count; i++) {
    const Finding *const finding = &reading->findings.list.items[i];
    if (finding->rule == RULE_RELEASE && releases_have(finding->releases, NEWEST_WARNED_OF))
      return false;
  }
  return true;
}

// The other release that refuses what this one takes, if any. Whoever names a release needs no word about it.
static Release objector_to(const Driver *driver, const Finding *finding, Release release,
                           bool is_only_tolerated) {
  if (driver->options.verdict_release || driver->options.target_release ||
      rule_effect(finding->rule) > EFFECT_DEBUG_INFO)
    return RELEASE_NONE;
  if (releases_have(finding->releases, NEWEST_WARNED_OF) && (release < NEWEST_WARNED_OF || is_only_tolerated))
    return NEWEST_WARNED_OF;
  return has_flag(driver, IRK_REMARKS) && releases_have(finding->releases, RELEASE_NEWEST) ? RELEASE_NEWEST
                                                                                           : RELEASE_NONE;
}

static void list_findings(Driver *driver, Release release) {
  const bool is_only_tolerated = is_tolerated_text(&driver->reading, release);
  Reading *const reading = &driver->reading;
  Verdict *const verdict = &reading->verdict;
  verdict->release = release;
  verdict->listed.count = verdict->errors = verdict->unlisted = 0;
  for (uint32_t i = 0; i < reading->findings.list.count; i++) {
    const Finding *const finding = &reading->findings.list.items[i];
    irk_severity severity = IRK_ERROR;
    if (!severity_of(driver, finding, &severity))
      continue;
    const Release objector = objector_to(driver, finding, release, is_only_tolerated);
    if (releases_have(finding->releases, release))
      list(driver, finding->rule, (Listed){i, severity, RELEASE_NONE});
    else if (objector)
      list(driver, finding->rule,
           (Listed){i, objector > NEWEST_WARNED_OF ? IRK_REMARK : IRK_WARNING, objector});
  }
  if (driver->options.error_limit)
    apply_limit(reading, driver->options.error_limit);
}

// Whoever writes `float 0.1` and nothing else of LLVM 23 probably has an older release, so the module stays
// in that, with a warning. It is an error to a release that is asked for its verdict, and where 23 is no way
// out.
void weigh_inexact_decimals(Driver *driver) {
  Findings *const findings = &driver->reading.findings;
  const bool is_error = driver->options.verdict_release ||
                        !(WITH_TYPED_FLOATS & EXCEPT(findings_against(findings, EFFECT_ERROR)));
  const Release hint = hinted_release(&driver->reading);
  for (uint32_t i = 0; i < findings->list.count; i++) {
    Finding *const finding = &findings->list.items[i];
    if (finding->rule == RULE_INEXACT_DECIMAL &&
        (is_error || (hint && releases_have(WITH_TYPED_FLOATS, hint))))
      finding->rule = RULE_LITERAL;
  }
}

void driver_judge(Driver *driver) {
  Reading *const reading = &driver->reading;
  if (reading->stage != STAGE_CONVERTED)
    weigh_inexact_decimals(driver);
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
