// The rules that a diagnostic can name. Their names are stable: scripts may match on them.
#ifndef IRK_DIAG_RULE_H
#define IRK_DIAG_RULE_H

#include "support/base.h"

// What breaking the rule means for the releases that a finding names.
typedef enum Effect {
  EFFECT_ERROR,      // they refuse the module
  EFFECT_DEBUG_INFO, // they drop its debug info: an error to ir-verify, a warning to ir-as
  EFFECT_WARNING,    // they take it, though it is probably not what was meant
  EFFECT_MISREAD,    // they take it without understanding it; this only steers the choice of release
  EFFECT_REMARK,     // shown with -v
} Effect;

typedef enum Rule {
#define RULE(id, name, effect, explanation) RULE_##id,
#include "diag/rules/all.def"
  RULE_COUNT
} Rule;

const char *rule_name(Rule rule);
Effect rule_effect(Rule rule);

#endif
