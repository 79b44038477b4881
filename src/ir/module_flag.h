// The parts of a module flag, and the flags whose way of merging LLVM changes as it loads a module.
#ifndef IRK_IR_MODULE_FLAG_H
#define IRK_IR_MODULE_FLAG_H

#include "lang/release.h"
#include "support/str.h"

#define MODULE_FLAGS STR("llvm.module.flags")

typedef enum Behaviour {
  BEHAVIOUR_ERROR = 1,
  BEHAVIOUR_WARNING,
  BEHAVIOUR_REQUIRE,
  BEHAVIOUR_OVERRIDE,
  BEHAVIOUR_APPEND,
  BEHAVIOUR_APPEND_UNIQUE,
  BEHAVIOUR_MAX,
  BEHAVIOUR_MIN,
} Behaviour;

enum { FLAG_BEHAVIOUR, FLAG_ID, FLAG_VALUE, FLAG_OPERANDS };

// Without this flag at this value, LLVM drops all debug info.
#define DEBUG_INFO_VERSION_FLAG STR("Debug Info Version")
enum { DEBUG_INFO_VERSION = 3 };

typedef struct FlagUpgrade {
  char id[28];
  bool is_prefix;
  Behaviour from;
  Behaviour to;
  Releases releases;
} FlagUpgrade;

// Ends with a row that holds for no release.
extern const FlagUpgrade flag_upgrades[];

static inline bool flag_upgrade_names(const FlagUpgrade *upgrade, Str id) {
  return upgrade->is_prefix ? str_starts_with(id, str_of(upgrade->id)) : str_is(id, upgrade->id);
}

#endif
