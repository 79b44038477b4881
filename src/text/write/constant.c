// Constants, without their own type.
#include "text/write/pen.h"

#include "text/float_text.h"

// The time for the digits grows with the square of their count. Those that a printer may remember are free,
// or the number of threads would matter.
void print_bigint(Printer *p, BigInt number) {
  enum { MOST_FREE_WORDS = 14 };
  if (UNLIKELY(number.count > MOST_FREE_WORDS))
    budget_spend_jointly(work_limit(module_share(p->module)), p->work,
                         (uint64_t)number.count * number.count / 4);
  put_bigint(&p->out, number);
}

static void print_integer(Printer *p, const Constant *constant) {
  const BigInt number = constant_bigint(constant);
  if (constant->type == TY_I1)
    print_text(p, number.words[0] ? "true" : "false");
  else
    print_bigint(p, number);
}

static void print_float(Printer *p, TypeId type, FloatBits bits) {
  (prints_for(p, WITH_TYPED_FLOATS) ? put_typed_float : put_float)(&p->out, type, bits);
}

// LLVM keeps a mask as plain numbers, with one value for all that is undefined, and never prints it as a
// splat.
void print_shuffle_mask(Printer *p, ValueId mask) {
  const TypeId type = value_type(p->module, p->body, mask);
  const ConstantKind kind = constant_kind(p->module, mask);
  const char *const undefined = prints_for(p, SINCE(17)) ? "poison" : "undef";
  const uint64_t length =
      kind == CONSTANT_AGGREGATE || kind == CONSTANT_DATA ? type_length(p->module, type) : 0;
  uint64_t first_defined = 0;
  while (first_defined < length &&
         constant_is_undefined(p->module, constant_element(p->module, mask, first_defined)))
    first_defined++;
  print_type(p, type);
  print_char(p, ' ');
  if (first_defined == length) {
    if (length || constant_is_undefined(p->module, mask))
      print_text(p, undefined);
    else
      print_value(p, mask);
    return;
  }
  for (uint64_t i = 0; i < length; i++) {
    const ValueId element = constant_element(p->module, mask, i);
    print_text(p, i ? ", " : "<");
    print_type(p, value_type(p->module, NULL, element));
    print_char(p, ' ');
    if (constant_is_undefined(p->module, element))
      print_text(p, undefined);
    else
      print_value(p, element);
  }
  print_char(p, '>');
}

static void print_operands(Printer *p, const Constant *constant, uint32_t count) {
  const uint32_t in_range = constant->kind == CONSTANT_EXPR ? constant_inrange(constant).operand : 0;
  for (uint32_t i = 0; i < count; i++) {
    if (i > 0)
      print_text(p, i == in_range ? ", inrange " : ", ");
    if (value_kind(constant->operands[i]) == VALUE_LITERAL)
      print_value(p, constant->operands[i]);
    else if (constant->opcode == OP_SHUFFLEVECTOR && i == 2)
      print_shuffle_mask(p, constant->operands[i]);
    else
      print_typed_value(p, constant->operands[i]);
  }
}

static void print_data_elements(Printer *p, const Constant *constant, TypeId element) {
  const Str data = constant_data(constant);
  const uint32_t bits = (uint32_t)type_primitive_bits(p->module, element);
  for (size_t at = 0; at < data.size; at += bits / 8) {
    const uint64_t number = load_le(data.data + at, bits / 8);
    if (at > 0)
      print_text(p, ", ");
    print_type(p, element);
    print_char(p, ' ');
    if (type_is_float(element))
      print_float(p, element, (FloatBits){number, 0});
    else
      put_signed(&p->out, sign_extend(number, bits));
  }
}

static void print_aggregate(Printer *p, const Constant *constant) {
  const Type *const type = type_at(p->module, constant->type);
  if (constant->kind == CONSTANT_DATA && type_is_string(p->module, constant->type)) {
    print_char(p, 'c');
    spell_quoted(&p->out, constant_data(constant));
    return;
  }
  const bool angled = type->kind == TYPE_VECTOR || (type->flags & TYPE_PACKED);
  if (angled)
    print_char(p, '<');
  print_text(p, type->kind == TYPE_STRUCT ? "{ " : angled ? "" : "[");
  if (constant->kind == CONSTANT_DATA)
    print_data_elements(p, constant, type->element);
  else
    print_operands(p, constant, constant->operand_count);
  print_text(p, type->kind == TYPE_STRUCT ? " }" : angled ? "" : "]");
  if (angled)
    print_char(p, '>');
}

