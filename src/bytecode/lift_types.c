// Handing the types to the lifting that all structural types get.
#include "bytecode/decoder.h"

#include "lift/types.h"

static StructuralType structural(const OldType *type) {
  static const uint8_t kinds[] = {
      [KIND_FUNCTION] = TYPE_FUNCTION, [KIND_STRUCT] = TYPE_STRUCT, [KIND_ARRAY] = TYPE_ARRAY,
      [KIND_POINTER] = TYPE_POINTER,   [KIND_OPAQUE] = TYPE_STRUCT, [KIND_VECTOR] = TYPE_VECTOR};
  return (StructuralType){.kind = (TypeKind)kinds[type->kind],
                          .flags = (type->variadic ? TYPE_VARIADIC : 0) |
                                   (type->kind == KIND_OPAQUE ? TYPE_OPAQUE : 0),
                          .size = type->length,
                          .first_part = type->first_part,
                          .part_count = type->part_count,
                          .name = type->name,
                          .pos = type->pos,
                          .lifted = type->lifted};
}

void lift_types(BytecodeDecoder *d, Source *source, Module *module) {
  Scratch scratch;
  const TypeGraph graph = {.types = ARENA_NEW(scratch_open(&scratch), StructuralType, source->types.count),
                           .count = source->types.count,
                           .parts = (const uint32_t *)source->parts.items};
  for (uint32_t i = 0; i < graph.count; i++)
    graph.types[i] = structural(&source->types.items[i]);
  lift_structural_types(module, &graph, d->findings);
  for (uint32_t i = 0; i < graph.count; i++)
    source->types.items[i].lifted = graph.types[i].lifted;
  scratch_close(&scratch);
}

TypeLayout sized_layout(BytecodeDecoder *d, OldTypeId type) {
  const TypeLayout layout = layout_of(&d->layout, lifted(d, type));
  if (!layout.sized || kind_of(d, type) == KIND_LABEL)
    no_modern_form(d, "a value of the %s %T has no modern form",
                   kind_of(d, type) == KIND_OPAQUE ? "opaque type" : "unsized type", lifted(d, type));
  return layout;
}
