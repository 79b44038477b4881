// Lifting arithmetic, comparisons, casts, addresses and vector operations, as instructions or as constants.
// The sign moves from the types of the operands into the opcode.
#include "bytecode/decoder.h"

// What an operation becomes on unsigned, signed and floating-point operands.
typedef struct Variants {
  uint8_t on_unsigned;
  uint8_t on_signed;
  uint8_t on_float;
} Variants;

// Opcodes, and for the comparisons predicates.
static const Variants variants[OPERATION_COUNT] = {
    [OLD_ADD] = {OP_ADD, OP_ADD, OP_FADD},        [OLD_SUB] = {OP_SUB, OP_SUB, OP_FSUB},
    [OLD_MUL] = {OP_MUL, OP_MUL, OP_FMUL},        [OLD_DIV] = {OP_UDIV, OP_SDIV, OP_FDIV},
    [OLD_UDIV] = {OP_UDIV, OP_UDIV, OP_NONE},     [OLD_SDIV] = {OP_SDIV, OP_SDIV, OP_NONE},
    [OLD_FDIV] = {OP_NONE, OP_NONE, OP_FDIV},     [OLD_REM] = {OP_UREM, OP_SREM, OP_FREM},
    [OLD_UREM] = {OP_UREM, OP_UREM, OP_NONE},     [OLD_SREM] = {OP_SREM, OP_SREM, OP_NONE},
    [OLD_FREM] = {OP_NONE, OP_NONE, OP_FREM},     [OLD_AND] = {OP_AND, OP_AND, OP_NONE},
    [OLD_OR] = {OP_OR, OP_OR, OP_NONE},           [OLD_XOR] = {OP_XOR, OP_XOR, OP_NONE},
    [OLD_SHL] = {OP_SHL, OP_SHL, OP_NONE},        [OLD_SHR] = {OP_LSHR, OP_ASHR, OP_NONE},
    [OLD_SETEQ] = {ICMP_EQ, ICMP_EQ, FCMP_OEQ},   [OLD_SETNE] = {ICMP_NE, ICMP_NE, FCMP_UNE},
    [OLD_SETLE] = {ICMP_ULE, ICMP_SLE, FCMP_OLE}, [OLD_SETGE] = {ICMP_UGE, ICMP_SGE, FCMP_OGE},
    [OLD_SETLT] = {ICMP_ULT, ICMP_SLT, FCMP_OLT}, [OLD_SETGT] = {ICMP_UGT, ICMP_SGT, FCMP_OGT},
};

static uint8_t variant(OldOperation operation, OldKind kind) {
  if (kind_is_float(kind))
    return variants[operation].on_float;
  return kind_is_signed(kind) ? variants[operation].on_signed : variants[operation].on_unsigned;
}

static void require_fit(const BytecodeDecoder *d, OldOperation operation, bool fits) {
  if (UNLIKELY(!fits))
    damaged(d, "the operands of `%s` are not of the number and types that it takes",
            operation_name(operation));
}

static bool alike(const BytecodeDecoder *d, OldTypeId a, OldTypeId b) { return lifted(d, a) == lifted(d, b); }

// In code this is always an instruction, which can keep the old one's name.
static ValueId emit(const BytecodeDecoder *d, Inst inst, const ValueId *operands, uint32_t count) {
  if (d->code)
    return rewrite_insert(d->code, inst, operands, count);
  const Constant head = {.opcode = inst.opcode,
                         .predicate = inst.predicate,
                         .type = inst.type,
                         .element_type = inst.element_type,
                         .operand_count = count};
  return fold_or_make(d->module, &head, operands);
}

static ValueId emit_plain(const BytecodeDecoder *d, Opcode opcode, OldTypeId type, const ValueId *operands,
                          uint32_t count) {
  return emit(d, (Inst){.opcode = (uint8_t)opcode, .type = lifted(d, type)}, operands, count);
}

// A step on the way, which needs no instruction for a constant.
static ValueId convert(const BytecodeDecoder *d, Opcode opcode, ValueId value, TypeId type) {
  return value_is_constant(value) ? fold_cast(d->module, opcode, value, type)
                                  : rewrite_cast(d->code, opcode, value, type);
}

static ValueId compare(const BytecodeDecoder *d, OldOperation operation, Operand left, ValueId right) {
  const OldKind kind = kind_of(d, left.type);
  const Inst inst = {.opcode = kind_is_float(kind) ? OP_FCMP : OP_ICMP,
                     .predicate = variant(operation, kind),
                     .type = TY_I1};
  return emit(d, inst, (const ValueId[]){left.value, right}, 2);
}

static ValueId lift_comparison(const BytecodeDecoder *d, OldOperation operation, const Operand *operands,
                               OldTypeId result) {
  require_fit(d, operation,
              alike(d, operands[0].type, operands[1].type) && kind_of(d, result) == KIND_BOOL &&
                  kind_is_scalar(kind_of(d, operands[0].type)));
  return compare(d, operation, operands[0], operands[1].value);
}

