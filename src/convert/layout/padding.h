// Keeping every offset, stride and alignment when the data layout changes.
//
// Each type gets a *stored type*, which under the new layout lies in memory as the type did under the old
// one. Only what describes memory gets it. Values keep their types, and so signatures stay as they are.
#ifndef IRK_CONVERT_LAYOUT_PADDING_H
#define IRK_CONVERT_LAYOUT_PADDING_H

#include "convert/conversion.h"
#include "ir/layout.h"

typedef struct Padder {
  Conversion *conversion;
  Layout before, after;
  DenseMap stored;       // TypeId to TypeId
  DenseMap first_places; // by the TypeId of a struct that got padding: where it starts in `places`, plus one
  U32Array places;       // for each member, its index in the stored type
  DenseMap names;        // whether a type has the StrId
  uint32_t depth;
} Padder;

// padding.c
// A struct gets padding, and is packed if it must be. A number whose size has changed becomes bytes.
TypeId stored_type(Padder *padder, TypeId type);
// The constant as one of its stored type.
ValueId stored_constant(Padder *padder, ValueId value);
// The index that a member of the struct has in its stored type.
uint32_t stored_member(const Padder *padder, TypeId type, uint32_t index);
// Under the old layout, and given the end of the member before it.
uint64_t member_offset(Padder *padder, TypeId type, uint32_t index, uint64_t end);

// Whether some type of the module has another size or other offsets under this layout.
bool lies_differently(const Conversion *conversion, Str layout);

// pinning.c: makes the module independent of the differences between its layout and this one.
void pin_memory_layout(Conversion *conversion, Str layout);

#endif
