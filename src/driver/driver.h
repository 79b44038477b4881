// The driver takes one module through the pipeline, and decides which release it is for.
//
// What text means depends on the release, which only reading and checking it can tell. So as long as a
// module is STAGE_AS_READ, whatever adds findings may end in a new reading, which starts from the top:
//
//                       +------------- the findings call for another release ------------+
//                       v                                                                |
//   Knowledge:  KNOWN_FROM_READING --driver_hint--> KNOWN_FROM_HINTS --driver_verify--> KNOWN_FROM_VERIFYING
//
//   Stage:      STAGE_AS_READ --driver_edit--> STAGE_EDITED --driver_convert--> STAGE_CONVERTED
//
// Both only move to the right, may skip a state, and do not depend on each other. A step that leaves through
// its guard makes the reading unusable, and no later step touches it.
#ifndef IRK_DRIVER_DRIVER_H
#define IRK_DRIVER_DRIVER_H

#include "driver/input.h"
#include "support/threads/team.h"

// What only later releases refuse draws a remark and no warning, so that a build with -Werror keeps working.
#define NEWEST_WARNED_OF ((Release)22)

// A finding that the verdict lists.
typedef struct Listed {
  uint32_t finding;
  irk_severity severity;
  Release objector; // if it does not hold for the release judged: the one for which it does
} Listed;

typedef struct Verdict {
  Release release; // the one judged
  ARRAY(Listed) listed;
  uint32_t errors;   // those past the limit included
  uint32_t unlisted; // diagnostics past the limit
} Verdict;

// Whose grammar text was read by.
typedef enum Grammar {
  GRAMMAR_OWN,    // that of its own release, or of the one that is to judge it; also all binary input
  GRAMMAR_TARGET, // that of the target release, on trial: it has not refused the text so far
  GRAMMAR_OLD,    // that of the days before LLVM 14
} Grammar;

// How much is known of the releases that would accept the module.
typedef enum Knowledge {
  KNOWN_FROM_READING,
  KNOWN_FROM_HINTS, // `release_hints` stand in for the verifier's findings, and are never shown
  KNOWN_FROM_VERIFYING,
} Knowledge;

typedef enum Stage { STAGE_AS_READ, STAGE_EDITED, STAGE_CONVERTED } Stage;

// One reading of the input, and all that follows from it.
typedef struct Reading {
  Module module;
  Grammar grammar;
  Knowledge knowledge;
  Stage stage;
  bool unusable;         // too damaged to verify, walk or write
  bool is_changed;       // by conversion, in a way that may show in its machine code
  Release asked;         // of the text reader
  Releases candidates;   // for the module's own release
  Releases reverify_for; // from verify_module
  Findings findings;
  Findings release_hints;
  Verdict verdict;
  U32Array line_starts;        // made for the first diagnostic that needs them
  struct Excerpter *excerpter; // likewise
  struct Lookups *lookups;     // what the API has worked out on request
  uint64_t stamp;              // marks the handles of the module as it now is
  Arena arena;
} Reading;

// What stands behind the public handle.
typedef struct irk_module {
  const irk_input *input;
  const Unit *unit;
  struct Linkage *linkage; // for a linked module, which has no input
  Str name;
  const char *printable_name;
  irk_options options;
  irk_warning_level warning_levels[RULE_COUNT];
  bool out_of_memory;
  Team team;
  struct Heap *heap; // null for a small module
  Reading reading;
  Arena arena;
  Arena answer; // holds what the last call returned
} Driver;

static inline bool has_flag(const Driver *driver, uint32_t flag) { return driver->options.flags & flag; }
static inline bool is_verified(const Reading *reading) { return reading->knowledge == KNOWN_FROM_VERIFYING; }

typedef void Step(Driver *driver, void *context);

// run.c: runs a step under a guard, and brings the verdict up to date however it ends.
irk_status driver_run(Driver *driver, Step *step, void *context);
// The same for a step that only puts something into the emptied `answer`. False if it does not finish.
bool driver_answer(Driver *driver, Step *step, void *context);

// Within the first step: gives the module the threads and the heap that suit an input of that size.
void driver_equip(Driver *driver, Format format, uint64_t size);

// Outdates the handles that the API has given out, and what it has remembered of the module.
void reading_changes(Reading *reading);

// The rest run inside a step.

// read.c
void driver_read(Driver *driver);
// Drops the last reading for one with an empty module.
Reading *driver_begin_reading(Driver *driver);
// Gathers what the choice of release needs, if the module has not been verified.
void driver_hint(Driver *driver);
void driver_verify(Driver *driver);
// Settles the reading, so that the caller may change the module. Null if it is unusable.
Module *driver_edit(Driver *driver);

// convert.c: loads all bodies and converts, unless the verdict has errors or that has been done.
void driver_convert(Driver *driver);

// write.c: the module must be converted. Returns false if the sink failed, which is no fault of the module.
bool driver_write(Driver *driver, irk_format format, uint32_t flags, Sink sink);

// verdict.c: settles the findings and the module's release, and lists what is to be said.
void driver_judge(Driver *driver);
// Decides whether each is a warning or an error.
void weigh_inexact_decimals(Driver *driver);
// Turns a warning into an error if the options say so. False if they say to ignore it.
bool weigh_warning(const Driver *driver, Rule rule, irk_severity *severity);

// choice.c: the module's own release, among the candidates.
Release choose_release(const Reading *reading);
// The release that the input says it is from, or RELEASE_NONE.
Release hinted_release(const Reading *reading);
// The release that the input is from, if it is known to be from before LLVM 14; otherwise 0.
uint32_t vintage_of(const Reading *reading);
// Those of the releases that have all of the constructs, or if none does, the earliest in the input.
Releases having_its_constructs(Releases releases, const Findings *findings);
// For text that was read with typed pointers: the release to read it for instead, or RELEASE_NONE.
Release choose_opaque_release(const Reading *reading);
// Whether the finding would vanish if the text were read with opaque pointers.
bool is_pointer_mismatch(const Reading *reading, const Finding *finding);

#endif
