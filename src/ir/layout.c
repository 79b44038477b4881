#include "ir/layout.h"

#include "ir/target_type.h"

static const LayoutSpec default_specs[] = {
    {'i', 1, 0, 0, 1, 1},     {'i', 8, 0, 0, 1, 1},  {'i', 16, 0, 0, 2, 2},    {'i', 32, 0, 0, 4, 4},
    {'i', 64, 0, 0, 4, 8},    {'f', 16, 0, 0, 2, 2}, {'f', 32, 0, 0, 4, 4},    {'f', 64, 0, 0, 8, 8},
    {'f', 128, 0, 0, 16, 16}, {'v', 64, 0, 0, 8, 8}, {'v', 128, 0, 0, 16, 16}, {'p', 0, 64, 64, 8, 8},
    {'a', 0, 0, 0, 1, 8},
};

enum { ENTRY_LIMIT = 1024 }; // they are searched one by one

static const TypeLayout unsized = {.abi_align = 1, .preferred_align = 1};

static uint32_t take_number(Str *fields, uint32_t otherwise) {
  uint64_t number = 0;
  return str_to_u64(str_split(fields, ':'), &number) && number <= ADDRESS_SPACE_LIMIT ? (uint32_t)number
                                                                                      : otherwise;
}

static uint32_t take_alignment(Str *fields, uint32_t otherwise) {
  const uint32_t bytes = take_number(fields, 0) / 8;
  return is_power_of_two(bytes) ? bytes : otherwise;
}

static void read_spec(Layout *layout, char letter, Str fields) {
  LayoutSpec spec = {.letter = letter};
  // A pointer's address space may have flag letters before it and a name after it.
  Str key = str_split(&fields, ':');
  while (key.size && !is_digit(key.data[0]) && key.data[0] != '(')
    key = str_after(key, 1);
  key = str_split(&key, '(');
  spec.key = letter == 'a' ? 0 : take_number(&key, 0);
  if (letter == 'p')
    spec.bits = max_u32(take_number(&fields, 64), 1);
  spec.abi_align = take_alignment(&fields, 1);
  spec.preferred_align = take_alignment(&fields, spec.abi_align);
  spec.index_bits = max_u32(take_number(&fields, spec.bits), 1);
  ARRAY_PUSH(layout->arena, &layout->specs, spec);
}

static void read_entry(Layout *layout, Str entry) {
  if (str_consume(&entry, STR("ni:"))) {
    while (entry.size)
      ARRAY_PUSH(layout->arena, &layout->non_integral_spaces, take_number(&entry, 0));
    return;
  }
  if (str_is(entry, "ve")) {
    layout->vectors_as_elements = true;
    return;
  }
  Str fields = str_after(entry, 1);
  switch (entry.data[0]) {
  case 'e':
  case 'E': layout->big_endian = entry.data[0] == 'E'; break;
  case 'A': layout->alloca_space = take_number(&fields, 0); break;
  case 'P': layout->program_space = take_number(&fields, 0); break;
  case 'G': layout->globals_space = take_number(&fields, 0); break;
  case 'a':
  case 'f':
  case 'i':
  case 'p':
  case 'v': read_spec(layout, entry.data[0], fields); break;
  default: break;
  }
}

void layout_init_from(Layout *layout, const Module *module, Str text, Arena *arena) {
  *layout = (Layout){.module = module, .arena = arena};
  // From LLVM 22 on, i1 has no entry of its own, and so is aligned like i8.
  const uint32_t skipped = module->release && releases_have(SINCE(22), module->release);
  ARRAY_APPEND(arena, &layout->specs, default_specs + skipped, COUNT_OF(default_specs) - skipped);
  for (Str rest = text; rest.size;) {
    const Str entry = str_split(&rest, '-');
    if (entry.size)
      read_entry(layout, entry);
    if (layout->specs.count + layout->non_integral_spaces.count > COUNT_OF(default_specs) + ENTRY_LIMIT)
      guard_over_limit("a data layout may describe at most 1,024 types and address spaces");
  }
}

