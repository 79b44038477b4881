#include "diag/rule.h"

static const struct {
  char name[31];
  uint8_t effect;
} rules[RULE_COUNT] = {
#define RULE(id, name, effect, explanation) {name, EFFECT_##effect},
#include "diag/rules/all.def"
};

const char *rule_name(Rule rule) { return rules[rule].name; }
Effect rule_effect(Rule rule) { return (Effect)rules[rule].effect; }

Rule rule_named(const char *name) {
  Rule rule = 0;
  while (rule < RULE_COUNT && (strcmp(rules[rule].name, name) != 0 || rules[rule].effect == EFFECT_MISREAD))
    rule++;
  return rule;
}
