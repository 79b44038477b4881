// The table of types. It is sorted by use, so any record may refer to a later one, and all are read first.
#include "bitcode/llvm2/llvm2.h"

#include "lift/types.h"

typedef struct TypeRecords {
  Decoder *d;
  ARRAY(StructuralType) types;
  U32Array parts;
} TypeRecords;

static StructuralType with_parts(TypeRecords *records, StructuralType type, uint32_t count) {
  Decoder *const d = records->d;
  type.first_part = records->parts.count;
  type.part_count = count;
  for (uint32_t i = 0; i < count; i++)
    ARRAY_PUSH(d->arena, &records->parts, check_index(d, take(d), INT32_MAX, "type"));
  return type;
}

// Up to 2.1 a function type names attributes, which every function and call repeats.
static StructuralType function_type(TypeRecords *records) {
  Decoder *const d = records->d;
  const StructuralType type = {.kind = TYPE_FUNCTION, .flags = take(d) ? TYPE_VARIADIC : 0};
  take(d);
  return with_parts(records, type, max_u32(fields_left(d), 1));
}

static StructuralType struct_type(TypeRecords *records) {
  const StructuralType type = {.kind = TYPE_STRUCT, .flags = take(records->d) ? TYPE_PACKED : 0};
  return with_parts(records, type, fields_left(records->d));
}

static StructuralType pointer_type(TypeRecords *records) {
  StructuralType type = with_parts(records, (StructuralType){.kind = TYPE_POINTER}, 1);
  type.size = check_address_space(records->d, take_optional(records->d));
  return type;
}

static StructuralType sequence_type(TypeRecords *records, TypeKind kind) {
  const uint64_t length = take(records->d);
  if (kind == TYPE_VECTOR && (!length || length > UINT32_MAX))
    bits_fail(&records->d->in, "a vector cannot have %U elements", length);
  return with_parts(records, (StructuralType){.kind = kind, .size = length}, 1);
}

static _Noreturn void refuse_union(const Decoder *d) {
  report(d->in.findings, RULE_NO_MODERN_FORM, ALL_RELEASES, site_at(d->in.pos),
         "only LLVM 2.7 had `union` types, and they have no modern form");
  guard_fail();
}

static StructuralType read_type(TypeRecords *records) {
  Decoder *const d = records->d;
  switch (d->in.code) {
  case TYPE_CODE_OPAQUE: return (StructuralType){.kind = TYPE_STRUCT, .flags = TYPE_OPAQUE};
  case TYPE_CODE_INTEGER: return (StructuralType){.lifted = check_integer_type(d, take(d))};
  case TYPE_CODE_POINTER: return pointer_type(records);
  case TYPE_CODE_FUNCTION_OLD: return function_type(records);
  case LLVM2_TYPE_CODE_STRUCT: return struct_type(records);
  case TYPE_CODE_ARRAY: return sequence_type(records, TYPE_ARRAY);
  case TYPE_CODE_VECTOR: return sequence_type(records, TYPE_VECTOR);
  default:
    if (d->in.code == LLVM2_TYPE_CODE_UNION && fields_left(d)) // without fields it is `x86_mmx`
      refuse_union(d);
    if (d->in.code > LLVM2_TYPE_CODE_UNION)
      fail_unknown_record(d);
    return (StructuralType){.lifted = decode_simple_type(d)};
  }
}

// Of a type's several names, the printer used the first in sorted order.
static void read_names(TypeRecords *records, BlockSpan block) {
  Decoder *const d = records->d;
  const BlockFrame outer = bits_enter(&d->in, block);
  while (bits_next_record(&d->in)) {
    if (d->in.code != NAME_CODE_VALUE)
      fail_unknown_record(d);
    StructuralType *const type = &records->types.items[check_index(d, take(d), records->types.count, "type")];
    const Str name = take_text(d);
    if (!type->name.size || str_compare(name, type->name) < 0)
      type->name = arena_str(d->arena, name);
  }
  bits_leave(&d->in, &outer);
}

static bool can_hold(const Module *module, const StructuralType *whole, uint32_t index,
                     const StructuralType *part) {
  if (whole->kind == TYPE_POINTER)
    return true;
  if (part->kind)
    return part->kind != TYPE_FUNCTION && whole->kind != TYPE_VECTOR;
  if (whole->kind == TYPE_FUNCTION && index)
    return type_is_first_class(module, part->lifted);
  return type_can_hold(module, whole->kind, part->lifted);
}

static void check_parts(const TypeRecords *records, const StructuralType *type) {
  Decoder *const d = records->d;
  d->in.pos = type->pos;
  for (uint32_t i = 0; i < type->part_count; i++) {
    const uint32_t part =
        check_index(d, records->parts.items[type->first_part + i], records->types.count, "type");
    if (!can_hold(d->module, type, i, &records->types.items[part]))
      bits_fail(&d->in, "type %u cannot be part of this type", part);
  }
}

void decode_llvm2_types(ModuleOpening *opening, BlockSpan types, BlockSpan names) {
  Decoder *const d = opening->d;
  ModuleTables *const tables = opening->tables;
  if (opening->types.end)
    bits_fail(&d->in, "a table of types comes after the first");
  opening->types = types;
  TypeRecords records = {.d = d};
  const BlockFrame outer = bits_enter(&d->in, types);
  while (bits_next_record(&d->in)) {
    if (d->in.code == TYPE_CODE_COUNT)
      continue;
    ARRAY_PUSH(d->arena, &records.types, read_type(&records));
    ARRAY_LAST(&records.types).pos = d->in.pos;
    opening->module->origin.lists_x86_mmx |= ARRAY_LAST(&records.types).lifted == TY_X86_MMX;
  }
  for (uint32_t i = 0; i < records.types.count; i++)
    check_parts(&records, &records.types.items[i]);
  bits_leave(&d->in, &outer);
  if (names.end)
    read_names(&records, names);
  const TypeGraph graph = {records.types.items, records.types.count, records.parts.items, &tables->pointees};
  lift_structural_types(opening->module, &graph, d->in.findings);
  for (uint32_t i = 0; i < graph.count; i++)
    ARRAY_PUSH(&opening->module->arena, &tables->types, graph.types[i].lifted);
}
