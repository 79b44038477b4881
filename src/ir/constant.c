#include "ir/constant.h"

static ValueId intern_record(const Module *module, const void *record, size_t size) {
  return (ValueId)intern_copy(&module->tables->constants, (Str){record, size});
}

ValueId constant_make(const Module *module, const Constant *head, const ValueId *operands, Str data) {
  if (data.size > UINT32_MAX)
    guard_over_limit("a constant may hold at most 4 GiB");
  Scratch scratch;
  const size_t size = sizeof(Constant) + head->operand_count * sizeof(ValueId) + data.size;
  Constant *const constant = arena_alloc(scratch_open(&scratch), size);
  memcpy(constant, head, sizeof(Constant));
  constant->extent = (Extent){0};
  constant->data_size = (uint32_t)data.size;
  for (uint32_t i = 0; i < head->operand_count; i++) {
    const bool nested = value_kind(operands[i]) == VALUE_CONSTANT;
    extent_include(&constant->extent, nested ? constant_at(module, operands[i])->extent : (Extent){0});
    constant->operands[i] = operands[i];
  }
  copy_bytes(constant->operands + head->operand_count, data.data, data.size);
  const ValueId id = intern_record(module, constant, size);
  scratch_close(&scratch);
  return id;
}

static ValueId make_leaf(const Module *module, ConstantKind kind, TypeId type, const void *data,
                         size_t size) {
  return constant_make(module, &(Constant){.kind = (uint8_t)kind, .type = type}, NULL, (Str){data, size});
}

void constants_init(const Module *module) { make_leaf(module, CONSTANT_NONE, TY_NONE, NULL, 0); }

ValueId constant_int(const Module *module, TypeId type, int64_t number) {
  const Constant head = {.kind = CONSTANT_INT, .type = type, .data_size = sizeof number};
  char record[sizeof head + sizeof number];
  number = sign_extend((uint64_t)number, (uint32_t)type_at(module, type)->size);
  memcpy(record, &head, sizeof head);
  memcpy(record + sizeof head, &number, sizeof number);
  return intern_record(module, record, sizeof record);
}

ValueId constant_wide_int(const Module *module, TypeId type, BigInt number) {
  Scratch scratch;
  number = bigint_wrap_signed(scratch_open(&scratch), number, (uint32_t)type_at(module, type)->size);
  const ValueId id = make_leaf(module, CONSTANT_INT, type, number.words, number.count * sizeof(uint64_t));
  scratch_close(&scratch);
  return id;
}

ValueId constant_float(const Module *module, TypeId type, FloatBits bits) {
  const uint32_t width = simple_types[type].bits;
  bits.low &= low_bits(width);
  bits.high &= low_bits(width > 64 ? width - 64 : 0);
  return make_leaf(module, CONSTANT_FLOAT, type, &bits, sizeof bits);
}

ValueId constant_zero(const Module *module, TypeId type) {
  if (type_is_integer(module, type) || type_is_byte(module, type))
    return constant_int(module, type, 0);
  if (type_is_float(type))
    return constant_float(module, type, (FloatBits){0});
  return make_leaf(module, CONSTANT_ZERO, type, NULL, 0);
}

ValueId constant_undef(const Module *module, TypeId type) {
  return make_leaf(module, CONSTANT_UNDEF, type, NULL, 0);
}

ValueId constant_poison(const Module *module, TypeId type) {
  return make_leaf(module, CONSTANT_POISON, type, NULL, 0);
}

ValueId constant_packed(const Module *module, TypeId type, Str data) {
  const bool all_zero = !data.size || (!data.data[0] && !memcmp(data.data, data.data + 1, data.size - 1));
  return all_zero ? constant_zero(module, type)
                  : make_leaf(module, CONSTANT_DATA, type, data.data, data.size);
}

bool type_packs_as_data(const Module *module, TypeId element) {
  if ((element >= TY_I8 && element <= TY_I64) || (element >= TY_HALF && element <= TY_DOUBLE))
    return true;
  const Type *const type = type_at(module, element);
  return type->kind == TYPE_BYTE && type->size >= 8 && type->size <= 64 && is_power_of_two(type->size);
}

bool type_is_string(const Module *module, TypeId id) {
  const Type *const type = type_at(module, id);
  return type->kind == TYPE_ARRAY && type_packs_as_data(module, type->element) &&
         type_primitive_bits(module, type->element) == 8;
}