void layout_init(Layout *layout, const Module *module, Arena *arena) {
  layout_init_from(layout, module, module->data_layout, arena);
}

static const LayoutSpec *find_spec(const Layout *layout, char letter, uint64_t key) {
  for (uint32_t i = layout->specs.count; i-- > 0;) {
    if (layout->specs.items[i].letter == letter && layout->specs.items[i].key == key)
      return &layout->specs.items[i];
  }
  return NULL;
}

const LayoutSpec *layout_pointer(const Layout *layout, uint32_t address_space) {
  const LayoutSpec *const spec = find_spec(layout, 'p', address_space);
  return spec ? spec : find_spec(layout, 'p', 0);
}

// The entry for the narrowest integer that is wide enough, or else for the widest.
static const LayoutSpec *integer_spec(const Layout *layout, uint64_t bits) {
  uint32_t widest = 0;
  uint32_t fitting = UINT32_MAX;
  for (uint32_t i = 0; i < layout->specs.count; i++) {
    const LayoutSpec *const spec = &layout->specs.items[i];
    if (spec->letter != 'i')
      continue;
    widest = max_u32(widest, spec->key);
    if (spec->key >= bits)
      fitting = min_u32(fitting, spec->key);
  }
  return find_spec(layout, 'i', min_u32(fitting, widest));
}

// Without an entry, a type is aligned to its size rounded up to a power of two.
static TypeLayout by_spec(const LayoutSpec *spec, uint64_t bits) {
  const uint32_t natural = 1U << min_u32(bit_length((max_u64(bits, 1) - 1) / 8), 31);
  return (TypeLayout){.sized = true,
                      .abi_align = spec ? spec->abi_align : natural,
                      .preferred_align = spec ? spec->preferred_align : natural,
                      .bits = bits};
}

// For a part whose measuring is under way, the result is `unsized`.
static TypeLayout measured(const Layout *layout, TypeId type) {
  return layout->measured.items[dense_get(&layout->places, type) - 1];
}

static uint64_t place_member(const Type *type, TypeLayout member, uint64_t offset) {
  return type->flags & TYPE_PACKED ? offset : round_up(offset, member.abi_align);
}

static TypeLayout measure_struct(const Layout *layout, const Type *type) {
  TypeLayout whole = {.sized = !(type->flags & TYPE_OPAQUE), .abi_align = 1};
  uint64_t size = 0;
  bool uniform = true;
  for (uint32_t i = 0; i < type->member_count; i++) {
    const TypeLayout member = measured(layout, type->members[i]);
    size = place_member(type, member, size) + layout_alloc_size(member);
    whole.abi_align = type->flags & TYPE_PACKED ? 1 : max_u32(whole.abi_align, member.abi_align);
    whole.sized &= member.sized;
    whole.scalable |= member.scalable;
    uniform &= type->members[i] == type->members[0] && type_is_vector(layout->module, type->members[i]);
  }
  const LayoutSpec *const spec = find_spec(layout, 'a', 0);
  whole.sized &= !whole.scalable || uniform;
  whole.bits = 8 * round_up(size, whole.abi_align);
  whole.preferred_align = max_u32(whole.abi_align, spec->preferred_align);
  whole.abi_align = type->flags & TYPE_PACKED ? 1 : max_u32(whole.abi_align, spec->abi_align);
  return whole;
}

