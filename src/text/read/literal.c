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
  if (UNLIKELY(!type_is_integer(p->module, type)) && !type_is_byte(p->module, type)) {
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

static void note_nearest(Parser *p, const Token *literal, TypeId type, FloatBits nearest) {
  Buffer spelling = {.arena = p->arena};
  put_float(&spelling, type, nearest);
  report_note(p->findings, site_at(POS_NONE), "the nearest that it can is %S", buffer_str(&spelling));
  report_replacement(p->findings, token_source(literal).size, buffer_str(&spelling));
}

static void note_own_letter(Parser *p, TypeId type) {
  if (float_letter(type))
    report_note(p->findings, site_at(POS_NONE), "a literal of %T is `0x%s` and its bits in hexadecimal", type,
                (char[]){float_letter(type), '\0'});
}

// `0x` and the bits of a double, or of the type that a letter names.
static FloatBits lettered_float(Parser *p, const Token *literal, TypeId type) {
  const Pos pos = pos_of(p, literal->start);
  const Str text = str_after(token_source(literal), strlen("0x"));
  TypeId spelled = TY_DOUBLE;
  for (TypeId other = TY_HALF; other <= TY_PPC_FP128; other++)
    spelled = float_letter(other) == text.data[0] ? other : spelled;
  FloatBits bits = {0};
  if (!read_hex_bits(str_after(text, spelled != TY_DOUBLE), spelled, &bits))
    complain(p, RULE_LITERAL, pos, "%S has too many digits for %T", token_source(literal), spelled);
  if (spelled == TY_DOUBLE && type < TY_DOUBLE) {
    const uint64_t written = bits.low;
    bits.low = narrow_double(written, type);
    if (widen_to_double(bits.low, type) != written) {
      complain(p, RULE_LITERAL, pos, "%T cannot hold %S exactly", type, token_source(literal));
      note_nearest(p, literal, type, bits);
    }
  } else if (spelled != type) {
    complain(p, RULE_LITERAL, pos, "%S is a literal of %T, but the type is %T", token_source(literal),
             spelled, type);
    note_own_letter(p, type);
  }
  return bits;
}

static FloatBits bit_pattern(Parser *p, const Token *literal, TypeId type) {
  enum { WORD_DIGITS = 16 };
  Str digits = str_after(token_source(literal), strlen("f0x"));
  const uint32_t count = simple_types[type].bits / 4U;
  report_construct(p->findings, pos_of(p, literal->start), WITH_TYPED_FLOATS, "a literal with `f0x`");
  if (digits.size != count)
    complain(p, RULE_LITERAL, pos_of(p, literal->start), "%S has %U digits, but %T needs %u",
             token_source(literal), (uint64_t)digits.size, type, count);
  FloatBits bits = {.high = take_hex(&digits, count - min_u32(count, WORD_DIGITS))};
  bits.low = take_hex(&digits, WORD_DIGITS);
  return bits;
}

// Returns false if it is out of range, which the releases named refuse.
static bool round_literal(Parser *p, const Token *literal, TypeId type, Releases refusing, FloatBits *bits) {
  const FloatFit fit = float_from_text(type, token_source(literal), bits);
  if (fit)
    report(p->findings, RULE_LITERAL, refusing, site_at(pos_of(p, literal->start)), "%S is too %s for %T",
           token_source(literal), fit == FLOAT_OVERFLOWS ? "large" : "close to zero", type);
  return !fit;
}

// What a compiler of today writes is full of these, so only the first few of a function are listed.
static void report_inexact(Parser *p, const Token *literal, TypeId type, FloatBits nearest) {
  enum { MOST_LISTED = 32 };
  const GlobalId owner = p->body ? p->body->function : GLOBAL_NONE;
  p->inexact_count = owner == p->inexact_owner ? p->inexact_count + 1 : 1;
  p->inexact_owner = owner;
  if (p->inexact_count > MOST_LISTED || p->file->readers & WITH_TYPED_FLOATS)
    return;
  report(p->findings, RULE_INEXACT_DECIMAL, EXCEPT(WITH_TYPED_FLOATS), site_at(pos_of(p, literal->start)),
         type < TY_DOUBLE ? "%T cannot hold %S exactly" : "%T takes %S, a decimal, only from LLVM 23 on",
         type, token_source(literal));
  note_nearest(p, literal, type, nearest);
}

// Up to LLVM 22 it is read as a double, which a narrower type must hold exactly and a wider one refuses.
static FloatBits decimal_float(Parser *p, const Token *literal, TypeId type) {
  const uint64_t written = decimal_to_double(token_source(literal));
  FloatBits bits = {type < TY_DOUBLE ? narrow_double(written, type) : written, 0};
  const bool is_exact = type == TY_DOUBLE || (type < TY_DOUBLE && widen_to_double(bits.low, type) == written);
  const bool is_extreme = !(written << 1) || written << 1 == DOUBLE_INFINITY << 1;
  if (LIKELY(is_exact && !is_extreme))
    return bits;
  if (round_literal(p, literal, type, is_exact ? WITH_TYPED_FLOATS : ALL_RELEASES, &bits) && !is_exact)
    report_inexact(p, literal, type, bits);
  return bits;
}

static FloatBits float_bits(Parser *p, const Token *literal, TypeId type) {
  const Str text = token_source(literal);
  const Str body = str_after(text, text.data[0] == '+' || text.data[0] == '-');
  const bool is_hex = str_starts_with(body, STR("0x"));
  if (is_digit(body.data[0]) && !(is_hex && str_has(body, '.')))
    return is_hex ? lettered_float(p, literal, type) : decimal_float(p, literal, type);
  if (body.data[0] == 'f')
    return bit_pattern(p, literal, type);
  report_construct(p->findings, pos_of(p, literal->start), WITH_TYPED_FLOATS,
                   is_hex ? "a hexadecimal literal with a point" : "a word for infinity or NaN");
  FloatBits bits = {0};
  round_literal(p, literal, type, ALL_RELEASES, &bits);
  return bits;
}

ValueId float_literal(Parser *p, const Token *literal, TypeId type) {
  if (LIKELY(type_is_float(type)))
    return constant_float(p->module, type, float_bits(p, literal, type));
  complain(p, RULE_LITERAL, pos_of(p, literal->start), "%S is a floating-point number, but the type is %T",
           token_source(literal), type);
  if (type_is_integer(p->module, type) && literal->start[1] == 'x' && !str_has(token_source(literal), '.'))
    report_note(p->findings, site_at(POS_NONE), "a hexadecimal integer is written u%S",
                token_source(literal));
  return constant_poison(p->module, type);
}
