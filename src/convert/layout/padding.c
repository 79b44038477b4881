#include "convert/layout/padding.h"

static uint64_t size_before(Padder *padder, TypeId type) {
  return layout_alloc_size(layout_of(&padder->before, type));
}

uint64_t member_offset(Padder *padder, TypeId type, uint32_t index, uint64_t end) {
  const Type *const whole = type_at(padder->before.module, type);
  return whole->flags & TYPE_PACKED
             ? end
             : round_up(end, layout_of(&padder->before, whole->members[index]).abi_align);
}

uint32_t stored_member(const Padder *padder, TypeId type, uint32_t index) {
  const uint32_t first = dense_get(&padder->first_places, type);
  return first ? padder->places.items[first - 1 + index] : index;
}

// Whether the new alignment of a member, or of the whole, would move something further on.
static bool needs_packing(Padder *padder, TypeId id) {
  const Type *const type = type_at(padder->before.module, id);
  uint64_t end = 0;
  bool needed = type->flags & TYPE_PACKED;
  for (uint32_t i = 0; i < type->member_count; i++) {
    const uint32_t align = layout_of(&padder->after, stored_type(padder, type->members[i])).abi_align;
    const uint64_t offset = member_offset(padder, id, i, end);
    needed |= offset % align || size_before(padder, id) % align;
    end = offset + size_before(padder, type->members[i]);
  }
  return needed;
}

static void pad_to(Padder *padder, TypeIdArray *members, uint64_t end, uint32_t align, uint64_t offset) {
  if (round_up(end, align) != offset)
    ARRAY_PUSH(padder->conversion->arena, members, type_array(padder->before.module, TY_I8, offset - end));
}

// The stored type takes the name, since the old one is seldom still in use.
static TypeId take_name(Padder *padder, TypeId old) {
  Module *const module = padder->conversion->module;
  const StrId name = type_at(module, old)->name;
  Buffer other = {.arena = padder->conversion->arena};
  put_str(&other, module_string(module, name));
  do
    put_text(&other, ".value");
  while (dense_get(&padder->names, module_intern(module, buffer_str(&other))));
  type_set_name(module, old, module_intern(module, buffer_str(&other)));
  *dense_slot(padder->conversion->arena, &padder->names, type_at(module, old)->name) = true;
  return type_new_identified(module, name, 0);
}

static TypeId stored_struct(Padder *padder, TypeId id) {
  Module *const module = padder->conversion->module;
  const Type *const type = type_at(module, id);
  const bool packed = needs_packing(padder, id);
  const uint32_t first_place = padder->places.count;
  TypeIdArray members = {0};
  uint64_t end = 0;
  uint32_t widest = 1;
  bool same = packed == !!(type->flags & TYPE_PACKED);
  for (uint32_t i = 0; i < type->member_count; i++) {
    const TypeId member = stored_type(padder, type->members[i]);
    const uint32_t align = packed ? 1 : layout_of(&padder->after, member).abi_align;
    const uint64_t offset = member_offset(padder, id, i, end);
    pad_to(padder, &members, end, align, offset);
    ARRAY_PUSH(padder->conversion->arena, &padder->places, members.count);
    ARRAY_PUSH(padder->conversion->arena, &members, member);
    end = offset + size_before(padder, type->members[i]);
    widest = max_u32(widest, align);
    same &= member == type->members[i];
  }
  pad_to(padder, &members, end, widest, size_before(padder, id));
  if (same && members.count == type->member_count) {
    padder->places.count = first_place;
    return id;
  }
  *dense_slot(padder->conversion->arena, &padder->first_places, id) = first_place + 1;
  if (!type->name)
    return type_struct(module, members.items, members.count, packed);
  const TypeId stored = take_name(padder, id);
  type_set_members(module, stored, members.items, members.count, packed);
  return stored;
}

