// The table of types. Only an identified struct may be referred to before its record.
#include "bitcode/read/decoder.h"

#include "ir/target_type.h"

typedef struct TypeTable {
  Decoder *d;
  Module *module;
  TypeIdArray *types;
  uint32_t defined;
  uint32_t unnamed_count;
  uint32_t renamed_count;
  StrId name; // for the next type that takes one
  DenseMap names_used;
} TypeTable;

// One opaque pointer makes them all opaque. With no pointer at all, the producer decides.
bool has_opaque_pointers(Decoder *d, BlockSpan block) {
  const BlockFrame outer = bits_enter(&d->in, block);
  bool opaque = false;
  bool typed = false;
  while (!opaque && bits_next_record(&d->in)) {
    opaque = d->in.code == TYPE_CODE_OPAQUE_POINTER;
    typed |= d->in.code == TYPE_CODE_POINTER;
  }
  if (opaque)
    note_construct(d, WITH_OPAQUE_POINTERS, "the `ptr` type");
  bits_leave(&d->in, &outer);
  return opaque || (!typed && d->module->opaque_pointers);
}

static TypeId identified_at(TypeTable *table, uint32_t index) {
  TypeId *const type = &table->types->items[index];
  if (!*type)
    *type = type_new_identified(table->module, STR_EMPTY, table->unnamed_count++);
  return *type;
}

static TypeId take_any_type(TypeTable *table) {
  return identified_at(table, check_index(table->d, take(table->d), table->types->count, "type"));
}

static TypeId take_part(TypeTable *table, TypeKind whole) {
  const TypeId part = take_any_type(table);
  const Releases releases = type_can_hold(table->module, whole, part);
  if (!releases)
    bits_fail(&table->d->in, "the type %T cannot be part of this type", part);
  note_construct(table->d, releases,
                 whole == TYPE_ARRAY ? "an array of scalable vectors" : "a vector of a target type");
  return part;
}

// Leaves them in Decoder.types.
static void take_members(TypeTable *table, TypeKind whole, uint64_t count) {
  Decoder *const d = table->d;
  d->types.count = 0;
  for (uint64_t i = 0; i < count; i++) {
    const TypeId member = whole == TYPE_STRUCT ? take_part(table, whole) : take_any_type(table);
    if (whole == TYPE_FUNCTION && !type_is_first_class(d->module, member))
      bits_fail(&d->in, "a parameter cannot have the type %T", member);
    ARRAY_PUSH(d->arena, &d->types, member);
  }
}

static TypeId function_type(TypeTable *table) {
  Decoder *const d = table->d;
  const bool variadic = take(d);
  if (d->in.code == TYPE_CODE_FUNCTION_OLD)
    take(d); // always 0
  const TypeId result = take_part(table, TYPE_FUNCTION);
  take_members(table, TYPE_FUNCTION, fields_left(d));
  return type_function(d->module, result, d->types.items, d->types.count, variadic);
}

static TypeId literal_struct(TypeTable *table) {
  Decoder *const d = table->d;
  const bool packed = take(d);
  take_members(table, TYPE_STRUCT, fields_left(d));
  return type_struct(d->module, d->types.items, d->types.count, packed);
}

static StrId use_name(TypeTable *table) {
  const StrId name = table->name;
  table->name = STR_EMPTY;
  return name;
}

// As in LLVM, a name that is taken gets a number.
static StrId use_unique_name(TypeTable *table) {
  const StrId wanted = use_name(table);
  StrId name = wanted;
  while (name && (*dense_slot(table->d->arena, &table->names_used, name))++) {
    findings_spend(table->d->in.findings, module_string(table->module, wanted).size);
    Buffer text = {.arena = table->d->arena};
    put_str(&text, module_string(table->module, wanted));
    put_char(&text, '.');
    put_unsigned(&text, table->renamed_count++);
    name = module_intern(table->module, buffer_str(&text));
  }
  return name;
}

static TypeId identified_struct(TypeTable *table) {
  Decoder *const d = table->d;
  const StrId name = use_unique_name(table);
  TypeId *const type = &table->types->items[table->defined];
  if (name && !*type)
    *type = type_new_identified(d->module, name, 0);
  else if (name)
    type_set_name(table->module, *type, name);
  identified_at(table, table->defined);
  if (d->in.code == TYPE_CODE_IDENTIFIED_STRUCT) {
    const bool packed = take(d);
    take_members(table, TYPE_STRUCT, fields_left(d));
    type_set_members(table->module, *type, d->types.items, d->types.count, packed);
  }
  return *type;
}