static size_t element_size(const Module *module, TypeId type) {
  return type_primitive_bits(module, type_at(module, type)->element) / 8;
}

static ValueId pack_numbers(const Module *module, TypeId type, const ValueId *numbers, uint32_t count) {
  const size_t size = element_size(module, type);
  Scratch scratch;
  char *const data = arena_alloc(scratch_open(&scratch), count * size);
  for (uint32_t i = 0; i < count; i++)
    store_le(data + i * size, constant_bigint(constant_at(module, numbers[i])).words[0], size);
  const ValueId id = constant_packed(module, type, (Str){data, count * size});
  scratch_close(&scratch);
  return id;
}

ValueId constant_aggregate(const Module *module, TypeId type, const ValueId *elements, uint32_t count) {
  uint32_t kinds = 0;
  bool all_zero = true;
  for (uint32_t i = 0; i < count; i++) {
    kinds |= 1U << constant_kind(module, elements[i]);
    all_zero = all_zero && constant_is_zero(module, elements[i]);
  }
  if (all_zero)
    return constant_zero(module, type);
  if (kinds == 1U << CONSTANT_UNDEF)
    return constant_undef(module, type);
  if (kinds == 1U << CONSTANT_POISON)
    return constant_poison(module, type);
  if ((kinds == 1U << CONSTANT_INT || kinds == 1U << CONSTANT_FLOAT) &&
      type_packs_as_data(module, type_at(module, type)->element))
    return pack_numbers(module, type, elements, count);
  const Constant head = {.kind = CONSTANT_AGGREGATE, .type = type, .operand_count = count};
  return constant_make(module, &head, elements, (Str){0});
}

static ValueId make_expr(const Module *module, Opcode opcode, TypeId type, const ValueId *operands,
                         uint32_t count) {
  const Constant head = {
      .kind = CONSTANT_EXPR, .opcode = (uint8_t)opcode, .type = type, .operand_count = count};
  return constant_make(module, &head, operands, (Str){0});
}

ValueId constant_cast(const Module *module, Opcode opcode, ValueId value, TypeId type) {
  return make_expr(module, opcode, type, &value, 1);
}

static ValueId scalable_splat(const Module *module, TypeId type, ValueId element) {
  const ValueId poison = constant_poison(module, type);
  const ValueId insertion[] = {poison, element, constant_int(module, TY_I64, 0)};
  const ValueId shuffle[] = {make_expr(module, OP_INSERTELEMENT, type, insertion, 3), poison,
                             constant_zero(module, type_shaped_like(module, type, TY_I32))};
  return make_expr(module, OP_SHUFFLEVECTOR, type, shuffle, 3);
}

ValueId constant_splat(const Module *module, TypeId type, ValueId element) {
  const Type *const vector = type_at(module, type);
  const ConstantKind kind = constant_kind(module, element);
  if (kind == CONSTANT_UNDEF || kind == CONSTANT_POISON || constant_is_zero(module, element))
    return constant_aggregate(module, type, &element, 1);
  if (vector->flags & TYPE_SCALABLE)
    return scalable_splat(module, type, element);
  if (vector->size > SPLAT_LIMIT)
    guard_over_limit("a splat may have at most 1,048,576 elements");
  Scratch scratch;
  ValueId *const elements = ARENA_NEW(scratch_open(&scratch), ValueId, vector->size);
  for (uint32_t i = 0; i < vector->size; i++)
    elements[i] = element;
  const ValueId id = constant_aggregate(module, type, elements, (uint32_t)vector->size);
  scratch_close(&scratch);
  return id;
}

static void read_data(const Constant *constant, void *to) {
  copy_bytes(to, constant_data(constant).data, constant->data_size);
}

FloatBits constant_float_bits(const Constant *constant) {
  FloatBits bits = {0};
  read_data(constant, &bits);
  return bits;
}

InlineAsm constant_inline_asm(const Constant *constant) {
  InlineAsm strings = {0};
  read_data(constant, &strings);
  return strings;
}

InRange constant_inrange(const Constant *constant) {
  InRange range = {0};
  read_data(constant, &range);
  return range;
}

bool constant_as_signed(const Module *module, ValueId value, int64_t *result) {
  if (constant_kind(module, value) != CONSTANT_INT)
    return false;
  const BigInt number = constant_bigint(constant_at(module, value));
  *result = (int64_t)number.words[0];
  return number.count == 1;
}

