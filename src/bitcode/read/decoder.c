// Taking and checking the kinds of field that records of many blocks have.
#include "bitcode/read/decoder.h"

void decoder_begin(Decoder *d, const ModuleTables *tables, Findings *findings, Arena *arena) {
  d->module = findings->module;
  d->tables = tables;
  d->arena = d->text.arena = arena;
  bits_begin(&d->in, &tables->stream, findings, arena, 0, 0);
}

void fail_short_record(const Decoder *d) {
  bits_fail(&d->in, "a record with code %u has too few fields", d->in.code);
}

void fail_unknown_record(const Decoder *d) { bits_fail_unknown(&d->in, "record code", d->in.code); }

void fail_undefined(const Decoder *d, const char *what, uint64_t number) {
  bits_fail(&d->in, "%s %U is not defined", what, number);
}

void decode_unknown_block(const Decoder *d) {
  if (d->in.info->newer_producer.size)
    bits_fail_unknown(&d->in, "block id", d->in.inner.id);
}

static COLD _Noreturn void fail_unknown_field(const Decoder *d) {
  const uint64_t *field = d->in.next;
  while (!*field)
    field++;
  bits_fail(&d->in, "a record with code %u has an unknown field %u", d->in.code,
            (uint32_t)(field - d->in.storage.items) - 1);
}

void check_rest_is_zero(const Decoder *d) {
  uint64_t any = 0;
#pragma GCC unroll 4
  for (const uint64_t *field = d->in.next; field < d->in.end; field++)
    any |= *field;
  if (UNLIKELY(any))
    fail_unknown_field(d);
}

StrId take_table_string(Decoder *d) {
  const Str strings = d->tables->string_table;
  const uint64_t offset = take_optional(d);
  const uint64_t size = take_optional(d);
  if (!size)
    return STR_EMPTY;
  if (!strings.size)
    bits_fail(&d->in, "the string table that holds the names is missing");
  if (offset > strings.size || size > strings.size - offset)
    bits_fail(&d->in, "a name lies outside the string table");
  findings_spend(d->in.findings, size); // names may overlap
  return module_intern(d->module, (Str){strings.data + offset, size});
}

TypeId check_value_type(const Decoder *d, TypeId type) {
  if (UNLIKELY(type == TY_METADATA || !type_is_first_class(d->module, type)))
    bits_fail(&d->in, "no value can have the type %T", type);
  return type;
}

Str take_chars(Decoder *d, uint64_t count) {
  if (count > fields_left(d))
    fail_short_record(d);
  d->text.size = 0;
  char *restrict const text = buffer_reserve(&d->text, count + INPUT_PADDING);
  const uint64_t *const fields = d->in.next;
  for (uint64_t i = 0; i < count; i++)
    text[i] = (char)fields[i];
  d->in.next += count;
  return (Str){text, count};
}

ValueId take_wide_int(Decoder *d, TypeId type, uint64_t count) {
  if (count > fields_left(d))
    fail_short_record(d);
  Scratch scratch;
  uint64_t *const words = ARENA_NEW(scratch_open(&scratch), uint64_t, count + 1); // the rest is zeros
  for (uint64_t i = 0; i < count; i++)
    words[i] = (uint64_t)sign_from_low_bit(take(d));
  const ValueId value = constant_wide_int(d->module, type, (BigInt){words, (uint32_t)count + 1});
  scratch_close(&scratch);
  return value;
}

void take_range(Decoder *d, TypeId type, ValueId *start, ValueId *end) {
  const bool is_wide = type_at(d->module, type)->size > 64;
  const uint64_t counts = is_wide ? take(d) : 0;
  *start = take_wide_int(d, type, is_wide ? counts & UINT32_MAX : 1);
  *end = take_wide_int(d, type, is_wide ? counts >> 32 : 1);
}

TypeId check_integer_type(const Decoder *d, uint64_t bits) {
  if (!bits || bits > INTEGER_BITS_LIMIT)
    bits_fail(&d->in, "an integer cannot have %U bits", bits);
  return type_integer(d->module, (uint32_t)bits);
}

uint32_t check_address_space(const Decoder *d, uint64_t number) {
  if (number > ADDRESS_SPACE_LIMIT)
    bits_fail(&d->in, "address space %U does not fit in 24 bits", number);
  return (uint32_t)number;
}

void fail_align(const Decoder *d, uint64_t field) {
  bits_fail(&d->in, "an alignment of 2 to the power of %U is too large", field - 1);
}

uint16_t check_convention(const Decoder *d, uint64_t number) {
  if (UNLIKELY(number > CONVENTION_LIMIT))
    bits_fail_unknown(&d->in, "calling convention", number);
  return (uint16_t)number;
}

uint8_t check_keyword_number(Decoder *d, KeywordGroup group, uint64_t number, const char *what) {
  if (!number && group != GROUP_SELECTION)
    return 0;
  const uint64_t bit = number < 64 ? 1ULL << number : 0;
  if (d->known_words[group] & bit)
    return (uint8_t)number;
  const Keyword *const word = keyword_for(group, number, ALL_RELEASES);
  if (!word)
    bits_fail_unknown(&d->in, what, number);
  note_construct(d, word->releases, word->text);
  d->known_words[group] |= bit;
  return (uint8_t)number;
}

bool types_agree(const Decoder *d, TypeId a, TypeId b) {
  const Module *const module = d->module;
  return a == b ||
         (d->tables->pointees.capacity && type_is_pointer(module, a) && type_is_pointer(module, b) &&
          type_address_space(module, a) == type_address_space(module, b));
}

void check_type(const Decoder *d, TypeId found, TypeId expected) {
  if (UNLIKELY(found != expected) && !types_agree(d, found, expected))
    bits_fail(&d->in, "a value has the type %T where %T is needed", found, expected);
}

TypeId check_pointee(const Decoder *d, TypeId pointer) {
  const Type *const type = type_at(d->module, pointer);
  if (type->kind != TYPE_POINTER || !type->element)
    bits_fail(&d->in, "a record has the type %T where a typed pointer is needed", pointer);
  const TypeId meant = (TypeId)dense_get(&d->tables->pointees, type->element);
  return meant ? meant : type->element;
}

TypeId check_vector_element(const Decoder *d, TypeId vector) {
  if (!type_is_vector(d->module, vector))
    bits_fail(&d->in, "a record has the type %T where a vector is needed", vector);
  return type_at(d->module, vector)->element;
}

Layout *decoder_layout(Decoder *d) {
  if (!d->layout.module)
    layout_init(&d->layout, d->module, d->arena);
  return &d->layout;
}
