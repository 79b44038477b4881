// Integer and floating-point literals.
#include "text/read/grammar.h"

#include "text/float_text.h"

ValueId small_integer(Parser *p, TypeId type, int64_t number) {
  RememberedInteger *const known =
      &p->remembered_integers[((uint64_t)number * 5 + type) % REMEMBERED_INTEGERS];
  if (known->number != number || known->type != type)
    *known = (RememberedInteger){number, type, constant_int(p->module, type, number)};
  return known->constant;
}

static COLD void complain_of_integer(Parser *p, const Token *literal, TypeId type) {
  if (type_is_float(type) && literal == token(p))
    check_float_spelling(p, type);
  complain(p, RULE_LITERAL, pos_of(p, literal->start), "%S is an integer, but the type is %T",
           token_source(literal), type);
  if (type_is_pointer(p->module, type) && !literal->wide && !literal->number) {
    report_note(p->findings, site_at(POS_NONE), "write `null`");
    report_replacement(p->findings, token_source(literal).size, STR("null"));
  }
}

ValueId integer_literal(Parser *p, const Token *literal, TypeId type) {
  if (UNLIKELY(!type_is_integer(p->module, type))) {
    complain_of_integer(p, literal, type);
    return constant_poison(p->module, type);
  }
  if (LIKELY(!literal->wide && literal->number <= INT64_MAX))
    return small_integer(p, type, literal->negative ? -(int64_t)literal->number : (int64_t)literal->number);
  Scratch scratch;
  const ValueId value = constant_wide_int(p->module, type, token_bigint(scratch_open(&scratch), literal));
  scratch_close(&scratch);
  return value;
}

// Takes up to `count` digits off the front.
static uint64_t take_hex(Str *digits, size_t count) {
  uint64_t bits = 0;
  for (; count && digits->size; count--, *digits = str_after(*digits, 1))
    bits = bits << 4 | hex_digit_value(digits->data[0]);
  return bits;
}

// False if there are too many digits.
static bool read_hex_bits(Str digits, TypeId type, FloatBits *bits) {
  enum { WORD_DIGITS = 16, EXPONENT_DIGITS = 4 };
  if (type == TY_X86_FP80) {
    bits->high = take_hex(&digits, EXPONENT_DIGITS);
    bits->low = take_hex(&digits, WORD_DIGITS);
  } else if (type == TY_FP128 || type == TY_PPC_FP128) {
    bits->low = digits.size >= WORD_DIGITS ? take_hex(&digits, WORD_DIGITS) : 0;
    bits->high = take_hex(&digits, WORD_DIGITS);
  } else {
    while (digits.size > WORD_DIGITS && digits.data[0] == '0')
      digits = str_after(digits, 1);
    bits->low = take_hex(&digits, WORD_DIGITS);
  }
  return !digits.size;
}

// Reads the literal as the type that its spelling gives, and returns that.
static TypeId read_float(Parser *p, const Token *literal, FloatBits *bits) {
  Str text = token_source(literal);
  if (!str_consume(&text, STR("0x"))) {
    bits->low = decimal_to_double(text);
    return TY_DOUBLE;
  }
  TypeId spelled = TY_DOUBLE;
  for (TypeId type = TY_HALF; type <= TY_PPC_FP128; type++)
    spelled = float_letter(type) == text.data[0] ? type : spelled;
  if (!read_hex_bits(str_after(text, spelled != TY_DOUBLE), spelled, bits))
    complain(p, RULE_LITERAL, pos_of(p, literal->start), "%S has too many digits for %T",
             token_source(literal), spelled);
  return spelled;
}

static void complain_inexact(Parser *p, const Token *literal, TypeId type, uint64_t nearest) {
  complain(p, RULE_LITERAL, pos_of(p, literal->start), "%T cannot hold %S exactly", type,
           token_source(literal));
  Buffer spelling = {.arena = p->arena};
  put_float(&spelling, type, (FloatBits){nearest, 0});
  report_note(p->findings, site_at(POS_NONE), "the nearest that it can is %S", buffer_str(&spelling));
  report_replacement(p->findings, token_source(literal).size, buffer_str(&spelling));
}

ValueId float_literal(Parser *p, const Token *literal, TypeId type) {
  const Pos pos = pos_of(p, literal->start);
  FloatBits bits = {0};
  const TypeId spelled = read_float(p, literal, &bits);
  if (spelled == TY_DOUBLE && type >= TY_HALF && type <= TY_FLOAT) {
    const uint64_t written = bits.low;
    bits.low = narrow_double(written, type);
    if (widen_to_double(bits.low, type) != written)
      complain_inexact(p, literal, type, bits.low);
  } else if (!type_is_float(type)) {
    complain(p, RULE_LITERAL, pos, "%S is a floating-point number, but the type is %T", token_source(literal),
             type);
    if (type_is_integer(p->module, type) && literal->start[1] == 'x')
      report_note(p->findings, site_at(POS_NONE), "a hexadecimal integer is written u%S",
                  token_source(literal));
    return constant_poison(p->module, type);
  } else if (spelled != type) {
    complain(p, RULE_LITERAL, pos, "%S is a literal of %T, but the type is %T", token_source(literal),
             spelled, type);
    if (float_letter(type))
      report_note(p->findings, site_at(POS_NONE), "a literal of %T is `0x%s` and its bits in hexadecimal",
                  type, (char[]){float_letter(type), '\0'});
  }
  return constant_float(p->module, type, bits);
}