static TypeId target_type(TypeTable *table) {
  Decoder *const d = table->d;
  note_construct(d, WITH_TARGET_TYPES, "a target extension type");
  take_members(table, TYPE_TARGET, take(d));
  d->words.count = 0;
  while (fields_left(d)) {
    const uint64_t parameter = take(d);
    if (parameter > UINT32_MAX)
      bits_fail(&d->in, "the parameter %U of a target type does not fit in 32 bits", parameter);
    ARRAY_PUSH(d->arena, &d->words, (uint32_t)parameter);
  }
  return type_target(d->module, use_name(table), d->types.items, d->types.count, d->words.items,
                     d->words.count);
}

static TypeId pointer_type(TypeTable *table) {
  const TypeId pointee = table->d->in.code == TYPE_CODE_POINTER ? take_part(table, TYPE_POINTER) : TY_NONE;
  return type_pointer(table->module, pointee, check_address_space(table->d, take_optional(table->d)));
}

static TypeId byte_type(Decoder *d) {
  note_construct(d, WITH_BYTE_TYPES, "a byte type");
  return type_byte(d->module, (uint32_t)type_at(d->module, check_integer_type(d, take(d)))->size);
}

static TypeId array_type(TypeTable *table) {
  const uint64_t length = take(table->d);
  return type_array(table->module, take_part(table, TYPE_ARRAY), length);
}

static TypeId vector_type(TypeTable *table) {
  const uint64_t length = take(table->d);
  if (!length || length > UINT32_MAX)
    bits_fail(&table->d->in, "a vector cannot have %U elements", length);
  const TypeId element = take_part(table, TYPE_VECTOR);
  const bool scalable = take_optional(table->d);
  if (scalable)
    note_old_limit(table->d, WITH_SCALABLE_VECTORS, "a scalable vector");
  return type_vector(table->module, element, (uint32_t)length, scalable);
}

TypeId decode_simple_type(const Decoder *d) {
  for (uint32_t kind = TYPE_VOID; kind < TYPE_INTEGER; kind++) {
    if (simple_types[kind].code == d->in.code)
      return (TypeId)kind;
  }
  fail_unknown_record(d);
}

static TypeId decode_type(TypeTable *table) {
  switch (table->d->in.code) {
  case TYPE_CODE_INTEGER: return check_integer_type(table->d, take(table->d));
  case TYPE_CODE_BYTE: return byte_type(table->d);
  case TYPE_CODE_POINTER:
  case TYPE_CODE_OPAQUE_POINTER: return pointer_type(table);
  case TYPE_CODE_FUNCTION:
  case TYPE_CODE_FUNCTION_OLD: return function_type(table);
  case TYPE_CODE_ARRAY: return array_type(table);
  case TYPE_CODE_VECTOR: return vector_type(table);
  case TYPE_CODE_STRUCT: return literal_struct(table);
  case TYPE_CODE_OPAQUE:
  case TYPE_CODE_IDENTIFIED_STRUCT: return identified_struct(table);
  case TYPE_CODE_TARGET: return target_type(table);
  default: break;
  }
  const TypeId simple = decode_simple_type(table->d);
  note_old_limit(table->d, simple_types[simple].releases, simple_types[simple].name);
  return simple;
}

static void define_type(TypeTable *table) {
  if (table->defined == table->types->count)
    bits_fail(&table->d->in, "there are more types than the %u announced", table->types->count);
  const TypeId type = decode_type(table);
  check_rest_is_zero(table->d);
  TypeId *const place = &table->types->items[table->defined];
  if (*place && *place != type)
    bits_fail(&table->d->in, "type %u is used before its record, but is no identified struct",
              table->defined);
  *place = type;
  table->module->origin.lists_x86_mmx |= type == TY_X86_MMX;
  table->defined++;
}

static void announce_types(TypeTable *table) {
  const uint64_t count = take(table->d);
  if (table->types->count || count > min_u64(bits_left(&table->d->in) / 2, INT32_MAX))
    bits_fail(&table->d->in, "the number of types cannot be %U", count);
  table->types->items = ARENA_NEW(&table->module->arena, TypeId, count);
  table->types->count = table->types->capacity = (uint32_t)count;
}

void decode_types(Decoder *d, Module *module, ModuleTables *tables, BlockSpan block) {
  tables->types.count = 0;
  TypeTable table = {.d = d, .module = module, .types = &tables->types};
  const BlockFrame outer = bits_enter(&d->in, block);
  while (bits_next_record(&d->in)) {
    if (d->in.code == TYPE_CODE_COUNT)
      announce_types(&table);
    else if (d->in.code == TYPE_CODE_NAME)
      table.name = module_intern(module, take_text(d));
    else
      define_type(&table);
  }
  if (table.defined < tables->types.count)
    bits_fail(&d->in, "there are %u types, but %u were announced", table.defined, tables->types.count);
  bits_leave(&d->in, &outer);
}
