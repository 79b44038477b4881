// The one walk over all that a module refers to. It hands out the places that hold the references, so a
// visitor may change them. It does not go into types, constants or attribute lists, which are shared.
#ifndef IRK_ANALYSIS_REFERENCES_H
#define IRK_ANALYSIS_REFERENCES_H

#include "diag/findings.h"

// Each function may be null. A place may hold 0, for none.
typedef struct ReferenceWalk {
  const Module *module;
  void (*type)(void *context, TypeId *type);
  void (*values)(void *context, ValueId *values, uint32_t count); // metadata too, as its operands
  void (*attributes)(void *context, AttrListId *list);
  void (*string)(void *context, StrId *string); // needs `values`; not for names, nor for operands
  void *context;
  uint32_t ignored_kinds; // a bit for each ValueKind that `values` need not be called for
  Site *site;             // may be null; otherwise it is kept at whatever holds the place
  // These may be null too. An attribute list, or an instruction's type or constant, that is a key here gets
  // its value, without a call.
  const DenseMap *known_types;
  const DenseMap *known_constants;
  const DenseMap *known_attributes; // the values are one too high
} ReferenceWalk;

// The types of all globals come first. Bodies that are not loaded are left out, and unused nodes are not.
// The functions are called on this thread, in an order that does not depend on the others.
void walk_module_references(const ReferenceWalk *walk);
// Only those of one global and its body. A visitor must not move the globals.
void walk_global_references(const ReferenceWalk *walk, GlobalId id);

#endif
