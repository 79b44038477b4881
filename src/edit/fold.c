// Folding, apart from arithmetic: undefined values, addresses, vectors and aggregates.
#include "edit/fold.h"

#include "edit/fold_number.h"

enum { MOST_ELEMENTS = 4096, MOST_OPERANDS = 3 };

static bool is_number(const Module *module, ValueId value) {
  return constant_kind(module, value) == CONSTANT_INT || constant_kind(module, value) == CONSTANT_FLOAT;
}

static bool is_bitcast(const Module *module, ValueId value) {
  return constant_kind(module, value) == CONSTANT_EXPR && constant_at(module, value)->opcode == OP_BITCAST;
}

// Element by element.

typedef ValueId ElementMaker(const Module *module, const Constant *head, const ValueId *operands,
                             uint32_t index);

static ValueId make_elements(const Module *module, const Constant *head, const ValueId *operands,
                             ElementMaker *make) {
  const uint64_t count = type_length(module, head->type);
  if (count > MOST_ELEMENTS || type_at(module, head->type)->flags & TYPE_SCALABLE)
    return VALUE_NONE;
  Scratch scratch;
  ValueId *const elements = ARENA_NEW(scratch_open(&scratch), ValueId, count);
  bool whole = count != 0;
  for (uint32_t i = 0; whole && i < count; i++) {
    elements[i] = make(module, head, operands, i);
    whole = elements[i] && constant_type(module, elements[i]) == type_element_at(module, head->type, i);
  }
  const ValueId result =
      whole ? constant_aggregate(module, head->type, elements, (uint32_t)count) : VALUE_NONE;
  scratch_close(&scratch);
  return result;
}

static ValueId fold_lane(const Module *module, const Constant *head, const ValueId *operands,
                         uint32_t index) {
  Constant lane = *head;
  lane.type = type_scalar(module, head->type);
  ValueId parts[MOST_OPERANDS] = {VALUE_NONE};
  for (uint32_t i = 0; i < head->operand_count; i++) {
    parts[i] = constant_element(module, operands[i], index);
    if (!parts[i] ||
        type_length(module, constant_type(module, operands[i])) != type_length(module, head->type))
      return VALUE_NONE;
  }
  return fold_operation(module, &lane, parts);
}

static ValueId insert_lane(const Module *module, const Constant *head, const ValueId *operands,
                           uint32_t index) {
  uint64_t place = 0;
  if (!constant_as_unsigned(module, operands[2], &place))
    return VALUE_NONE;
  if (place >= type_length(module, head->type))
    return constant_poison(module, type_scalar(module, head->type));
  return place == index ? operands[1] : constant_element(module, operands[0], index);
}

static ValueId shuffle_lane(const Module *module, const Constant *head, const ValueId *operands,
                            uint32_t index) {
  const ValueId choice = constant_element(module, operands[2], index);
  const uint64_t length = type_length(module, constant_type(module, operands[0]));
  uint64_t place = 0;
  if (constant_is_undefined(module, choice))
    return constant_undef(module, type_scalar(module, head->type));
  if (!constant_as_unsigned(module, choice, &place))
    return VALUE_NONE;
  return place < length ? constant_element(module, operands[0], place)
                        : constant_element(module, operands[1], place - length);
}

static ValueId insert_member(const Module *module, const Constant *head, const ValueId *operands,
                             uint32_t index) {
  const ValueId member = constant_element(module, operands[0], index);
  if (!member || index != value_index(operands[2]))
    return member;
  if (head->operand_count == 3)
    return operands[1];
  Constant inner = *head;
  inner.type = constant_type(module, member);
  inner.operand_count--;
  Scratch scratch;
  ValueId *const rest =
      arena_copy(scratch_open(&scratch), operands + 1, inner.operand_count * sizeof(ValueId));
  rest[0] = member;
  rest[1] = operands[1];
  const ValueId result = make_elements(module, &inner, rest, insert_member);
  scratch_close(&scratch);
  return result;
}

static ValueId extract_member(const Module *module, const Constant *head, const ValueId *operands) {
  ValueId part = operands[0];
  for (uint32_t i = 1; i < head->operand_count; i++)
    part = constant_element(module, part, value_index(operands[i]));
  return part;
}

