#include "ir/type.h"

#include "ir/target_type.h"

const SimpleTypeInfo simple_types[TYPE_INTEGER] = {
#define SIMPLE_TYPE(id, name, bits, code, releases) [TYPE_##id] = {name, bits, code, releases},
#include "lang/simple_types.def"
};

static TypeId intern_type(const Module *module, Type *type, size_t tail_size) {
  if (type->element)
    extent_include(&type->extent, type_at(module, type->element)->extent);
  for (uint32_t i = 0; i < type->member_count; i++)
    extent_include(&type->extent, type_at(module, type->members[i])->extent);
  if (UNLIKELY(type->extent.parts > EXPANSION_LIMIT))
    guard_over_limit("a type may have at most 67,108,864 parts");
  return (TypeId)intern_copy(&module->tables->types, (Str){(const char *)type, sizeof(Type) + tail_size});
}

static TypeId intern_plain(const Module *module, TypeKind kind, TypeFlag flags, TypeId element,
                           uint64_t size) {
  Type type = {.kind = (uint16_t)kind, .flags = (uint16_t)flags, .element = element, .size = size};
  return intern_type(module, &type, 0);
}

void types_init(const Module *module) {
  static const uint8_t known_widths[] = {1, 8, 16, 32, 64};
  for (uint32_t kind = TYPE_NONE; kind < TYPE_INTEGER; kind++)
    intern_plain(module, (TypeKind)kind, 0, TY_NONE, 0);
  for (size_t i = 0; i < COUNT_OF(known_widths); i++)
    intern_plain(module, TYPE_INTEGER, 0, TY_NONE, known_widths[i]);
  intern_plain(module, TYPE_POINTER, 0, TY_NONE, 0);
}

TypeId type_integer(const Module *module, uint32_t bits) {
  switch (bits) {
  case 1: return TY_I1;
  case 8: return TY_I8;
  case 16: return TY_I16;
  case 32: return TY_I32;
  case 64: return TY_I64;
  default: return intern_plain(module, TYPE_INTEGER, 0, TY_NONE, bits);
  }
}

TypeId type_byte(const Module *module, uint32_t bits) {
  return intern_plain(module, TYPE_BYTE, 0, TY_NONE, bits);
}

TypeId type_pointer(const Module *module, TypeId pointee, uint32_t address_space) {
  if (module->opaque_pointers)
    pointee = TY_NONE;
  return pointee || address_space ? intern_plain(module, TYPE_POINTER, 0, pointee, address_space) : TY_PTR;
}

TypeId type_array(const Module *module, TypeId element, uint64_t length) {
  return intern_plain(module, TYPE_ARRAY, 0, element, length);
}

TypeId type_vector(const Module *module, TypeId element, uint32_t length, bool scalable) {
  return intern_plain(module, TYPE_VECTOR, scalable ? TYPE_SCALABLE : 0, element, length);
}

TypeId type_shaped_like(const Module *module, TypeId shape, TypeId scalar) {
  const Type *const type = type_at(module, shape);
  return type->kind == TYPE_VECTOR ? intern_plain(module, TYPE_VECTOR, type->flags, scalar, type->size)
                                   : scalar;
}

static Type *draft_type(Arena *arena, const Type *head, const TypeId *members, size_t tail_size) {
  Type *const type = arena_alloc(arena, sizeof(Type) + tail_size);
  memcpy(type, head, sizeof(Type));
  copy_bytes(type->members, members, head->member_count * sizeof(TypeId));
  return type;
}

static TypeId intern_with_members(const Module *module, const Type *head, const TypeId *members,
                                  const uint32_t *integers) {
  const size_t integers_size = integers ? head->size * sizeof(uint32_t) : 0;
  const size_t tail_size = head->member_count * sizeof(TypeId) + integers_size;
  Scratch scratch;
  Type *const type = draft_type(scratch_open(&scratch), head, members, tail_size);
  copy_bytes(type->members + head->member_count, integers, integers_size);
  const TypeId id = intern_type(module, type, tail_size);
  scratch_close(&scratch);
  return id;
}

TypeId type_struct(const Module *module, const TypeId *members, uint32_t count, bool packed) {
  const Type head = {.kind = TYPE_STRUCT, .flags = packed ? TYPE_PACKED : 0, .member_count = count};
  return intern_with_members(module, &head, members, NULL);
}

TypeId type_function(const Module *module, TypeId result, const TypeId *params, uint32_t count,
                     bool variadic) {
  const Type head = {
      .kind = TYPE_FUNCTION, .flags = variadic ? TYPE_VARIADIC : 0, .element = result, .member_count = count};
  return intern_with_members(module, &head, params, NULL);
}

TypeId type_target(const Module *module, StrId name, const TypeId *members, uint32_t count,
                   const uint32_t *integers, uint32_t integer_count) {
  const Type head = {.kind = TYPE_TARGET, .size = integer_count, .name = name, .member_count = count};
  return intern_with_members(module, &head, members, integers);
}

TypeId type_new_identified(const Module *module, StrId name, uint32_t number) {
  const Type type = {
      .kind = TYPE_STRUCT, .flags = TYPE_IDENTIFIED | TYPE_OPAQUE, .size = number, .name = name};
  return (TypeId)intern_unique(&module->tables->types, (Str){(const char *)&type, sizeof type});
}

static void replace_identified(Module *module, TypeId id, const Type *head, const TypeId *members) {
  const size_t tail_size = head->member_count * sizeof(TypeId);
  Scratch scratch;
  const Type *const type = draft_type(scratch_open(&scratch), head, members, tail_size);
  interner_replace(&module->tables->types, id, (Str){(const char *)type, sizeof(Type) + tail_size});
  scratch_close(&scratch);
}