static ValueId lift_arithmetic(const BytecodeDecoder *d, OldOperation operation, const Operand *operands,
                               OldTypeId result) {
  const OldTypeId type = operands[0].type;
  const OldKind kind = kind_of(d, kind_of(d, type) == KIND_VECTOR ? part_of(d, type, 0) : type);
  const Opcode opcode = (Opcode)variant(operation, kind);
  require_fit(d, operation,
              opcode && (kind_is_integer(kind) || kind_is_float(kind)) && alike(d, type, result) &&
                  alike(d, type, operands[1].type));
  return emit_plain(d, opcode, result, (const ValueId[]){operands[0].value, operands[1].value}, 2);
}

// The amount is a ubyte, whatever is shifted.
static ValueId lift_shift(const BytecodeDecoder *d, OldOperation operation, const Operand *operands,
                          OldTypeId result) {
  require_fit(d, operation,
              kind_is_integer(kind_of(d, result)) && kind_of(d, result) != KIND_BOOL &&
                  lifted(d, operands[1].type) == TY_I8);
  Operand widened[] = {operands[0], {operands[1].value, result}};
  if (lifted(d, result) != TY_I8)
    widened[1].value = convert(d, OP_ZEXT, operands[1].value, lifted(d, result));
  return lift_arithmetic(d, operation, widened, result);
}

// Casts.

static uint64_t bits_of(const BytecodeDecoder *d, OldTypeId type) {
  return type_primitive_bits(d->module, lifted(d, type));
}

static Opcode conversion(const BytecodeDecoder *d, OldTypeId source, OldTypeId result) {
  const OldKind from = kind_of(d, source);
  const OldKind to = kind_of(d, result);
  const bool narrows = bits_of(d, result) < bits_of(d, source);
  if (alike(d, source, result) || (from == KIND_POINTER && to == KIND_POINTER))
    return OP_BITCAST;
  if (from == KIND_POINTER || to == KIND_POINTER)
    return from == KIND_POINTER ? OP_PTRTOINT : OP_INTTOPTR;
  if (kind_is_float(from) && kind_is_float(to))
    return narrows ? OP_FPTRUNC : OP_FPEXT;
  if (kind_is_float(from))
    return kind_is_signed(to) ? OP_FPTOSI : OP_FPTOUI;
  if (kind_is_float(to))
    return kind_is_signed(from) ? OP_SITOFP : OP_UITOFP;
  if (narrows)
    return OP_TRUNC;
  return kind_is_signed(from) ? OP_SEXT : OP_ZEXT;
}

// Floating point and pointers meet in a ulong, and so does a signed number, which inttoptr would not extend.
static bool goes_through_ulong(OldKind from, OldKind to) {
  if (to == KIND_POINTER)
    return kind_is_float(from) || (kind_is_signed(from) && from != KIND_LONG);
  return from == KIND_POINTER && kind_is_float(to);
}

static ValueId lift_cast(const BytecodeDecoder *d, Operand source, OldTypeId result) {
  const OldKind from = kind_of(d, source.type);
  const OldKind to = kind_of(d, result);
  if (!kind_is_scalar(from) || !kind_is_scalar(to)) {
    if (!bits_of(d, result) || bits_of(d, source.type) != bits_of(d, result))
      no_modern_form(d, "a cast from %T to %T has no modern form", lifted(d, source.type), lifted(d, result));
    return emit_plain(d, OP_BITCAST, result, &source.value, 1);
  }
  if (to == KIND_BOOL && from != KIND_BOOL)
    return compare(d, OLD_SETNE, source, constant_zero(d->module, lifted(d, source.type)));
  if (goes_through_ulong(from, to)) {
    const OldTypeId wide = primitive(KIND_ULONG);
    source = (Operand){convert(d, conversion(d, source.type, wide), source.value, TY_I64), wide};
  }
  return emit_plain(d, conversion(d, source.type, result), result, &source.value, 1);
}

// Addresses.

static uint32_t member_number(const BytecodeDecoder *d, OldTypeId aggregate, ValueId index) {
  uint64_t member = 0;
  if (!constant_as_unsigned(d->module, index, &member) || member >= old_type(d, aggregate)->part_count)
    damaged(d, "an index of `getelementptr` is not the number of a member of %T", lifted(d, aggregate));
  return (uint32_t)member;
}

OldTypeId indexed_type(const BytecodeDecoder *d, OldTypeId aggregate, ValueId index) {
  const OldKind kind = kind_of(d, aggregate);
  if (kind != KIND_STRUCT && kind != KIND_ARRAY && kind != KIND_VECTOR)
    damaged(d, "`getelementptr` has an index into %T, which has no parts", lifted(d, aggregate));
  return part_of(d, aggregate, kind == KIND_STRUCT ? member_number(d, aggregate, index) : 0);
}

// Today every index is signed.
static ValueId lift_index(const BytecodeDecoder *d, Operand index) {
  const OldKind kind = kind_of(d, index.type);
  require_fit(d, OLD_GETELEMENTPTR, kind_is_integer(kind));
  return kind_is_signed(kind) || kind == KIND_ULONG ? index.value : convert(d, OP_ZEXT, index.value, TY_I64);
}