// A vector of one number throughout.
static bool print_splat(Printer *p, ValueId value) {
  const ValueId element = prints_for(p, SINCE(20)) ? constant_splat_value(p->module, value) : VALUE_NONE;
  const ConstantKind kind = constant_kind(p->module, element);
  if (kind != CONSTANT_INT && kind != CONSTANT_FLOAT)
    return false;
  print_text(p, "splat (");
  print_typed_value(p, element);
  print_char(p, ')');
  return true;
}

static void print_zero(Printer *p, TypeId id) {
  const Type *const type = type_at(p->module, id);
  if (type->kind != TYPE_VECTOR || !type_is_pointer(p->module, type->element) || prints_for(p, UNTIL(22))) {
    print_text(p, zero_keyword(p->module, id));
    return;
  }
  print_text(p, "splat (");
  print_type(p, type->element);
  print_text(p, " null)");
}

static void print_expression(Printer *p, const Constant *constant) {
  const Opcode opcode = (Opcode)constant->opcode;
  print_text(p, opcode_info[opcode].keyword);
  put_pen_down(p, write_flags(p, take_pen(p), constant->flags));
  if (opcode == OP_ICMP || opcode == OP_FCMP) {
    print_char(p, ' ');
    print_keyword(p, opcode == OP_ICMP ? GROUP_ICMP : GROUP_FCMP, constant->predicate);
  }
  const InRange range = constant_inrange(constant);
  if (range.start) {
    print_text(p, " inrange(");
    print_value(p, range.start);
    print_text(p, ", ");
    print_value(p, range.end);
    print_char(p, ')');
  }
  print_text(p, " (");
  if (opcode == OP_GETELEMENTPTR) {
    print_type(p, constant->element_type);
    print_text(p, ", ");
  }
  print_operands(p, constant, constant->operand_count);
  if (opcode_class(opcode) == CLASS_CAST) {
    print_text(p, " to ");
    print_type(p, constant->type);
  }
  print_char(p, ')');
}

static void print_block_address(Printer *p, const Constant *constant) {
  const Body *const body = global_at(p->module, value_global(constant->operands[0]))->body;
  const ValueId block = constant->operands[1];
  print_text(p, "blockaddress(");
  print_value(p, constant->operands[0]);
  print_text(p, ", ");
  if (body && value_kind(block) == VALUE_BLOCK && value_index(block) < body->blocks.count) {
    print_char(p, '%');
    if (name_is_text(local_name(body, block)))
      spell_name(&p->out, name_text(body, local_name(body, block)));
    else
      print_number(p, local_number(p->arena, &p->block_numbers, p->module, body, block));
  } else {
    print_text(p, "<badref>");
  }
  print_char(p, ')');
}

// The operands at the end are left off while they are zero.
static void print_ptrauth(Printer *p, const Constant *constant) {
  uint32_t count = constant->operand_count;
  while (count > 2 && constant_is_zero(p->module, constant->operands[count - 1]))
    count--;
  print_text(p, "ptrauth (");
  print_operands(p, constant, count);
  print_char(p, ')');
}

static void print_asm(Printer *p, const Constant *constant) {
  const InlineAsm strings = constant_inline_asm(constant);
  print_text(p, "asm ");
  print_keyword_set(p, GROUP_ASM, constant->flags, " ");
  if (constant->flags)
    print_char(p, ' ');
  print_quoted(p, strings.text);
  print_text(p, ", ");
  print_quoted(p, strings.constraints);
}

void print_constant(Printer *p, ValueId value) {
  const Constant *const constant = constant_at(p->module, value);
  switch ((ConstantKind)constant->kind) {
  case CONSTANT_INT: print_integer(p, constant); break;
  case CONSTANT_FLOAT: print_float(p, constant->type, constant_float_bits(constant)); break;
  case CONSTANT_ZERO: print_zero(p, constant->type); break;
  case CONSTANT_UNDEF: print_text(p, "undef"); break;
  case CONSTANT_POISON: print_text(p, "poison"); break;
  case CONSTANT_AGGREGATE:
  case CONSTANT_DATA:
    if (!print_splat(p, value))
      print_aggregate(p, constant);
    break;
  case CONSTANT_EXPR:
    if (!print_splat(p, value))
      print_expression(p, constant);
    break;
  case CONSTANT_BLOCK_ADDRESS: print_block_address(p, constant); break;
  case CONSTANT_DSO_LOCAL_EQUIVALENT:
  case CONSTANT_NO_CFI:
    print_text(p, constant->kind == CONSTANT_NO_CFI ? "no_cfi " : "dso_local_equivalent ");
    print_value(p, constant->operands[0]);
    break;
  case CONSTANT_PTRAUTH: print_ptrauth(p, constant); break;
  case CONSTANT_ASM: print_asm(p, constant); break;
  case CONSTANT_NONE: print_text(p, "<badref>"); break;
  }
}