// Its parts have been measured.
static TypeLayout measure(const Layout *layout, TypeId id) {
  const Type *const type = type_at(layout->module, id);
  switch ((TypeKind)type->kind) {
  case TYPE_INTEGER:
  case TYPE_BYTE: return by_spec(integer_spec(layout, type->size), type->size);
  case TYPE_POINTER: {
    const LayoutSpec *const spec = layout_pointer(layout, (uint32_t)type->size);
    return by_spec(spec, spec->bits);
  }
  case TYPE_VECTOR: {
    const uint64_t bits = type->size * measured(layout, type->element).bits;
    const LayoutSpec *const spec = find_spec(layout, 'v', bits);
    TypeLayout vector =
        !spec && layout->vectors_as_elements ? measured(layout, type->element) : by_spec(spec, bits);
    vector.bits = bits;
    vector.scalable = type->flags & TYPE_SCALABLE;
    return vector;
  }
  case TYPE_ARRAY: {
    TypeLayout array = measured(layout, type->element);
    array.bits = 8 * layout_alloc_size(array) * type->size;
    return array;
  }
  case TYPE_STRUCT: return measure_struct(layout, type);
  case TYPE_TARGET: return measured(layout, target_type_info(layout->module, id).stand_in);
  case TYPE_X86_MMX: return by_spec(find_spec(layout, 'v', 64), 64);
  case TYPE_X86_AMX:
    return by_spec(&(LayoutSpec){.abi_align = 64, .preferred_align = 64}, simple_types[id].bits);
  case TYPE_HALF:
  case TYPE_BFLOAT:
  case TYPE_FLOAT:
  case TYPE_DOUBLE:
  case TYPE_X86_FP80:
  case TYPE_FP128:
  case TYPE_PPC_FP128: return by_spec(find_spec(layout, 'f', simple_types[id].bits), simple_types[id].bits);
  case TYPE_NONE:
  case TYPE_VOID:
  case TYPE_LABEL:
  case TYPE_METADATA:
  case TYPE_TOKEN:
  case TYPE_FUNCTION: break;
  }
  return unsized;
}

// The parts on which a type's layout depends, by index; TY_NONE after the last.
static TypeId part_of(const Module *module, TypeId id, uint32_t index) {
  const Type *const type = type_at(module, id);
  if (type->kind == TYPE_STRUCT)
    return index < type->member_count ? type->members[index] : TY_NONE;
  if (index > 0)
    return TY_NONE;
  if (type->kind == TYPE_TARGET)
    return target_type_info(module, id).stand_in;
  return type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR ? type->element : TY_NONE;
}

static void begin_measuring(Layout *layout, TypeId type) {
  ARRAY_PUSH(layout->arena, &layout->measured, unsized);
  *dense_slot(layout->arena, &layout->places, type) = layout->measured.count;
}

static NOINLINE void measure_all(Layout *layout, TypeId root) {
  typedef struct Visit {
    TypeId type;
    uint32_t next_part;
  } Visit;
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  ARRAY(Visit) stack = {0};
  begin_measuring(layout, root);
  ARRAY_PUSH(arena, &stack, (Visit){root, 0});
  while (stack.count) {
    const TypeId type = ARRAY_LAST(&stack).type;
    const TypeId part = part_of(layout->module, type, ARRAY_LAST(&stack).next_part++);
    if (!part) {
      layout->measured.items[dense_get(&layout->places, type) - 1] = measure(layout, type);
      stack.count--;
    } else if (!dense_get(&layout->places, part)) {
      begin_measuring(layout, part);
      ARRAY_PUSH(arena, &stack, (Visit){part, 0});
    }
  }
  scratch_close(&scratch);
}

TypeLayout layout_of(Layout *layout, TypeId type) {
  if (UNLIKELY(!dense_get(&layout->places, type)))
    measure_all(layout, type);
  return measured(layout, type);
}

void layout_list_offsets(Layout *layout, TypeId type, U64Array *offsets) {
  const Type *const whole = type_at(layout->module, type);
  uint64_t end = 0;
  for (uint32_t i = 0; i < whole->member_count; i++) {
    const TypeLayout member = layout_of(layout, whole->members[i]);
    ARRAY_PUSH(layout->arena, offsets, place_member(whole, member, end));
    end = ARRAY_LAST(offsets) + layout_alloc_size(member);
  }
}
