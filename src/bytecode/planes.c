// Value planes. A slot counts the implicit zero, then the module's values, then the function's.
#include "bytecode/decoder.h"

enum { SMALL_COUNT_BITS = 2, LARGE_COUNT = 3 };

Plane *own_plane(BytecodeDecoder *d, OldTypeId type) {
  while (d->planes.count < d->source->types.count)
    ARRAY_PUSH(d->arena, &d->planes, (Plane){0});
  Plane *const plane = &d->planes.items[type];
  if (!plane->touched)
    ARRAY_PUSH(d->arena, &d->touched_planes, type);
  plane->touched = true;
  return plane;
}

uint32_t add_value(BytecodeDecoder *d, OldTypeId type, ValueId value) {
  Plane *const plane = own_plane(d, type);
  ARRAY_PUSH(d->arena, &plane->values, value);
  return plane->values.count - 1;
}

void clear_planes(BytecodeDecoder *d) {
  while (d->touched_planes.count) {
    Plane *const plane = &d->planes.items[ARRAY_POP(&d->touched_planes)];
    plane->values.count = 0;
    plane->compacted = plane->touched = false;
  }
}

static bool has_zero(const BytecodeDecoder *d, OldTypeId type) {
  const OldKind kind = kind_of(d, type);
  if (has(d, PRIMITIVE_ZEROS))
    return kind_has_values(kind) && kind != KIND_OPAQUE;
  return type >= FIRST_DERIVED && has(d, DERIVED_ZEROS);
}

bool is_implicit_zero(const BytecodeDecoder *d, OldTypeId type, uint32_t slot) {
  return !slot && has_zero(d, type);
}

// Empty while the module itself is being read, since its planes are then the decoder's own.
static ValueIdArray module_values(const BytecodeDecoder *d, OldTypeId type) {
  return d->function && type < d->source->module_type_count ? d->source->planes[type].values
                                                            : (ValueIdArray){0};
}

ValueId stored_value(const BytecodeDecoder *d, OldTypeId type, uint32_t slot) {
  const Plane own = type < d->planes.count ? d->planes.items[type] : (Plane){0};
  const ValueIdArray shared = own.compacted ? (ValueIdArray){0} : module_values(d, type);
  if (is_implicit_zero(d, type, slot))
    return VALUE_NONE;
  slot -= has_zero(d, type);
  if (slot < shared.count)
    return shared.items[slot];
  return slot - shared.count < own.values.count ? own.values.items[slot - shared.count] : VALUE_NONE;
}

void require_slot(const BytecodeDecoder *d, OldTypeId type, uint32_t slot) {
  if (is_implicit_zero(d, type, slot) || stored_value(d, type, slot))
    return;
  if (lifted(d, type))
    damaged(d, "there is no value %u of type %T", slot, lifted(d, type));
  damaged(d, "there is no value %u of the type that it needs", slot);
}

ValueId slot_value(BytecodeDecoder *d, OldTypeId type, uint32_t slot) {
  const ValueId value = stored_value(d, type, slot);
  if (value)
    return value;
  require_slot(d, type, slot);
  sized_layout(d, type);
  return constant_zero(d->module, lifted(d, type));
}

ValueId require_ordinary(const BytecodeDecoder *d, ValueId value) {
  if (UNLIKELY(value_kind(value) == VALUE_LITERAL))
    no_modern_form(d, "the intrinsic @%S is used other than by a plain call",
                   d->source->globals.items[value_index(value)].name);
  return value;
}

// The list gives the module's numbers, so the new ones hold only once it is complete.
static void read_compact_types(BytecodeDecoder *d, uint32_t count) {
  if (d->compact_types.count)
    damaged(d, "the function has a second list of types");
  ARRAY_RESERVE(d->arena, &d->compact_types, count);
  for (uint32_t i = 0; i < count; i++)
    d->compact_types.items[i] = read_type(d);
  d->compact_types.count = count;
}

static void read_compact_plane(BytecodeDecoder *d, OldTypeId type, uint32_t count) {
  const ValueIdArray shared = module_values(d, type);
  Plane *const plane = own_plane(d, type);
  if (plane->compacted || plane->values.count)
    damaged(d, "the values of type %T are listed twice", lifted(d, type));
  plane->compacted = true;
  while (count--) {
    const uint32_t slot = read_number(d);
    if (!is_implicit_zero(d, type, slot) && slot - has_zero(d, type) >= shared.count)
      damaged(d, "the module has no value %u of type %T", slot, lifted(d, type));
    add_value(d, type,
              is_implicit_zero(d, type, slot) ? slot_value(d, type, slot)
                                              : shared.items[slot - has_zero(d, type)]);
  }
}

void read_compaction_table(BytecodeDecoder *d) {
  if (!has(d, TYPE_PLANE))
    read_compact_types(d, read_count(d));
  while (!at_end(d)) {
    start_item(d);
    const uint32_t word = read_number(d);
    const uint32_t low = word & LARGE_COUNT;
    const uint32_t count = low == LARGE_COUNT ? word >> SMALL_COUNT_BITS : low;
    const OldTypeId type = low == LARGE_COUNT ? read_type(d) : type_numbered(d, word >> SMALL_COUNT_BITS);
    if (count > d->span.end - d->span.at)
      damaged(d, "a plane of %u values is more than the rest of the block can hold", count);
    if (type == primitive(KIND_TYPE))
      read_compact_types(d, count);
    else
      read_compact_plane(d, type, count);
  }
}
