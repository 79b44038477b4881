// Up to LLVM 2.9 types were structural, and any of them could lie on a cycle.
#ifndef IRK_LIFT_TYPES_H
#define IRK_LIFT_TYPES_H

#include "diag/findings.h"

typedef struct StructuralType {
  TypeKind kind;       // TYPE_NONE for one without parts, which has `lifted` set
  uint16_t flags;      // TYPE_PACKED, TYPE_VARIADIC, TYPE_OPAQUE
  uint64_t size;       // as in Type
  uint32_t first_part; // the element, the members, or the result and the parameters
  uint32_t part_count;
  Str name;
  Pos pos;
  TypeId lifted;
} StructuralType;

// Only a pointer may have a function as its part.
typedef struct TypeGraph {
  StructuralType *types;
  uint32_t count;
  const uint32_t *parts; // indices into `types`
  // Where some pointer has no typed form, the module gets opaque pointers. A reader that needs pointees can
  // put that off by giving a map. Such a pointer then points to a stand-in, which the map takes to its true
  // pointee.
  DenseMap *pointees;
} TypeGraph;

// Sets `lifted` in each. The map grows in the module's arena.
void lift_structural_types(Module *module, const TypeGraph *graph, Findings *findings);
// For a module whose reader has put it off.
void lift_to_opaque_pointers(Module *module);
// Replaces each identified struct that the map takes to a literal one.
void lift_to_literal_structs(Module *module, DenseMap *literals);

#endif
