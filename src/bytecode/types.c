// Type records, and the numbers by which a module or function refers to them.
#include "bytecode/decoder.h"

enum { LONG_ID_ESCAPE = 0xFFFFFF };

void add_primitives(BytecodeDecoder *d, Source *source) {
  static const TypeId modern[FIRST_DERIVED] = {TY_VOID,  TY_I1,     TY_I8,       TY_I8,   TY_I16,
                                               TY_I16,   TY_I32,    TY_I32,      TY_I64,  TY_I64,
                                               TY_FLOAT, TY_DOUBLE, TY_METADATA, TY_LABEL};
  for (uint32_t kind = 0; kind < FIRST_DERIVED; kind++)
    ARRAY_PUSH(d->arena, &source->types, (OldType){.kind = (OldKind)kind, .lifted = modern[kind]});
  source->module_type_count = FIRST_DERIVED;
}

// Later files have no type of types, so the numbers after it are one less.
static uint64_t with_type_plane(const BytecodeDecoder *d, uint32_t number) {
  return (uint64_t)number + (number >= KIND_TYPE && !has(d, TYPE_PLANE));
}

OldTypeId type_numbered(const BytecodeDecoder *d, uint32_t number) {
  const uint64_t id = with_type_plane(d, number);
  const uint32_t shared = d->source->module_type_count;
  if (id >= FIRST_DERIVED && d->compact_types.count) {
    if (id - FIRST_DERIVED < d->compact_types.count)
      return d->compact_types.items[id - FIRST_DERIVED];
  } else if (id < shared) {
    return (OldTypeId)id;
  } else if (id - shared < d->local_types.count) {
    return (OldTypeId)(id - shared + d->local_types.first);
  }
  damaged(d, "there is no type %u", number);
}

uint32_t read_type_number(BytecodeDecoder *d) {
  const uint32_t number = read_number(d);
  return number == LONG_ID_ESCAPE && has(d, LONG_TYPE_IDS) ? read_number(d) : number;
}

static void add_part(BytecodeDecoder *d, Source *source, OldType *type, OldTypeId part) {
  ARRAY_PUSH(d->arena, &source->parts, part);
  type->part_count++;
}

static void read_signature(BytecodeDecoder *d, Source *source, OldType *type) {
  add_part(d, source, type, read_type(d));
  for (uint32_t count = read_count(d); count; count--) {
    const OldTypeId parameter = read_type(d);
    type->variadic = count == 1 && parameter == primitive(KIND_VOID);
    if (!type->variadic)
      add_part(d, source, type, parameter);
  }
}

static OldType read_type_record(BytecodeDecoder *d, Source *source) {
  start_item(d);
  const uint32_t number = read_number(d);
  const uint64_t kind = with_type_plane(d, number);
  if (kind < FIRST_DERIVED)
    return (OldType){.kind = (OldKind)kind, .pos = d->item, .lifted = lifted(d, (OldTypeId)kind)};
  if (kind > (has(d, VECTORS) ? KIND_VECTOR : KIND_OPAQUE))
    damaged(d, "unknown kind of type %u", number);
  OldType type = {.kind = (OldKind)kind, .first_part = source->parts.count, .pos = d->item};
  if (kind == KIND_FUNCTION) {
    read_signature(d, source, &type);
  } else if (kind == KIND_STRUCT) {
    for (OldTypeId member = read_type(d); member != primitive(KIND_VOID); member = read_type(d))
      add_part(d, source, &type, member);
  } else if (kind != KIND_OPAQUE) {
    add_part(d, source, &type, read_type(d));
    type.length = kind == KIND_POINTER ? 0 : read_wide_number(d);
  }
  return type;
}

// A pointer can point to anything, since it may become opaque.
static bool can_hold(const OldType *whole, uint32_t index, OldKind part) {
  if (whole->kind == KIND_VECTOR)
    return kind_is_scalar(part) && whole->length && whole->length <= UINT32_MAX;
  if (part == KIND_VOID && whole->kind == KIND_FUNCTION)
    return index == 0;
  return whole->kind == KIND_POINTER || (kind_has_values(part) && part != KIND_FUNCTION);
}

static void check_parts(BytecodeDecoder *d, OldTypeId id) {
  static const char wholes[][12] = {"a function", "a struct", "an array", "", "", "a vector"};
  const OldType *const type = old_type(d, id);
  d->item = type->pos;
  for (uint32_t i = 0; i < type->part_count; i++) {
    if (!can_hold(type, i, kind_of(d, part_of(d, id, i))))
      damaged(d, "%s type has an impossible part or length", wholes[type->kind - KIND_FUNCTION]);
  }
}

// An instruction does not name these types, so they must be found from their parts.
static void index_type(const BytecodeDecoder *d, Source *source, OldTypeId id) {
  if (kind_of(d, id) == KIND_POINTER)
    source->types.items[part_of(d, id, 0)].pointer = id;
  if (kind_of(d, id) == KIND_VECTOR && kind_of(d, part_of(d, id, 0)) == KIND_UINT)
    *hash_map_slot(d->arena, &source->mask_types, old_type(d, id)->length) = id;
}

void read_type_records(BytecodeDecoder *d, Source *source, uint32_t count) {
  const uint32_t first = source->types.count;
  if (count > OLD_TYPE_RANGE - first)
    damaged(d, "there are too many types");
  if (d->local_types.start) {
    d->local_types.first = first;
    d->local_types.count = count;
  } else if (first == FIRST_DERIVED) {
    source->module_type_count += count;
  } else {
    damaged(d, "the module has a second list of types");
  }
  for (uint32_t i = 0; i < count; i++) {
    const OldType type = read_type_record(d, source);
    ARRAY_PUSH(d->arena, &source->types, type);
  }
  for (uint32_t id = first + count; id-- > first;) {
    check_parts(d, (OldTypeId)id);
    if (!d->local_types.start)
      index_type(d, source, (OldTypeId)id);
  }
}

void enter_local_types(BytecodeDecoder *d, LocalTypes types) {
  d->local_types = types;
  d->compact_types.count = 0;
  hash_map_clear(&d->local_pointers);
  for (uint32_t id = types.first; id < types.first + types.count; id++) {
    if (kind_of(d, (OldTypeId)id) == KIND_POINTER)
      *hash_map_slot(d->arena, &d->local_pointers, part_of(d, (OldTypeId)id, 0)) = id;
  }
}

OldTypeId pointee_of(const BytecodeDecoder *d, OldTypeId pointer) {
  if (kind_of(d, pointer) != KIND_POINTER)
    damaged(d, "expected the type of a pointer");
  return part_of(d, pointer, 0);
}

OldTypeId pointer_to(const BytecodeDecoder *d, OldTypeId pointee) {
  OldTypeId pointer = old_type(d, pointee)->pointer;
  if (!pointer)
    pointer = (OldTypeId)hash_map_get(&d->local_pointers, pointee);
  if (!pointer)
    damaged(d, "the file lacks the type of a pointer to %T", lifted(d, pointee));
  return pointer;
}
