// Writes a block of constants. Each function here that returns a code has added the fields of that record.
#include "bitcode/write/encoder.h"

uint32_t integer_width(const Module *module, ValueId value) {
  return (uint32_t)type_at(module, constant_at(module, value)->type)->size;
}

static uint64_t unsigned_word(BigInt number, uint32_t width, uint32_t index) {
  return bigint_word(number, index) & low_bits(width - 64 * index);
}

uint32_t add_wide_integer(Encoder *encoder, ValueId value) {
  const BigInt number = constant_bigint(constant_at(encoder->module, value));
  const uint32_t width = integer_width(encoder->module, value);
  uint32_t count = bigint_is_negative(number) ? (width + 63) / 64 : number.count;
  // A few digits may stand for a megabyte.
  budget_spend_jointly(work_limit(module_share(encoder->module)), encoder->wide_bytes,
                       count * sizeof(uint64_t));
  while (count > 1 && !unsigned_word(number, width, count - 1))
    count--;
  for (uint32_t i = 0; i < count; i++)
    add_signed_field(&encoder->out, (int64_t)unsigned_word(number, width, i));
  return count;
}

static void add_narrow_integer(Encoder *encoder, ValueId value) {
  add_signed_field(&encoder->out, (int64_t)constant_bigint(constant_at(encoder->module, value)).words[0]);
}

void add_range(Encoder *encoder, ValueId start, ValueId end) {
  const uint32_t width = integer_width(encoder->module, start);
  add_field(&encoder->out, width);
  if (width <= 64) {
    add_narrow_integer(encoder, start);
    add_narrow_integer(encoder, end);
    return;
  }
  const uint32_t counts_at = encoder->out.fields.count;
  add_field(&encoder->out, 0);
  const uint64_t start_words = add_wide_integer(encoder, start);
  const uint64_t end_words = add_wide_integer(encoder, end);
  encoder->out.fields.items[counts_at] = start_words | end_words << 32;
}

static ConstantCode add_unusual_integer(Encoder *encoder, ValueId value, const Type *type) {
  if (type->size <= 64) {
    add_narrow_integer(encoder, value);
    return CONSTANT_CODE_BYTE;
  }
  add_wide_integer(encoder, value);
  return type->kind == TYPE_BYTE ? CONSTANT_CODE_WIDE_BYTE : CONSTANT_CODE_WIDE_INTEGER;
}

static ConstantCode add_float(BitWriter *out, const Constant *constant) {
  enum { X86_SPLIT = 16 }; // the first field has the exponent and the top of the significand
  const FloatBits bits = constant_float_bits(constant);
  if (!bits.low && !bits.high)
    return CONSTANT_CODE_NULL;
  if (constant->type == TY_X86_FP80) {
    add_field(out, bits.high << (64 - X86_SPLIT) | bits.low >> X86_SPLIT);
    add_field(out, bits.low & low_bits(X86_SPLIT));
    return CONSTANT_CODE_FLOAT;
  }
  add_field(out, bits.low);
  if (simple_types[constant->type].bits > 64)
    add_field(out, bits.high);
  return CONSTANT_CODE_FLOAT;
}

static ConstantCode add_data(Encoder *encoder, const Constant *constant) {
  const Str data = constant_data(constant);
  const size_t size =
      type_primitive_bits(encoder->module, type_at(encoder->module, constant->type)->element) / 8;
  for (size_t at = 0; at < data.size; at += size)
    add_field(&encoder->out, load_le(data.data + at, size));
  return CONSTANT_CODE_DATA;
}

static void add_operands(Encoder *encoder, const Constant *constant, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++)
    add_absolute(encoder, constant->operands[i]);
}

static void add_typed_operands(Encoder *encoder, const Constant *constant, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++) {
    add_type_of(encoder, constant->operands[i]);
    add_absolute(encoder, constant->operands[i]);
  }
}

