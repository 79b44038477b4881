// The rules that a diagnostic can name. Their names are stable: scripts may match on them.
#ifndef IRK_IR_RULE_H
#define IRK_IR_RULE_H

#include "support/base.h"

// What breaking the rule means for the releases that a finding names.
typedef enum Gravity {
  GRAVITY_ERROR,      // they refuse the module
  GRAVITY_DEBUG_INFO, // they drop its debug info: an error to ir-verify, a warning to ir-as
  GRAVITY_WARNING,    // they take it, though it is probably not what was meant
  GRAVITY_MISREAD,    // they take it without understanding it; this only steers the choice of release
  GRAVITY_REMARK,     // shown with -v
} Gravity;

typedef enum Rule {
#define RULE(id, name, gravity, explanation) RULE_##id,
#include "ir/rules/all.def"
  RULE_COUNT
} Rule;

const char *rule_name(Rule rule);
Gravity rule_gravity(Rule rule);

#endif
