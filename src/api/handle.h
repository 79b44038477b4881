// What stands behind an irk_module, and the steps that the files of the API share.
#ifndef IRK_API_HANDLE_H
#define IRK_API_HANDLE_H

#include "api/input.h"

// A finding that the verdict lists.
typedef struct Listed {
  uint32_t finding;
  irk_severity severity;
  bool fails_on_newest; // it does not hold for the release judged, but for the newest
} Listed;

typedef struct Verdict {
  Release release; // the one judged
  ARRAY(Listed) listed;
  uint32_t errors;   // those past the limit included
  uint32_t unlisted; // diagnostics past the limit
} Verdict;

// One reading of the input, and all that follows from it. Text may need a second.
typedef struct Reading {
  Module module;
  Release asked;       // of the text reader
  Releases candidates; // for the module's own release
  bool as_target;      // it is text read as the target release reads it, which has not refused it so far
  bool is_old;         // it is text from before LLVM 14
  bool unusable;       // too damaged to verify, walk or write
  bool verified;
  bool steered; // `steering` is filled, or not needed
  bool changed; // since it was read, so that it cannot be read again
  bool converted;
  Releases reverify_for; // from verify_module
  Findings findings;
  Findings release_hints; // what helps to choose the release of a module that is not verified
  Verdict verdict;
  U32Array line_starts;        // made for the first diagnostic that needs them
  struct Excerpter *excerpter; // likewise
  Arena arena;
} Reading;

struct irk_module {
  const irk_input *input;
  const Unit *unit;
  Str name;
  const char *printable_name;
  irk_options options;
  bool out_of_memory;
  Reading reading;
  Arena arena;
  Arena answer; // holds what the last call returned
};

typedef void Step(irk_module *handle, void *context);

// handle.c: runs a step under a guard, and brings the verdict up to date however it ends.
irk_status handle_run(irk_module *handle, Step *step, void *context);
// The same for a step that only puts something into the emptied `answer`. False if it does not finish.
bool handle_answer(irk_module *handle, Step *step, void *context);

// read.c: reads the input, and reads text again for as long as the findings call for another reading.
void read_module(irk_module *handle);
void verify_reading(irk_module *handle);
// Gathers what the choice of release needs, if the module has not been verified.
void steer_reading(irk_module *handle);

// choice.c: the module's own release, among the candidates.
Release choose_release(const Reading *reading);
// Those of the releases that have all of the constructs, or if none does, the earliest in the input.
Releases having_its_constructs(Releases releases, const Findings *findings);
// For text that was read with typed pointers: the release to read it for instead, or RELEASE_NONE.
Release choose_opaque_release(const Reading *reading);
// Whether the finding would vanish if the text were read with opaque pointers.
bool is_pointer_mismatch(const Reading *reading, const Finding *finding);

// verdict.c: settles the findings and the module's release, and lists what is to be said.
void judge(irk_module *handle);

// printable.c: the text with whatever could upset a terminal or a JSON parser escaped as `\XX`.
const char *printable(Arena *arena, Str text);

static inline GlobalId find_global(const Module *module, Str name) {
  const GlobalId exact = module_global_named(module, module_find_string(module, name));
  return exact || !str_consume(&name, STR("@"))
             ? exact
             : module_global_named(module, module_find_string(module, name));
}

// GLOBAL_NONE unless the constant of that index is a blockaddress.
static inline GlobalId function_pointed_into(const Module *module, uint32_t index) {
  const Constant *const constant = constant_at(module, value_make(VALUE_CONSTANT, index));
  return constant->kind == CONSTANT_BLOCK_ADDRESS ? value_global(constant->operands[0]) : GLOBAL_NONE;
}

static inline bool has_flag(const irk_module *handle, uint32_t flag) { return handle->options.flags & flag; }

#endif
