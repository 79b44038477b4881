// What reading, verifying and converting have to say. A finding holds for a set of releases, so one pass
// answers for all of them: a verdict, the warnings and the choice of release are queries on the findings.
#ifndef IRK_DIAG_FINDINGS_H
#define IRK_DIAG_FINDINGS_H

#include "diag/rule.h"
#include "ir/body.h"

#include <stdarg.h>

// Where a finding is. For binary input, whose offsets say little, the function and instruction are shown.
typedef struct Site {
  Pos pos;
  GlobalId global;
  ValueId local; // an instruction or block in that global's body
} Site;

static inline Site site_at(Pos pos) { return (Site){.pos = pos}; }
static inline Site site_of_global(const Module *module, GlobalId id) {
  return (Site){.pos = global_at(module, id)->pos, .global = id};
}
static inline Site site_of_inst(const Body *body, const Inst *inst) {
  return (Site){inst->pos, body->function, inst_value(body, inst)};
}
static inline Site site_of_block(const Body *body, uint32_t block) {
  return (Site){body->blocks.items[block].pos, body->function, value_make(VALUE_BLOCK, block)};
}

typedef struct Finding {
  Rule rule;
  Releases releases; // those for which it holds
  Site site;
  const char *message; // for RULE_RELEASE, only the name of the construct
  Site note_site;
  const char *note;        // or null
  const char *replacement; // or null; see report_replacement
  uint32_t replaced_size;
  bool is_said_once; // of those with the same message, only the earliest is kept
} Finding;

enum { CONSTRUCT_MEMORY = 64 };

// Each thread collects its own. Start with {.module = ..., .arena = ...}.
typedef struct Findings {
  const Module *module;
  Arena *arena;
  const Body *body; // the one that %V and %M look into, if any
  ARRAY(Finding) list;
  Budget work;     // see findings_spend
  HashMap numbers; // see local_number
  struct {
    const char *name;
    Releases accepted;
  } noted[CONSTRUCT_MEMORY]; // constructs that need no second finding
} Findings;

// For a loop whose length the input need not pay for at each use, such as one over a shared node.
static inline void findings_spend(Findings *findings, uint64_t steps) {
  if (UNLIKELY(!findings->work.limit))
    findings->work = work_limit(module_share(findings->module));
  budget_spend(&findings->work, steps);
}

// releases_where_types_differ, paid for. Only typed pointers let a comparison go on past a difference.
static inline Releases findings_compare_types(Findings *findings, TypeId a, TypeId b) {
  const Module *const module = findings->module;
  if (a != b && !module->opaque_pointers)
    findings_spend(findings, min_u32(type_at(module, a)->extent.parts, type_at(module, b)->extent.parts));
  return releases_where_types_differ(module, a, b);
}

// A message is a lower-case phrase that says what was found and what was expected. Its directives:
//   %s const char *   %S Str       %N StrId      %u uint32_t   %U uint64_t   %D int64_t   %% a percent sign
//   %T TypeId         %G GlobalId  %V ValueId    %M MdId       %R Releases, as in "LLVM 16 and later"
// Values and nodes are called what the input calls them. Long parts are cut short.
COLD void report(Findings *findings, Rule rule, Releases releases, Site site, const char *format, ...);
COLD void report_with(Findings *findings, Rule rule, Releases releases, Site site, const char *format,
                      va_list arguments);
// Adds a note to the last finding: the other place involved, or with site_at(POS_NONE) a hint.
COLD void report_note(Findings *findings, Site site, const char *format, ...);
// Says that the last finding is certain to be mended if that text replaces `size` bytes at its site.
COLD void report_replacement(Findings *findings, size_t size, Str text);
// Formats a message without reporting it. The result lives in the findings' arena.
const char *findings_format(Findings *findings, const char *format, ...);

void report_new_construct(Findings *findings, Pos pos, Releases accepted, const char *name, uint32_t place);

// Says that the input uses something that only the `accepted` releases have. Only the first use is kept,
// and later ones cost next to nothing. `name`, such as "the `ptr` type", is told from others by its address,
// so it must be static. A bare keyword will be put in backquotes.
static inline void report_construct(Findings *findings, Pos pos, Releases accepted, const char *name) {
  if (LIKELY(accepted == ALL_RELEASES))
    return;
  const uint32_t place = hash_u64((uintptr_t)name) % CONSTRUCT_MEMORY;
  if (findings->noted[place].name != name || findings->noted[place].accepted != accepted)
    report_new_construct(findings, pos, accepted, name, place);
}

// Moves what a worker has found, before its arena goes.
void findings_absorb(Findings *findings, Findings *from);
// Sorts by position and drops repeats, so that the result does not depend on the number of threads.
void findings_settle(Findings *findings);
// The releases for which some finding of that effect holds.
Releases findings_against(const Findings *findings, Effect effect);

#endif