static TypeId find_stored_type(Padder *padder, TypeId id) {
  const Module *const module = padder->before.module;
  const Type *const type = type_at(module, id);
  const TypeLayout before = layout_of(&padder->before, id);
  const TypeLayout after = layout_of(&padder->after, id);
  if (!before.sized || before.scalable)
    return id;
  if (type->kind == TYPE_STRUCT)
    return stored_struct(padder, id);
  if (type->kind == TYPE_ARRAY)
    return type_array(module, stored_type(padder, type->element), type->size);
  if (before.bits != after.bits)
    convert_refuse(padder->conversion, NO_RELEASE,
                   "%T in memory, since its data layout gives that another size", id);
  return layout_alloc_size(before) == layout_alloc_size(after)
             ? id
             : type_array(module, TY_I8, layout_alloc_size(before));
}

TypeId stored_type(Padder *padder, TypeId type) {
  if (!dense_get(&padder->stored, type)) {
    limit_nesting(++padder->depth);
    const TypeId stored = find_stored_type(padder, type);
    *dense_slot(padder->conversion->arena, &padder->stored, type) = stored;
    padder->depth--;
  }
  return (TypeId)dense_get(&padder->stored, type);
}

static ValueId as_bytes(Padder *padder, const Constant *number, TypeId stored) {
  const Module *const module = padder->before.module;
  const uint32_t bits = (uint32_t)type_at(module, number->type)->size;
  const uint32_t used = (bits + 7) / 8;
  const BigInt value = bigint_wrap_unsigned(padder->conversion->arena, constant_bigint(number), bits);
  const size_t size = type_length(module, stored);
  findings_spend(padder->conversion->findings, size);
  char *const bytes = ARENA_NEW(padder->conversion->arena, char, size);
  for (uint32_t i = 0; i < used; i++)
    bytes[padder->before.big_endian ? used - 1 - i : i] = (char)(bigint_word(value, i / 8) >> i % 8 * 8);
  return constant_packed(module, stored, (Str){bytes, size});
}

static ValueId padded_aggregate(Padder *padder, const Constant *aggregate, TypeId stored) {
  const Module *const module = padder->before.module;
  const uint32_t count = (uint32_t)type_length(module, stored);
  findings_spend(padder->conversion->findings, count);
  ValueId *const elements = ARENA_NEW(padder->conversion->arena, ValueId, count);
  for (uint32_t i = 0; i < aggregate->operand_count; i++)
    elements[stored_member(padder, aggregate->type, i)] = stored_constant(padder, aggregate->operands[i]);
  for (uint32_t i = 0; i < count; i++)
    elements[i] = elements[i] ? elements[i] : constant_zero(module, type_element_at(module, stored, i));
  return constant_aggregate(module, stored, elements, count);
}

ValueId stored_constant(Padder *padder, ValueId value) {
  const Module *const module = padder->before.module;
  const TypeId type = constant_type(module, value);
  const TypeId stored = stored_type(padder, type);
  const ConstantKind kind = constant_kind(module, value);
  if (stored == type)
    return value;
  if (kind == CONSTANT_ZERO)
    return constant_zero(module, stored);
  if (kind == CONSTANT_INT)
    return as_bytes(padder, constant_at(module, value), stored);
  if (kind == CONSTANT_AGGREGATE && type_is_aggregate(module, type))
    return padded_aggregate(padder, constant_at(module, value), stored);
  if (!constant_is_undefined(module, value))
    convert_refuse(padder->conversion, NO_RELEASE,
                   "this initialiser, since its data layout gives %T another size", type);
  return kind == CONSTANT_POISON ? constant_poison(module, stored) : constant_undef(module, stored);
}

bool lies_differently(const Conversion *conversion, Str layout) {
  const Module *const module = conversion->module;
  Layout both[2];
  layout_init(&both[0], module, conversion->arena);
  layout_init_from(&both[1], module, layout, conversion->arena);
  U64Array places[2] = {0};
  for (uint32_t id = 0; id < type_count(module); id++) {
    for (size_t i = 0; i < COUNT_OF(both) && layout_of(&both[i], (TypeId)id).sized; i++) {
      if (type_kind(module, (TypeId)id) == TYPE_STRUCT)
        layout_list_offsets(&both[i], (TypeId)id, &places[i]);
      ARRAY_PUSH(conversion->arena, &places[i], layout_alloc_size(layout_of(&both[i], (TypeId)id)));
    }
  }
  return memcmp(places[0].items, places[1].items, places[0].count * sizeof(uint64_t));
}
