#include "ir/rule.h"

static const struct {
  char name[31];
  uint8_t gravity;
} rules[RULE_COUNT] = {
#define RULE(id, name, gravity, explanation) {name, GRAVITY_##gravity},
#include "ir/rules/all.def"
};

const char *rule_name(Rule rule) { return rules[rule].name; }
Gravity rule_gravity(Rule rule) { return (Gravity)rules[rule].gravity; }