static ValueId extract_lane(const Module *module, const Constant *head, const ValueId *operands) {
  const Type *const vector = type_at(module, constant_type(module, operands[0]));
  uint64_t place = 0;
  if (constant_is_undefined(module, operands[1]))
    return constant_poison(module, head->type);
  if (!constant_as_unsigned(module, operands[1], &place) || vector->flags & TYPE_SCALABLE)
    return VALUE_NONE;
  return place < vector->size ? constant_element(module, operands[0], place)
                              : constant_poison(module, head->type);
}

// Single values.

static bool is_never_null(const Module *module, ValueId value) {
  while (is_bitcast(module, value))
    value = constant_at(module, value)->operands[0];
  const Global *const global = global_at(module, value_global(value));
  return (global->kind == GLOBAL_VARIABLE || global->kind == GLOBAL_FUNCTION) &&
         global->linkage != LINKAGE_EXTERN_WEAK && !type_address_space(module, global->type);
}

// Addresses are replaced by numbers that compare in the same way.
static ValueId compare_addresses(const Module *module, const Constant *head, const ValueId *operands) {
  ValueId numbers[2] = {constant_zero(module, TY_I8), constant_zero(module, TY_I8)};
  if (operands[0] != operands[1]) {
    const uint32_t address = constant_is_zero(module, operands[0]);
    if (head->predicate >= ICMP_SGT || !constant_is_zero(module, operands[!address]) ||
        !is_never_null(module, operands[address]))
      return VALUE_NONE;
    numbers[address] = constant_int(module, TY_I8, 1);
  }
  return fold_numbers(module, head, numbers);
}

// Whether the operation can give any value at all if an operand can.
static bool passes_undef(Opcode opcode) {
  return opcode == OP_ADD || opcode == OP_SUB || opcode == OP_XOR || opcode == OP_FNEG ||
         opcode == OP_TRUNC || opcode == OP_BITCAST || opcode == OP_PTRTOINT || opcode == OP_INTTOPTR;
}

static bool keeps_zero(Opcode opcode) {
  return opcode_class(opcode) == CLASS_CAST && opcode != OP_ADDRSPACECAST;
}

// Up to LLVM 21 a number of at most 64 bits comes back from a pointer as it was, whatever the layout.
static bool is_round_trip(const Module *module, ValueId pointer, TypeId type) {
  if (constant_kind(module, pointer) != CONSTANT_EXPR || constant_at(module, pointer)->opcode != OP_INTTOPTR)
    return false;
  const ValueId number = constant_at(module, pointer)->operands[0];
  return constant_kind(module, number) == CONSTANT_INT && constant_type(module, number) == type &&
         type_primitive_bits(module, type) <= 64;
}

// Any value may stand in for `undef`; zero is the one chosen.
static ValueId fold_scalar(const Module *module, const Constant *head, const ValueId *given) {
  const Opcode opcode = (Opcode)head->opcode;
  ValueId operands[2] = {given[0], given[head->operand_count - 1]};
  for (uint32_t i = 0; i < COUNT_OF(operands); i++) {
    if (constant_kind(module, operands[i]) == CONSTANT_POISON)
      return constant_poison(module, head->type);
    if (constant_kind(module, operands[i]) != CONSTANT_UNDEF)
      continue;
    if (passes_undef(opcode))
      return constant_undef(module, head->type);
    operands[i] = constant_zero(module, constant_type(module, operands[i]));
  }
  if (keeps_zero(opcode) && constant_is_zero(module, operands[0]) && head->type != TY_X86_MMX &&
      head->type != TY_X86_AMX)
    return constant_zero(module, head->type);
  if (opcode == OP_PTRTOINT && is_round_trip(module, operands[0], head->type))
    return constant_at(module, operands[0])->operands[0];
  if (is_number(module, operands[0]) && is_number(module, operands[1]))
    return fold_numbers(module, head, operands);
  return opcode == OP_ICMP ? compare_addresses(module, head, operands) : VALUE_NONE;
}

static ValueId fold_select(const Module *module, const Constant *head, const ValueId *operands) {
  if (operands[1] == operands[2] || constant_is_undefined(module, operands[0]) ||
      constant_is_zero(module, operands[0]))
    return operands[2];
  if (constant_kind(module, operands[0]) == CONSTANT_INT)
    return operands[1];
  return type_is_vector(module, head->type) ? make_elements(module, head, operands, fold_lane) : VALUE_NONE;
}

