// Lifting the code of LLVM 2.0 to 3.0, from text or bitcode, once the whole module has been read.
#ifndef IRK_LIFT_OLD_CODE_H
#define IRK_LIFT_OLD_CODE_H

#include "diag/findings.h"

// A reader gives this flag to the stand-ins for three instructions: an `alloca` for `malloc`, a call of
// `undef` for `free`, and `unreachable` for `unwind`.
enum { FLAG_STAND_IN = FLAG_ATTACHED << 1 };

// What the declaration of a function says of a module's age.
typedef enum IntrinsicAge {
  INTRINSIC_NOT_OLD,
  INTRINSIC_RETYPED, // today's name with an old type, which might as well be a slip
  INTRINSIC_RETIRED,
} IntrinsicAge;

IntrinsicAge lift_intrinsic_age(const Module *module, GlobalId id);

// Lifts the stand-ins and the old intrinsics. Unless `has_landing_pads`, any block may be an unwind target.
// Leaves an error among the findings if something has no modern form.
void lift_old_code(Module *module, bool has_landing_pads, Findings *findings);

// Of debug info up to LLVM 3.5, keeps each instruction's line and column, under a minimal subprogram.
// Returns whether there was any.
bool lift_old_debug_info(Module *module, Findings *findings);
// An old debug-info node starts with its tag plus a multiple of this, which is its version.
enum { OLD_TAG_LIMIT = 1 << 16 };
#define OLD_DEBUG_INFO_LOSS                                                                                  \
  "of this old debug info only lines and columns are kept; its types, variables and scopes are dropped"

// Drops the custom attachments that lead to a DILocation, and warns of each kind. Without findings it only
// looks. Returns where the first is, or POS_NONE.
Pos lift_stray_locations(const Module *module, Findings *findings);

// Whether it is an alias of something that is only declared.
bool lift_is_alias_of_declaration(const Module *module, GlobalId id);
// Such an alias gave its target another name within the file and nothing more, since no object file can
// export a name for what it does not define. So its users get the target.
void lift_aliases_of_declarations(Module *module);

#endif