static ValueId lift_address(BytecodeDecoder *d, const Operand *operands, uint32_t count, OldTypeId result) {
  const OldTypeId source = pointee_of(d, operands[0].type);
  const bool stays = count == 2 && constant_is_zero(d->module, operands[1].value);
  // Today the type must have a size even for that.
  if (count == 1 || (stays && !layout_of(&d->layout, lifted(d, source)).sized)) {
    require_fit(d, OLD_GETELEMENTPTR, alike(d, operands[0].type, result));
    return lift_cast(d, operands[0], result);
  }
  sized_layout(d, source);
  Scratch scratch;
  ValueId *const values = ARENA_NEW(scratch_open(&scratch), ValueId, count);
  values[0] = operands[0].value;
  values[1] = lift_index(d, operands[1]);
  OldTypeId reached = source;
  for (uint32_t i = 2; i < count; i++) {
    values[i] = kind_of(d, reached) == KIND_STRUCT
                    ? constant_int(d->module, TY_I32, member_number(d, reached, operands[i].value))
                    : lift_index(d, operands[i]);
    reached = indexed_type(d, reached, operands[i].value);
  }
  require_fit(d, OLD_GETELEMENTPTR, alike(d, pointee_of(d, result), reached));
  const Inst inst = {
      .opcode = OP_GETELEMENTPTR, .type = lifted(d, result), .element_type = lifted(d, source)};
  const ValueId address = emit(d, inst, values, count);
  scratch_close(&scratch);
  return address;
}

// Choices and vectors.

static bool is_vector_of(const BytecodeDecoder *d, OldTypeId vector, OldTypeId element) {
  return kind_of(d, vector) == KIND_VECTOR && alike(d, part_of(d, vector, 0), element);
}

static bool is_shuffle_mask(BytecodeDecoder *d, Operand mask, OldTypeId result) {
  const uint64_t length = old_type(d, result)->length;
  const ConstantKind kind = constant_kind(d->module, mask.value);
  if (!is_vector_of(d, mask.type, primitive(KIND_UINT)) || old_type(d, mask.type)->length != length)
    return false;
  if (kind != CONSTANT_DATA && kind != CONSTANT_AGGREGATE)
    return kind == CONSTANT_ZERO || kind == CONSTANT_UNDEF || kind == CONSTANT_POISON;
  if (hash_map_get(&d->good_masks, mask.value))
    return true;
  for (uint64_t i = 0; i < length; i++) {
    const ValueId element = constant_element(d->module, mask.value, i);
    uint64_t choice = 0;
    if (constant_as_unsigned(d->module, element, &choice)
            ? choice >= 2 * length
            : constant_kind(d->module, element) == CONSTANT_EXPR)
      return false;
  }
  *hash_map_slot(d->arena, &d->good_masks, mask.value) = true;
  return true;
}

// OP_NONE if the operands do not fit.
static Opcode same_operation(BytecodeDecoder *d, OldOperation operation, const Operand *in, uint32_t count,
                             OldTypeId result) {
  const bool ends_in_index = lifted(d, in[count - 1].type) == TY_I32;
  if (operation == OLD_EXTRACTELEMENT && count == 2 && is_vector_of(d, in[0].type, result) && ends_in_index)
    return OP_EXTRACTELEMENT;
  if (count != 3)
    return OP_NONE;
  if (operation == OLD_SELECT && lifted(d, in[0].type) == TY_I1 && alike(d, in[1].type, result) &&
      alike(d, in[2].type, result))
    return OP_SELECT;
  if (kind_of(d, result) != KIND_VECTOR || !alike(d, in[0].type, result))
    return OP_NONE;
  if (operation == OLD_INSERTELEMENT && is_vector_of(d, result, in[1].type) && ends_in_index)
    return OP_INSERTELEMENT;
  if (operation == OLD_SHUFFLEVECTOR && alike(d, in[1].type, result) && is_shuffle_mask(d, in[2], result))
    return OP_SHUFFLEVECTOR;
  return OP_NONE;
}

static ValueId lift_unchanged(BytecodeDecoder *d, OldOperation operation, const Operand *operands,
                              uint32_t count, OldTypeId result) {
  const Opcode opcode = same_operation(d, operation, operands, count, result);
  require_fit(d, operation, opcode != OP_NONE);
  const ValueId values[] = {operands[0].value, operands[1].value, operands[count - 1].value};
  return emit_plain(d, opcode, result, values, count);
}

ValueId lift_operation(BytecodeDecoder *d, OldOperation operation, const Operand *operands, uint32_t count,
                       OldTypeId result) {
  require_fit(d, operation, count != 0);
  if (operation == OLD_GETELEMENTPTR)
    return lift_address(d, operands, count, result);
  if (operation == OLD_CAST && count == 1)
    return lift_cast(d, operands[0], result);
  if (count == 2 && (operation == OLD_SHL || operation == OLD_SHR))
    return lift_shift(d, operation, operands, result);
  if (count == 2 && operation_compares(operation))
    return lift_comparison(d, operation, operands, result);
  if (count == 2 && operation >= OLD_ADD && operation <= OLD_XOR)
    return lift_arithmetic(d, operation, operands, result);
  return lift_unchanged(d, operation, operands, count, result);
}