static ValueId fold_by_opcode(const Module *module, const Constant *head, const ValueId *operands) {
  switch (head->opcode) {
  case OP_GETELEMENTPTR: return VALUE_NONE;
  case OP_SELECT: return fold_select(module, head, operands);
  case OP_EXTRACTELEMENT: return extract_lane(module, head, operands);
  case OP_INSERTELEMENT: return make_elements(module, head, operands, insert_lane);
  case OP_SHUFFLEVECTOR: return make_elements(module, head, operands, shuffle_lane);
  case OP_EXTRACTVALUE: return extract_member(module, head, operands);
  case OP_INSERTVALUE: return make_elements(module, head, operands, insert_member);
  default: break;
  }
  if (head->opcode == OP_BITCAST && constant_type(module, operands[0]) == head->type)
    return operands[0];
  if (head->opcode == OP_BITCAST && is_bitcast(module, operands[0]))
    return fold_cast(module, OP_BITCAST, constant_at(module, operands[0])->operands[0], head->type);
  return type_is_vector(module, head->type) ? make_elements(module, head, operands, fold_lane)
                                            : fold_scalar(module, head, operands);
}

ValueId fold_operation(const Module *module, const Constant *head, const ValueId *operands) {
  const ValueId result = fold_by_opcode(module, head, operands);
  return result && constant_type(module, result) == head->type ? result : VALUE_NONE;
}

ValueId fold_or_make(const Module *module, const Constant *head, const ValueId *operands) {
  Constant expression = *head;
  expression.kind = CONSTANT_EXPR;
  const ValueId result = fold_operation(module, &expression, operands);
  return result ? result : constant_make(module, &expression, operands, (Str){0});
}

ValueId fold_cast(const Module *module, Opcode opcode, ValueId value, TypeId type) {
  return fold_or_make(module, &(Constant){.opcode = (uint8_t)opcode, .type = type, .operand_count = 1},
                      &value);
}

// Nested constants.

static bool has_parts(const Module *module, ValueId value) {
  return value_kind(value) == VALUE_CONSTANT && constant_at(module, value)->operand_count;
}

static ValueId refold(Folder *folder, const Constant *constant) {
  const Module *const module = folder->module;
  ValueId *const parts = ARENA_NEW(folder->arena, ValueId, constant->operand_count);
  for (uint32_t i = 0; i < constant->operand_count; i++)
    parts[i] = fold_constant(folder, constant->operands[i]);
  if (constant->kind == CONSTANT_AGGREGATE)
    return constant_aggregate(module, constant->type, parts, constant->operand_count);
  const ValueId result =
      constant->kind == CONSTANT_EXPR ? fold_operation(module, constant, parts) : VALUE_NONE;
  return result ? result : constant_make(module, constant, parts, constant_data(constant));
}

ValueId fold_constant(Folder *folder, ValueId value) {
  if (!has_parts(folder->module, value))
    return value;
  if (!dense_get(&folder->folded, value)) {
    const ValueId result = refold(folder, constant_at(folder->module, value));
    *dense_slot(folder->arena, &folder->folded, value) = result;
  }
  return (ValueId)dense_get(&folder->folded, value);
}

static Releases own_releases(const Constant *constant) {
  return constant->kind == CONSTANT_EXPR ? opcode_info[constant->opcode].constant_releases : ALL_RELEASES;
}

Releases fold_releases(Folder *folder, ValueId value) {
  const uint32_t known = 2 * ONLY(RELEASE_NEWEST);
  if (!has_parts(folder->module, value))
    return ALL_RELEASES;
  if (!dense_get(&folder->lacking, value)) {
    const Constant *const constant = constant_at(folder->module, value);
    Releases releases = own_releases(constant);
    for (uint32_t i = 0; i < constant->operand_count; i++)
      releases &= fold_releases(folder, constant->operands[i]);
    *dense_slot(folder->arena, &folder->lacking, value) = known | EXCEPT(releases);
  }
  return EXCEPT(dense_get(&folder->lacking, value));
}

const Constant *fold_find_lacking(Folder *folder, ValueId value, Releases wanted) {
  if (!(wanted & ~fold_releases(folder, value)))
    return NULL;
  const Constant *const constant = constant_at(folder->module, value);
  if (wanted & ~own_releases(constant))
    return constant;
  const Constant *found = NULL;
  for (uint32_t i = 0; !found && i < constant->operand_count; i++)
    found = fold_find_lacking(folder, constant->operands[i], wanted);
  return found;
}