void type_set_members(Module *module, TypeId id, const TypeId *members, uint32_t count, bool packed) {
  Type head = *type_at(module, id);
  head.flags = TYPE_IDENTIFIED | (packed ? TYPE_PACKED : 0);
  head.member_count = count;
  replace_identified(module, id, &head, members);
}

void type_set_name(Module *module, TypeId id, StrId name) {
  Type head = *type_at(module, id);
  head.name = name;
  replace_identified(module, id, &head, type_at(module, id)->members);
}

uint64_t type_length(const Module *module, TypeId id) {
  const Type *const type = type_at(module, id);
  if (type->kind == TYPE_STRUCT)
    return type->member_count;
  return type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR ? type->size : 0;
}

TypeId type_element_at(const Module *module, TypeId id, uint64_t index) {
  const Type *const type = type_at(module, id);
  if (index >= type_length(module, id))
    return TY_NONE;
  return type->kind == TYPE_STRUCT ? type->members[index] : type->element;
}

uint64_t type_primitive_bits(const Module *module, TypeId id) {
  const Type *const type = type_at(module, id);
  if (type->kind == TYPE_VECTOR)
    return type->size * type_primitive_bits(module, type->element);
  if (type->kind < TYPE_INTEGER)
    return simple_types[type->kind].bits;
  return type->kind == TYPE_INTEGER || type->kind == TYPE_BYTE ? type->size : 0;
}

static Releases can_be_element(TypeKind whole, const Type *part) {
  switch ((TypeKind)part->kind) {
  case TYPE_VOID:
  case TYPE_LABEL:
  case TYPE_METADATA:
  case TYPE_TOKEN: return NO_RELEASE;
  case TYPE_FUNCTION: return whole == TYPE_POINTER ? ALL_RELEASES : NO_RELEASE;
  case TYPE_X86_AMX: return whole == TYPE_STRUCT ? ALL_RELEASES : NO_RELEASE;
  case TYPE_VECTOR: return whole == TYPE_ARRAY && (part->flags & TYPE_SCALABLE) ? SINCE(18) : ALL_RELEASES;
  case TYPE_NONE:
  case TYPE_HALF:
  case TYPE_BFLOAT:
  case TYPE_FLOAT:
  case TYPE_DOUBLE:
  case TYPE_X86_FP80:
  case TYPE_FP128:
  case TYPE_PPC_FP128:
  case TYPE_X86_MMX:
  case TYPE_INTEGER:
  case TYPE_BYTE:
  case TYPE_POINTER:
  case TYPE_ARRAY:
  case TYPE_STRUCT:
  case TYPE_TARGET: break;
  }
  return ALL_RELEASES;
}

Releases type_can_hold(const Module *module, TypeKind whole, TypeId part) {
  const Type *const type = type_at(module, part);
  if (whole == TYPE_FUNCTION)
    return type->kind == TYPE_FUNCTION || part == TY_LABEL || part == TY_METADATA ? NO_RELEASE : ALL_RELEASES;
  if (whole != TYPE_VECTOR)
    return can_be_element(whole, type);
  if (type->kind == TYPE_TARGET) {
    const TargetTypeInfo info = target_type_info(module, part);
    return info.traits & TARGET_CAN_BE_ELEMENT ? info.releases : NO_RELEASE;
  }
  return type->kind == TYPE_INTEGER || type->kind == TYPE_BYTE || type->kind == TYPE_POINTER ||
                 type_is_float(part)
             ? ALL_RELEASES
             : NO_RELEASE;
}

Releases type_holds_only_floats(const Module *module, TypeId id) {
  const Type *const type = type_at(module, id);
  if (type->kind == TYPE_STRUCT) {
    bool uniform = type->member_count && !(type->flags & TYPE_IDENTIFIED);
    for (uint32_t i = 0; uniform && i < type->member_count; i++)
      uniform = type->members[i] == type->members[0];
    return uniform && type_is_float(type_scalar(module, type->members[0])) ? WITH_FLOAT_STRUCTS : NO_RELEASE;
  }
  const Releases releases = type->kind == TYPE_ARRAY ? WITH_FLOAT_ARRAYS : ALL_RELEASES;
  while (type_kind(module, id) == TYPE_ARRAY)
    id = type_at(module, id)->element;
  return type_is_float(type_scalar(module, id)) ? releases : NO_RELEASE;
}

bool type_is_first_class(const Module *module, TypeId id) {
  return id != TY_VOID && type_kind(module, id) != TYPE_FUNCTION;
}

static bool differ_only_in_pointees(const Module *module, TypeId left, TypeId right) {
  const Type *const a = type_at(module, left);
  const Type *const b = type_at(module, right);
  if (left == right)
    return true;
  if (a->kind != b->kind || a->size != b->size || a->flags != b->flags ||
      a->member_count != b->member_count || (a->flags & TYPE_IDENTIFIED) || a->kind == TYPE_TARGET)
    return false;
  for (uint32_t i = 0; i < a->member_count; i++) {
    if (!differ_only_in_pointees(module, a->members[i], b->members[i]))
      return false;
  }
  return a->kind == TYPE_POINTER || differ_only_in_pointees(module, a->element, b->element);
}

Releases releases_where_types_differ(const Module *module, TypeId a, TypeId b) {
  if (a == b)
    return NO_RELEASE;
  return differ_only_in_pointees(module, a, b) ? WITH_TYPED_POINTERS : ALL_RELEASES;
}
