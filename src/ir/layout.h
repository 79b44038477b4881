// The data layout: what its string says, and the sizes and alignments of types that follow from it.
#ifndef IRK_IR_LAYOUT_H
#define IRK_IR_LAYOUT_H

#include "ir/type.h"

// One `i`, `f`, `v`, `p` or `a` entry.
typedef struct LayoutSpec {
  char letter;
  uint32_t key;  // the width in bits; for a pointer, its address space
  uint32_t bits; // of a pointer
  uint32_t index_bits;
  uint32_t abi_align; // bytes
  uint32_t preferred_align;
} LayoutSpec;

typedef struct TypeLayout {
  bool sized;
  bool scalable; // its size is a multiple of vscale
  uint32_t abi_align;
  uint32_t preferred_align;
  uint64_t bits; // without padding at the end, unless it is an aggregate
} TypeLayout;

// It remembers the aggregates that it has measured, so each thread needs its own.
typedef struct Layout {
  const Module *module;
  Arena *arena;
  bool big_endian;
  bool vectors_as_elements; // are aligned
  uint32_t alloca_space;
  uint32_t program_space;
  uint32_t globals_space;
  U32Array non_integral_spaces;
  ARRAY(LayoutSpec) specs; // a later entry overrides an earlier one
  DenseMap places;         // TypeId to index in `measured` plus one
  ARRAY(TypeLayout) measured;
} Layout;

// Reads the module's data layout, passing over what is malformed: judging that is the verifier's job.
void layout_init(Layout *layout, const Module *module, Arena *arena);
// The same for another layout than the module's.
void layout_init_from(Layout *layout, const Module *module, Str text, Arena *arena);
const LayoutSpec *layout_pointer(const Layout *layout, uint32_t address_space);
// A struct that contains itself is not sized.
TypeLayout layout_of(Layout *layout, TypeId type);
// Appends the offset in bytes of each member of a struct. `offsets` grows in the layout's arena.
void layout_list_offsets(Layout *layout, TypeId type, U64Array *offsets);

static inline uint64_t layout_store_size(TypeLayout type) { return type.bits / 8 + (type.bits % 8 != 0); }
// The distance between neighbours in an array.
static inline uint64_t layout_alloc_size(TypeLayout type) {
  return round_up(layout_store_size(type), type.abi_align);
}

#endif
