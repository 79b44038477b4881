// The textual form of IR.
#ifndef IRK_TEXT_TEXT_H
#define IRK_TEXT_TEXT_H

#include "diag/findings.h"

typedef struct TextReadOptions {
  // The release whose reading of the text is wanted, or RELEASE_NONE. It decides whether `T*` is a typed
  // pointer, which without a release it is unless the text also has `ptr`.
  Release release;

  const char *data_layout; // if not null, it replaces that of the text
} TextReadOptions;

// Reads all of module->input, bodies included, and goes on after errors. A function whose body has one is
// marked GLOBAL_BROKEN, and may keep a damaged body. Returns false if one outside the bodies left the module
// unfit to verify.
bool text_read(Module *module, const TextReadOptions *options, Findings *findings);

// The size of the token that starts there, up to the end of its line at most. `arena` is for scratch.
size_t text_token_size(const Module *module, Pos pos, Arena *arena);
// Whether it has an invisible or typeset character outside its strings and comments, as no old text has.
bool text_has_foreign_character(const Module *module);

// How sure it is that a text which no release accepts is from before LLVM 14, rather than modern and faulty.
typedef enum TextAge {
  OLD_UNLIKELY,
  OLD_UNLESS_JUDGED, // as the next, but a release that is asked for its verdict names the fault in its own
                     // terms
  OLD_IF_IT_PARSES,
  OLD_FOR_CERTAIN,
} TextAge;

// For a module that text_read has been through. If it was parsed without an error, only what the parser takes
// counts.
TextAge text_age(const Module *module, bool was_parsed);
// Like text_read, for a text that may be old. With `merges_structs`, structs that have the same members are
// one type, as they were up to LLVM 2.9, and pointers are opaque if some type contains itself without a
// struct.
bool text_read_old(Module *module, const TextReadOptions *options, bool merges_structs, Findings *findings);

typedef struct TextWriteOptions {
  bool show_annotations;
  bool stable; // see write/stable.h
} TextWriteOptions;

// Whether the text of a valid module would be valid too. If not, findings say why. Every body must be loaded.
bool text_can_express(const Module *module, Findings *findings);
// Prints as llvm-dis of module->release does. A body that is not loaded shows as `{}`.
void text_write(const Module *module, const TextWriteOptions *options, const Sink *sink);

// Prints single instructions and operands, for diagnostics and the API. Only their own body need be loaded,
// so attribute groups are spelled out and metadata is left unnumbered.
typedef struct Excerpter Excerpter;
Excerpter *text_excerpter(const Module *module, Arena *arena);
void text_write_inst(Excerpter *excerpter, const Body *body, const Inst *inst, Buffer *out);
// `body` may be null for a constant.
void text_write_value(Excerpter *excerpter, const Body *body, ValueId value, Buffer *out);

#endif
