// The rules that a diagnostic can name. Their names are stable: scripts may match on them.
#ifndef IRK_DIAG_RULE_H
#define IRK_DIAG_RULE_H

#include "support/base.h"

typedef enum Effect {
#define EFFECT(id, name, meaning) EFFECT_##id,
#include "diag/effects.def"
} Effect;

typedef enum Rule {
#define RULE(id, name, effect, explanation) RULE_##id,
#include "diag/rules/all.def"
  RULE_COUNT
} Rule;

const char *rule_name(Rule rule);
Effect rule_effect(Rule rule);
// RULE_COUNT unless a diagnostic can have that name.
Rule rule_named(const char *name);

#endif
