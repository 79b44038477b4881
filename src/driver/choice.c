// Choosing a module's own release from its findings, which must be settled.
#include "driver/driver.h"

#include "ir/ident.h"

// Keeps the releases for which a finding does not hold, unless that would leave none.
static Releases avoid(Releases releases, const Finding *finding) {
  const Releases rest = releases & EXCEPT(finding->releases);
  return rest ? rest : releases;
}

static Releases avoid_effect(Releases releases, const Findings *findings, Effect effect) {
  for (uint32_t i = 0; i < findings->list.count; i++) {
    if (rule_effect(findings->list.items[i].rule) == effect)
      releases = avoid(releases, &findings->list.items[i]);
  }
  return releases;
}

static Releases avoid_rule(Releases releases, const Findings *findings, Rule rule) {
  for (uint32_t i = 0; i < findings->list.count; i++) {
    if (findings->list.items[i].rule == rule)
      releases = avoid(releases, &findings->list.items[i]);
  }
  return releases;
}

Releases having_its_constructs(Releases releases, const Findings *findings) {
  return avoid_rule(releases, findings, RULE_RELEASE);
}

static Releases understanding_it(Releases releases, const Reading *reading) {
  releases = avoid_effect(releases, &reading->release_hints, EFFECT_ERROR);
  releases = avoid_effect(releases, &reading->release_hints, EFFECT_DEBUG_INFO);
  releases = avoid_effect(releases, &reading->release_hints, EFFECT_MISREAD);
  releases = avoid_effect(releases, &reading->findings, EFFECT_MISREAD);
  return avoid_rule(releases, &reading->findings, RULE_NOT_IN_BITCODE);
}

static Releases with_fewest_errors(Releases releases, const Findings *findings) {
  Releases best = NO_RELEASE;
  uint32_t fewest = UINT32_MAX;
  for (Releases rest = releases; rest; rest &= (Releases)(rest - 1)) {
    const Release release = releases_oldest(rest);
    uint32_t errors = 0;
    for (uint32_t i = 0; i < findings->list.count; i++) {
      const Finding *const finding = &findings->list.items[i];
      errors += rule_effect(finding->rule) == EFFECT_ERROR && releases_have(finding->releases, release);
    }
    if (errors <= fewest)
      best = (Releases)(errors < fewest ? ONLY(release) : best | ONLY(release));
    fewest = min_u32(fewest, errors);
  }
  return best;
}

Release hinted_release(const Reading *reading) {
  const Module *const module = &reading->module;
  if (!module_was_parsed(module) || reading->unusable)
    return module->origin.release;
  return module_clang_release(module);
}

uint32_t vintage_of(const Reading *reading) {
  const Module *const module = &reading->module;
  if (!module_was_parsed(module))
    return module->origin.vintage;
  const uint32_t clang = module_clang_version(module);
  if (clang)
    return clang < RELEASE_BASE && module->release <= RELEASE_BASE ? clang : 0;
  Releases refusing = NO_RELEASE;
  for (uint32_t i = 0; i < reading->findings.list.count; i++)
    refusing |= reading->findings.list.items[i].rule == RULE_OLD_SYNTAX
                    ? reading->findings.list.items[i].releases
                    : 0;
  return refusing ? releases_oldest(refusing) - 1U : 0;
}

static Release hinted_or(Releases releases, Release hint, Release otherwise) {
  return hint && releases_have(releases, hint) ? hint : otherwise;
}

// A producer that wrote more than its release has was on its way to the next.
static Release nearest(Releases releases, Release hint) {
  const Releases later = releases & SINCE(hint);
  return later ? releases_oldest(later) : releases_newest(releases);
}

Release choose_release(const Reading *reading) {
  const Findings *const findings = &reading->findings;
  const Release hint = hinted_release(reading);
  const Releases accepting = reading->candidates & EXCEPT(findings_against(findings, EFFECT_ERROR));
  if (!accepting) {
    const Releases meant = understanding_it(having_its_constructs(reading->candidates, findings), reading);
    // Later releases take some common mistakes in, so they need a reason.
    const Releases earlier = hint > NEWEST_WARNED_OF ? NO_RELEASE : meant & UNTIL(NEWEST_WARNED_OF);
    const Releases best = with_fewest_errors(earlier ? earlier : meant, findings);
    return hinted_or(best, hint, releases_newest(best));
  }
  if (hint && reading->module.origin.format != FORMAT_TEXT)
    return nearest(accepting, hint);
  const Releases best = understanding_it(avoid_effect(accepting, findings, EFFECT_DEBUG_INFO), reading);
  return hinted_or(best, hint, releases_oldest(best));
}

bool is_pointer_mismatch(const Reading *reading, const Finding *finding) {
  return reading->module.origin.format == FORMAT_TEXT && !reading->module.opaque_pointers &&
         (finding->releases & SINCE_BASE) == (WITH_TYPED_POINTERS & SINCE_BASE) &&
         finding->rule != RULE_RELEASE && rule_effect(finding->rule) == EFFECT_ERROR;
}

// A mismatch of `T*` types alone is no reason for opaque pointers: such a file contradicts itself.
Release choose_opaque_release(const Reading *reading) {
  const Findings *const findings = &reading->findings;
  Releases best = having_its_constructs(SINCE_BASE, findings);
  bool mismatched = false;
  for (uint32_t i = 0; i < findings->list.count; i++) {
    const Finding *const finding = &findings->list.items[i];
    if (is_pointer_mismatch(reading, finding))
      mismatched = true;
    else if (rule_effect(finding->rule) == EFFECT_ERROR)
      best = avoid(best, finding);
  }
  best = understanding_it(avoid_effect(best, findings, EFFECT_DEBUG_INFO), reading);
  const Release release = hinted_or(best, hinted_release(reading), releases_oldest(best));
  if (!releases_have(WITH_TYPED_POINTERS, release))
    return release;
  const bool could_be_opaque = mismatched || releases_have(WITH_OPAQUE_POINTERS, release);
  if (could_be_opaque && !reading->module.origin.spells_typed_pointers)
    return releases_oldest(best & WITH_OPAQUE_POINTERS);
  return RELEASE_NONE;
}
