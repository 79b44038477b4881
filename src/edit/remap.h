// Replacing types, constants or attributes wherever a module uses them.
#ifndef IRK_EDIT_REMAP_H
#define IRK_EDIT_REMAP_H

#include "diag/findings.h"
#include "ir/attribute.h"

// Each function may be null. It is called once for each thing that is in use, with the site of the first
// use, after the parts of that thing have been replaced. Identified structs change in place.
typedef struct Mapping {
  TypeId (*type)(void *context, TypeId type);
  ValueId (*constant)(void *context, ValueId constant); // globals are not passed
  AttrSetId (*attr_set)(void *context, AttrSetId set, AttrSlot slot);
  void *context;
} Mapping;

// The types of globals come first, so that the mapping of constants can rely on them. `site` may be null.
void remap_module(Module *module, const Mapping *mapping, Arena *arena, Site *site);

// The constant with that head, those operands and the data of `original`.
ValueId constant_remake(const Module *module, ValueId original, const Constant *head,
                        const ValueId *operands);

#endif
