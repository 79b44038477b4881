// Replacing types, constants, globals or attributes wherever a module uses them, or on their way from one
// module into another.
#ifndef IRK_EDIT_REMAP_H
#define IRK_EDIT_REMAP_H

#include "diag/findings.h"
#include "ir/attribute.h"

// Each function may be null. It is called once for each thing that is in use, with the site of the first
// use, after the parts of that thing have been replaced. Identified structs change in place, unless
// `identified` gives another type.
typedef struct Mapping {
  TypeId (*type)(void *context, TypeId type);
  ValueId (*constant)(void *context, ValueId constant); // globals and integers are not passed
  AttrSetId (*attr_set)(void *context, AttrSetId set, AttrSlot slot);
  // Called for each use; `for_label` in a blockaddress, which means that very body. If it gives VALUE_NONE,
  // so does any constant that holds the global.
  ValueId (*global)(void *context, GlobalId global, bool for_label);
  void *context;

  // For copying: the module that all ids come from. Then `global` and these two are needed.
  const Module *source;
  TypeId (*identified)(void *context, TypeId type); // if the result is opaque, it gets the members
  MdId (*node)(void *context, MdId node);           // of the source's pool; it is called for each use
} Mapping;

// Start with {.module = ..., .arena = ..., .mapping = ...}.
typedef struct Remap {
  Module *module;
  Arena *arena;
  const Mapping *mapping;
  DenseMap strings;
  DenseMap types;
  DenseMap constants;
  DenseMap attr_sets[SLOT_FIRST_PARAM + 1]; // by AttrSlot. These and the next lead to the new id plus one.
  DenseMap attr_lists;
  TypeIdArray structs; // identified ones whose members are still to do; they may chain without limit
  TypeIdArray type_stack;
  ValueIdArray value_stack;
} Remap;

StrId remap_string(Remap *remap, StrId id);
TypeId remap_type(Remap *remap, TypeId id);
// Takes any operand, metadata included.
ValueId remap_value(Remap *remap, ValueId value);
// All that one global of the module and its body refer to.
void remap_global(Remap *remap, GlobalId id);

// The types of globals come first, so that the mapping of constants can rely on them. `site` may be null.
void remap_module(Module *module, const Mapping *mapping, Arena *arena, Site *site);

// The constant with that head, those operands and the data of `original`.
ValueId constant_remake(const Module *module, ValueId original, const Constant *head,
                        const ValueId *operands);

#endif
