// Linking: one module after another is copied into a result, whose symbols it may use, define or replace.
// Each takes time for its own size, whatever that of the result.
#ifndef IRK_LINK_LINK_H
#define IRK_LINK_LINK_H

#include "diag/findings.h"

// A position in one of the sources.
typedef struct Place {
  uint32_t source;
  Pos pos;
} Place;

// Something to be said about two sources.
typedef struct Conflict {
  Rule rule;
  Place place;
  const char *message;
  Place other;
  const char *note;
} Conflict;

// What outlasts the linking. Until then, the `pos` of a linked global, comdat or flag is an index into
// `places`.
typedef struct Ledger {
  Arena *arena;
  ARRAY(Place) places;
  ARRAY(Conflict) conflicts;
} Ledger;

typedef struct LinkOptions {
  bool only_needed; // take only what the result declares, and what that needs
  bool internalize; // make what is taken internal
  bool override;    // its definitions win
  bool keep_first;  // of two definitions that clash, the result's stays
} LinkOptions;

typedef struct Linker Linker;

// The result is empty, and has the release and the kind of pointers that all sources must have.
Linker *linker_begin(Module *result, Ledger *ledger, Arena *arena);
// The source must be valid and converted. It is changed, and the result keeps nothing that belongs to it.
void link_module(Linker *linker, Module *source, uint32_t number, LinkOptions options);
// Finishes another linker with the same ledger, and links its result as one source.
void link_library(Linker *linker, Linker *library, LinkOptions options);
// After a conflict that is an error, the result is safe to free and no more.
void linker_finish(Linker *linker);

#endif
