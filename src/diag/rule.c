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
