// What the manual says of each rule, from the tables that the manual is made from.
#include "api/api.h"

const char *irk_rule_name(uint32_t index) {
  for (Rule rule = 0; rule < RULE_COUNT; rule++) {
    if (rule_effect(rule) != EFFECT_MISREAD && !index--)
      return rule_name(rule);
  }
  return NULL;
}

const char *irk_rule_effect(const char *rule, const char **meaning) {
  static const struct {
    const char *name;
    const char *meaning;
  } effects[] = {
#define EFFECT(id, name, meaning) {name, meaning},
#include "diag/effects.def"
  };
  const Rule found = rule_named(rule);
  if (found == RULE_COUNT)
    return NULL;
  if (meaning)
    *meaning = effects[rule_effect(found)].meaning;
  return effects[rule_effect(found)].name;
}

const char *irk_rule_explanation(const char *rule) {
  static const char *const explanations[RULE_COUNT + 1] = {
#define RULE(id, name, effect, explanation) explanation,
#include "diag/rules/all.def"
  };
  return explanations[rule_named(rule)];
}