bool constant_as_unsigned(const Module *module, ValueId value, uint64_t *result) {
  if (constant_kind(module, value) != CONSTANT_INT)
    return false;
  const Constant *const constant = constant_at(module, value);
  const BigInt number = constant_bigint(constant);
  const uint32_t width = (uint32_t)type_at(module, constant->type)->size;
  *result = number.words[0] & low_bits(width);
  return width <= 64 || (number.count <= 2 && !bigint_word(number, 1));
}

bool constant_is_zero(const Module *module, ValueId value) {
  const ConstantKind kind = constant_kind(module, value);
  if (kind != CONSTANT_INT && kind != CONSTANT_FLOAT)
    return kind == CONSTANT_ZERO;
  const BigInt bits = constant_bigint(constant_at(module, value));
  return bits.count <= 2 && !bits.words[0] && !bigint_word(bits, 1);
}

static ValueId data_element(const Module *module, const Constant *constant, TypeId type, uint64_t index) {
  const size_t size = element_size(module, constant->type);
  const uint64_t bits = load_le(constant_data(constant).data + index * size, size);
  return type_is_float(type) ? constant_float(module, type, (FloatBits){bits, 0})
                             : constant_int(module, type, (int64_t)bits);
}

ValueId constant_element(const Module *module, ValueId value, uint64_t index) {
  if (value_kind(value) != VALUE_CONSTANT)
    return VALUE_NONE;
  const Constant *const constant = constant_at(module, value);
  const TypeId type = type_element_at(module, constant->type, index);
  switch ((ConstantKind)(type ? constant->kind : CONSTANT_NONE)) {
  case CONSTANT_ZERO: return constant_zero(module, type);
  case CONSTANT_UNDEF: return constant_undef(module, type);
  case CONSTANT_POISON: return constant_poison(module, type);
  case CONSTANT_AGGREGATE: return constant->operands[index];
  case CONSTANT_DATA: return data_element(module, constant, type, index);
  case CONSTANT_NONE:
  case CONSTANT_INT:
  case CONSTANT_FLOAT:
  case CONSTANT_EXPR:
  case CONSTANT_BLOCK_ADDRESS:
  case CONSTANT_DSO_LOCAL_EQUIVALENT:
  case CONSTANT_NO_CFI:
  case CONSTANT_PTRAUTH:
  case CONSTANT_ASM: break;
  }
  return VALUE_NONE;
}

static bool is_expr(const Module *module, ValueId value, Opcode opcode) {
  return constant_kind(module, value) == CONSTANT_EXPR && constant_at(module, value)->opcode == opcode;
}

static ValueId shuffled_splat_value(const Module *module, const Constant *shuffle) {
  if (!is_expr(module, shuffle->operands[0], OP_INSERTELEMENT) ||
      !constant_is_undefined(module, shuffle->operands[1]) || !constant_is_zero(module, shuffle->operands[2]))
    return VALUE_NONE;
  const ValueId *const insertion = constant_at(module, shuffle->operands[0])->operands;
  return constant_is_undefined(module, insertion[0]) && constant_is_zero(module, insertion[2]) ? insertion[1]
                                                                                               : VALUE_NONE;
}

// Whether the bytes are their first `period` over and over.
static bool repeats(const void *data, size_t size, size_t period) {
  return !memcmp(data, (const char *)data + period, size - period);
}

ValueId constant_splat_value(const Module *module, ValueId value) {
  if (value_kind(value) != VALUE_CONSTANT || !type_is_vector(module, constant_at(module, value)->type))
    return VALUE_NONE;
  const Constant *const constant = constant_at(module, value);
  if (is_expr(module, value, OP_SHUFFLEVECTOR))
    return shuffled_splat_value(module, constant);
  if (constant->kind == CONSTANT_DATA &&
      !repeats(constant_data(constant).data, constant->data_size, element_size(module, constant->type)))
    return VALUE_NONE;
  if (constant->kind == CONSTANT_AGGREGATE &&
      !repeats(constant->operands, constant->operand_count * sizeof(ValueId), sizeof(ValueId)))
    return VALUE_NONE;
  return constant_element(module, value, 0);
}

bool enumerator_bits(const Module *module, const Node *enumerator, uint64_t *bits) {
  const ValueId value = md_unwrap(node_ref(enumerator, FIELD_VALUE));
  return !value || (wide_field_is_unsigned(enumerator) ? constant_as_unsigned(module, value, bits)
                                                       : constant_as_signed(module, value, (int64_t *)bits));
}
