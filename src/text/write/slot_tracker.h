// The numbers and the order that printed text gives to types, globals, attribute groups and nodes.
// All go by first use. Each body lists its own uses, on any thread, and one thread then merges the lists.
#ifndef IRK_TEXT_WRITE_SLOT_TRACKER_H
#define IRK_TEXT_WRITE_SLOT_TRACKER_H

#include "ir/attribute.h"
#include "ir/body.h"
#include "ir/spell.h"
#include "support/threads/crew.h"

// Text lists the globals kind by kind.
static const GlobalKind printed_kinds[] = {GLOBAL_VARIABLE, GLOBAL_ALIAS, GLOBAL_IFUNC, GLOBAL_FUNCTION};

// `id` points to each in turn.
#define FOR_EACH_GLOBAL_OF_KIND(module, wanted, id)                                                          \
  for (const GlobalId *id = (module)->order.items; id < (module)->order.items + (module)->order.count; id++) \
    if (global_at(module, *id)->kind == (wanted))

typedef struct NumberedNode {
  GlobalId function; // whose body holds it, if one does
  MdId md;
} NumberedNode;

// Every map gives a number plus one.
typedef struct SlotTracker {
  DenseMap globals; // those without a name
  StructLabels structs;
  TypeIdArray numbered_structs;
  TypeIdArray named_structs;
  DenseMap group_numbers;
  ARRAY(AttrSetId) groups;
  uint32_t *module_nodes; // by index
  uint32_t **body_nodes;  // by GlobalId, then by index
  ARRAY(NumberedNode) nodes;
} SlotTracker;

void number_unnamed_globals(SlotTracker *numbering, const Module *module, Arena *arena);
// All of it. Every body must be loaded. `meanwhile`, if not null, runs beside the merging, without the arena.
void number_for_printing(SlotTracker *numbering, const Module *module, Arena *arena, Job *meanwhile,
                         void *context);

// These are printed in full wherever they are used, and get no number.
static inline bool node_is_inline(const Node *node) {
  return node->kind == NODE_EXPRESSION || node->kind == NODE_ARG_LIST;
}

// What one body uses, in order, less much of what an earlier body has used.
typedef struct BodyUses {
  // What may bring in a struct: constants, metadata, types as VALUE_LITERAL, attribute lists as VALUE_BUNDLE.
  const ValueId *typed;
  const MdId
      *nodes; // all of its own that get a number, and where the walk over them meets one of the module's
  const AttrSetId *groups;
  uint32_t typed_count;
  uint32_t node_count;
  uint32_t group_count;
  bool metadata_has_structs; // possibly
} BodyUses;

// By GlobalId. The lists last as long as the crew.
const BodyUses *list_body_uses(const SlotTracker *numbering, const Module *module, Crew *crew);
// Of a constant that is wrapped as metadata.
bool may_hold_struct(const Module *module, MdId md);

// struct_order.c: finds the identified structs. `uses` is by GlobalId.
// Metadata is searched for them only if `through_metadata`, since it is large and hardly ever has any.
void order_structs(SlotTracker *numbering, const Module *module, const BodyUses *uses, bool through_metadata,
                   Arena *arena);

#endif
