// Replacing types, constants or attributes wherever a module uses them.
#ifndef IRK_EDIT_REMAP_H
#define IRK_EDIT_REMAP_H

#include "convert/conversion.h"

// Each function may be null. It is called once for each thing that is in use, with the site of the first
// use, after the parts of that thing have been replaced. Identified structs change in place.
typedef struct Mapping {
  TypeId (*type)(Conversion *conversion, TypeId type);
  ValueId (*constant)(Conversion *conversion, ValueId constant); // globals are not passed
  AttrSetId (*attr_set)(Conversion *conversion, AttrSetId set, AttrSlot slot);
} Mapping;

void remap_module(Conversion *conversion, const Mapping *mapping);

// The constant with that head, those operands and the data of `original`.
ValueId constant_remake(const Module *module, ValueId original, const Constant *head,
                        const ValueId *operands);

#endif