// What stands between the source type and the operands.
static ConstantCode add_gep_details(Encoder *encoder, const Constant *gep) {
  const InRange range = constant_inrange(gep);
  const uint32_t flags = encode_flags(encoder, OP_GETELEMENTPTR, gep->flags);
  if (writes_for(encoder, WITH_INRANGE_OFFSETS)) {
    add_field(&encoder->out, flags);
    if (range.start)
      add_range(encoder, range.start, range.end);
    return range.start ? CONSTANT_CODE_INRANGE_GEP : CONSTANT_CODE_GEP;
  }
  if (!range.operand)
    return flags ? CONSTANT_CODE_INBOUNDS_GEP : CONSTANT_CODE_PLAIN_GEP;
  add_field(&encoder->out, (range.operand - 1) << 1 | flags);
  return CONSTANT_CODE_INRANGE_INDEX_GEP;
}

static ConstantCode add_gep(Encoder *encoder, const Constant *gep) {
  add_type(encoder, gep->element_type);
  const ConstantCode code = add_gep_details(encoder, gep);
  add_typed_operands(encoder, gep, 0, gep->operand_count);
  return code;
}

static ConstantCode add_shuffle(Encoder *encoder, const Constant *shuffle) {
  const bool resizes = value_type(encoder->module, NULL, shuffle->operands[0]) != shuffle->type;
  if (resizes)
    add_type_of(encoder, shuffle->operands[0]);
  add_operands(encoder, shuffle, 0, 3);
  return resizes ? CONSTANT_CODE_RESIZING_SHUFFLE : CONSTANT_CODE_SHUFFLE;
}

static ConstantCode add_arithmetic(Encoder *encoder, const Constant *expr) {
  const Opcode opcode = (Opcode)expr->opcode;
  add_field(&encoder->out, opcode_info[opcode].code);
  if (opcode_class(opcode) == CLASS_CAST) {
    add_typed_operands(encoder, expr, 0, 1);
    return CONSTANT_CODE_CAST;
  }
  add_operands(encoder, expr, 0, expr->operand_count);
  if (expr->flags)
    add_field(&encoder->out, encode_flags(encoder, opcode, expr->flags));
  return opcode_class(opcode) == CLASS_UNARY ? CONSTANT_CODE_UNARY : CONSTANT_CODE_BINARY;
}

static ConstantCode add_expr(Encoder *encoder, const Constant *expr) {
  switch (expr->opcode) {
  case OP_GETELEMENTPTR: return add_gep(encoder, expr);
  case OP_SHUFFLEVECTOR: return add_shuffle(encoder, expr);
  case OP_SELECT: add_operands(encoder, expr, 0, 3); return CONSTANT_CODE_SELECT;
  case OP_EXTRACTELEMENT: add_typed_operands(encoder, expr, 0, 2); return CONSTANT_CODE_EXTRACT_ELEMENT;
  case OP_INSERTELEMENT:
    add_operands(encoder, expr, 0, 2);
    add_typed_operands(encoder, expr, 2, 3);
    return CONSTANT_CODE_INSERT_ELEMENT;
  case OP_ICMP:
  case OP_FCMP:
    add_typed_operands(encoder, expr, 0, 1);
    add_operands(encoder, expr, 1, 2);
    add_field(&encoder->out, expr->predicate);
    return CONSTANT_CODE_COMPARE;
  case OP_EXTRACTVALUE:
  case OP_INSERTVALUE:
    guard_over_limit("bitcode has no record for a constant `extractvalue` or `insertvalue`");
  default: return add_arithmetic(encoder, expr);
  }
}

static void add_counted_text(Encoder *encoder, StrId id) {
  const Str text = module_string(encoder->module, id);
  add_field(&encoder->out, text.size);
  add_text_fields(&encoder->out, text);
}

static ConstantCode add_asm(Encoder *encoder, const Constant *constant) {
  if (writes_for(encoder, WITH_TYPED_ASM))
    add_type(encoder, constant->element_type);
  add_field(&encoder->out, constant->flags);
  add_counted_text(encoder, constant_inline_asm(constant).text);
  add_counted_text(encoder, constant_inline_asm(constant).constraints);
  if (writes_for(encoder, WITH_TYPED_ASM))
    return CONSTANT_CODE_ASM;
  return keyword_for(GROUP_ASM, ASM_UNWIND, ONLY(encoder->module->release)) ? CONSTANT_CODE_ASM_NO_TYPE_OLD
                                                                            : CONSTANT_CODE_ASM_NO_UNWIND_OLD;
}

