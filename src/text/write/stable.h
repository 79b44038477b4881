// Text for `diff`. Whatever LLVM numbers through the whole module is named by what it is instead, and lists
// are sorted by name. docs/comparing.md says what is left out.
#ifndef IRK_TEXT_WRITE_STABLE_H
#define IRK_TEXT_WRITE_STABLE_H

#include "text/write/printer.h"

typedef enum Progress { PROGRESS_NONE, PROGRESS_BEGUN, PROGRESS_DONE } Progress;

// A hash of a type or a global that no id enters.
typedef struct Fingerprint {
  uint64_t hash;
  Progress progress;
} Fingerprint;

typedef struct NodeLabel {
  uint64_t hash;
  Str name;               // a hint for the reader, which may be empty
  const Node *shown;      // the node, less what depends on the rest of its source file
  const Node *subprogram; // that it lies in
  GlobalId owner;         // the function in whose body it is defined, if any
  Progress progress;
  bool is_in_place; // it is written out wherever it is used
} NodeLabel;

typedef ARRAY(NumberedNode) NodeList;

typedef struct Stable {
  Module view; // of the module, with the new names and order
  Arena *arena;
  Fingerprint *types;       // by TypeId
  Fingerprint *globals;     // by GlobalId
  Fingerprint *constants;   // by ValueId
  NodeLabel *module_labels; // by index
  NodeLabel **body_labels;  // by GlobalId, then by index
  NodeList *definitions;    // by owner
} Stable;

enum { FINGERPRINT_DIGITS = 8 };

static inline uint64_t hash_text(uint64_t state, Str text) {
  return hash_step(state, hash_bytes(text.data, text.size));
}

static inline NodeLabel *label_of(const Stable *stable, NumberedNode place) {
  return (md_kind(place.md) == VALUE_MD_NODE ? stable->module_labels : stable->body_labels[place.function]) +
         md_index(place.md);
}

// stable_names.c

// Makes the view and the labels.
Stable *stabilize(const Module *module, Arena *arena);
// Gives the structs their names, and drops the numbers of nodes and attribute groups.
void stabilize_numbering(Stable *stable, SlotTracker *numbering);
// A name less its counter, and the line and column in each `(lambda at x.cpp:3:7)`.
Str without_numbers(Arena *arena, Str name);
uint64_t fingerprint_constant(Stable *stable, ValueId value, uint32_t depth);

// stable_nodes.c

void label_nodes(Stable *stable);

// stable_print.c

void print_stable_reference(Printer *p, MdId md);
void print_stable_structs(Printer *p);
// Of a function, or for GLOBAL_NONE of the module.
void print_stable_nodes(Printer *p, GlobalId owner);

#endif