static ConstantCode add_ptrauth(Encoder *encoder, const Constant *constant) {
  enum { OLDER_OPERANDS = 4 };
  const bool deactivatable =
      constant->operand_count > OLDER_OPERANDS && writes_for(encoder, WITH_DEACTIVATION_SYMBOLS);
  add_operands(encoder, constant, 0, deactivatable ? constant->operand_count : OLDER_OPERANDS);
  return deactivatable ? CONSTANT_CODE_DEACTIVATABLE_PTRAUTH : CONSTANT_CODE_PTRAUTH;
}

static ConstantCode add_constant(Encoder *encoder, ValueId value, const Constant *constant) {
  switch ((ConstantKind)constant->kind) {
  case CONSTANT_INT: return add_unusual_integer(encoder, value, type_at(encoder->module, constant->type));
  case CONSTANT_FLOAT: return add_float(&encoder->out, constant);
  case CONSTANT_ZERO: return CONSTANT_CODE_NULL;
  case CONSTANT_POISON: return CONSTANT_CODE_POISON;
  case CONSTANT_AGGREGATE:
    add_operands(encoder, constant, 0, constant->operand_count);
    return CONSTANT_CODE_AGGREGATE;
  case CONSTANT_DATA: return add_data(encoder, constant);
  case CONSTANT_EXPR: return add_expr(encoder, constant);
  case CONSTANT_BLOCK_ADDRESS:
    add_typed_operands(encoder, constant, 0, 1);
    add_field(&encoder->out, value_index(constant->operands[1]));
    return CONSTANT_CODE_BLOCK_ADDRESS;
  case CONSTANT_DSO_LOCAL_EQUIVALENT:
    add_typed_operands(encoder, constant, 0, 1);
    return CONSTANT_CODE_DSO_LOCAL_EQUIVALENT;
  case CONSTANT_NO_CFI: add_typed_operands(encoder, constant, 0, 1); return CONSTANT_CODE_NO_CFI;
  case CONSTANT_PTRAUTH: return add_ptrauth(encoder, constant);
  case CONSTANT_ASM: return add_asm(encoder, constant);
  case CONSTANT_NONE:
  case CONSTANT_UNDEF: break;
  }
  return CONSTANT_CODE_UNDEF;
}

static void encode_string(BitWriter *out, Str text) {
  const bool terminated = !text.data[text.size - 1];
  begin_record_as(out, terminated ? ABBREV_C_STRING : ABBREV_STRING);
  emit_byte_array(out, (Str){text.data, text.size - terminated});
}

static void encode_constant(Encoder *encoder, ValueId value, const Constant *constant) {
  const Type *const type = type_at(encoder->module, constant->type);
  if (constant->kind == CONSTANT_INT && type->kind == TYPE_INTEGER && type->size <= 64) {
    add_narrow_integer(encoder, value);
    end_record_as(&encoder->out, ABBREV_INTEGER);
  } else if (constant->kind == CONSTANT_DATA && type_is_string(encoder->module, constant->type)) {
    encode_string(&encoder->out, constant_data(constant));
  } else {
    end_record(&encoder->out, add_constant(encoder, value, constant));
  }
}

void encode_constants(Encoder *encoder, const ValueId *constants, uint32_t count) {
  if (!count)
    return;
  const OpenBlock block = enter_block(&encoder->out, BLOCK_CONSTANTS, PLAIN_BLOCK_WIDTH);
  TypeId type = TY_NONE;
  for (uint32_t i = 0; i < count; i++) {
    const Constant *const constant = constant_at(encoder->module, constants[i]);
    if (constant->type != type) {
      type = constant->type;
      add_type(encoder, type);
      end_record_as(&encoder->out, ABBREV_SET_TYPE);
    }
    encode_constant(encoder, constants[i], constant);
  }
  leave_block(&encoder->out, block);
}
