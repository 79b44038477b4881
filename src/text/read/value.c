// Values: names, single-word constants and aggregates.
#include "text/read/grammar.h"

#include "ir/target_type.h"

static ValueId misfit(Parser *p, const Token *value, TypeId type) {
  complain(p, RULE_LITERAL, pos_of(p, value->start), "`%S` is not a value of the type %T",
           token_source(value), type);
  return constant_poison(p->module, type);
}

static bool has_zero(const Module *module, TypeId type) {
  return type_kind(module, type) != TYPE_TARGET || (target_type_info(module, type).traits & TARGET_HAS_ZERO);
}

// VALUE_NONE if the word is no constant.
static ValueId word_constant(Parser *p, const Token *value, TypeId type) {
  const Module *const module = p->module;
  const Str word = value->text;
  if (str_is(word, "null"))
    return type_is_pointer(module, type) ? constant_zero(module, type) : misfit(p, value, type);
  if (str_is(word, "true") || str_is(word, "false"))
    return type == TY_I1 ? constant_int(module, type, word.data[0] == 't') : misfit(p, value, type);
  if (type > TY_PTR)
    check_not_opaque(p, pos_of(p, value->start), type);
  if (str_is(word, "poison")) {
    report_construct(p->findings, pos_of(p, value->start), WITH_POISON, "poison");
    return type != TY_LABEL ? constant_poison(module, type) : misfit(p, value, type);
  }
  if (str_is(word, "undef"))
    return type != TY_LABEL ? constant_undef(module, type) : misfit(p, value, type);
  if (str_is(word, "zeroinitializer"))
    return type != TY_LABEL && has_zero(module, type) ? constant_zero(module, type) : misfit(p, value, type);
  if (str_is(word, "none"))
    return type == TY_TOKEN ? constant_zero(module, type) : misfit(p, value, type);
  return VALUE_NONE;
}

// VALUE_NONE if the token is no value by itself.
static inline ValueId single_token_value(Parser *p, const Token *value, TypeId type) {
  if (value->kind == TOKEN_LOCAL || value->kind == TOKEN_LOCAL_NUMBER)
    return use_local(p, value, type);
  switch (value->kind) {
  case TOKEN_INTEGER: return integer_literal(p, value, type);
  case TOKEN_GLOBAL:
  case TOKEN_GLOBAL_NUMBER: return use_global(p, value, type);
  case TOKEN_FLOAT: return float_literal(p, value, type);
  case TOKEN_WORD: return word_constant(p, value, type);
  default: return VALUE_NONE;
  }
}

void fail_nested_instruction(Parser *p, Pos pos) {
  complain(p, RULE_SYNTAX, pos, "an instruction cannot be an operand");
  report_note(p->findings, site_at(POS_NONE),
              "give it a line of its own, as `%%name = ...`, and use the name here");
  guard_fail();
}

void fail_no_value(Parser *p) {
  const Token next = peek_token(p);
  if (p->in_function && at(p, '(') && next.meaning->opcode)
    fail_nested_instruction(p, here(p));
  // A word that a value follows was meant to be its attribute.
  const bool modifies = next.start == token(p)->end + 1 && next.kind > TOKEN_DOTS;
  fail_expected_from(p, modifies ? WORDS_MODIFIER : WORDS_CONSTANT, "a value");
}

ValueId value_of_token(Parser *p, const Token *value, TypeId type) {
  const ValueId result = single_token_value(p, value, type);
  if (!result) {
    lexer_seek(&p->lexer, value->start);
    fail_no_value(p);
  }
  return result;
}

static NOINLINE ValueId parse_compound_value(Parser *p, TypeId type) {
  const Pos pos = here(p);
  const Str first = token_source(token(p));
  if (UNLIKELY(type_is_float(type)))
    check_float_spelling(p, type);
  descend(p);
  ValueId value = accept_aggregate(p, type);
  if (!value)
    value = accept_special_constant(p, type);
  if (!value)
    value = parse_constant_expression(p);
  p->depth--;
  const TypeId actual = value_type(p->module, NULL, value);
  if (actual == type)
    return value;
  complain_of_type(p, pos, str_of(findings_format(p->findings, "this `%S`", first)), type, actual, POS_NONE);
  return constant_poison(p->module, type);
}

ValueId parse_value(Parser *p, TypeId type) {
  if (UNLIKELY(type > TY_PTR && type_kind(p->module, type) == TYPE_FUNCTION))
    fail(p, RULE_MALFORMED_TYPE, here(p), "no value has the function type %T; a function's name is a pointer",
         type);
  const ValueId value = single_token_value(p, token(p), type);
  if (!value)
    return parse_compound_value(p, type);
  advance(p);
  return value;
}

ValueId parse_constant(Parser *p, TypeId type) {
  if (UNLIKELY(at_local(p)))
    fail_expected(p, "a constant");
  return parse_value(p, type);
}

static void check_element(Parser *p, Pos pos, TypeId whole, uint32_t index, TypeId written) {
  const TypeId wanted = type_element_at(p->module, whole, index);
  if (LIKELY(written == wanted || !wanted))
    return;
  report(p->findings, RULE_LITERAL, findings_compare_types(p->findings, written, wanted), site_at(pos),
         "element %u of %T has the type %T, but this is %T", index, whole, wanted, written);
  guard_fail();
}

// After the opening bracket.
static ValueId parse_elements(Parser *p, Pos pos, TypeId type, TokenKind close) {
  const uint32_t first = p->values.count;
  FOR_EACH_ITEM(p, close) {
    const Pos element_pos = here(p);
    const TypeId written = parse_type(p);
    check_element(p, element_pos, type, p->values.count - first, written);
    const ValueId element = parse_constant(p, written);
    ARRAY_PUSH(p->arena, &p->values, element);
  }
  const uint32_t count = p->values.count - first;
  p->values.count = first;
  if (count != type_length(p->module, type))
    fail(p, RULE_LITERAL, pos, "%T has %U elements, but %u are given", type, type_length(p->module, type),
         count);
  if (!count && close == ']') // LLVM does not take `[]` for zeroinitializer
    return p->file->readers & SINCE(20) ? constant_poison(p->module, type) : constant_undef(p->module, type);
  return constant_aggregate(p->module, type, count ? p->values.items + first : NULL, count);
}

static void check_kind(Parser *p, Pos pos, TypeId type, bool fits, const char *what) {
  if (!fits)
    fail(p, RULE_LITERAL, pos, "this is %s, but the type is %T", what, type);
}

static ValueId parse_struct(Parser *p, Pos pos, TypeId id, bool packed) {
  const Type *const type = type_at(p->module, id);
  check_kind(p, pos, id, type->kind == TYPE_STRUCT && !(type->flags & TYPE_PACKED) == !packed,
             packed ? "a packed struct" : "a struct that is not packed");
  check_members_known(p, pos, id);
  if ((type->flags & TYPE_OPAQUE) && !at(p, '}'))
    fail(p, RULE_LATE_TYPE, pos, "the members of %T are needed here, but none have been defined so far", id);
  const ValueId value = parse_elements(p, pos, id, '}');
  if (packed)
    expect(p, '>');
  return value;
}

static ValueId parse_text_array(Parser *p, Pos pos, TypeId id) {
  const Type *const type = type_at(p->module, id);
  const Token string = *token(p);
  const Str text = parse_string(p);
  check_kind(p, pos, id, type_is_string(p->module, id), "an array of i8");
  if (type->size == text.size)
    return constant_packed(p->module, id, text);
  complain(p, RULE_LITERAL, pos, "this string has %U bytes, but the type is %T", (uint64_t)text.size, id);
  hint_at_string(p, &string, type->size);
  return constant_poison(p->module, id);
}

static ValueId parse_splat(Parser *p, Pos pos, TypeId type) {
  report_construct(p->findings, pos, SINCE(18), "splat");
  check_kind(p, pos, type, type_is_vector(p->module, type), "a vector");
  expect(p, '(');
  const TypeId written = parse_type(p);
  const ValueId element = parse_constant(p, written);
  check_element(p, pos, type, 0, written);
  expect(p, ')');
  findings_spend(p->findings, min_u64(type_length(p->module, type), SPLAT_LIMIT) * sizeof(ValueId));
  return constant_splat(p->module, type, element);
}

ValueId accept_aggregate(Parser *p, TypeId type) {
  const Pos pos = here(p);
  const Type *const info = type_at(p->module, type);
  if (accept(p, '{'))
    return parse_struct(p, pos, type, false);
  if (accept(p, '[')) {
    check_kind(p, pos, type, info->kind == TYPE_ARRAY, "an array");
    return parse_elements(p, pos, type, ']');
  }
  if (accept(p, '<')) {
    if (accept(p, '{'))
      return parse_struct(p, pos, type, true);
    check_kind(p, pos, type, info->kind == TYPE_VECTOR && !(info->flags & TYPE_SCALABLE),
               "a vector of fixed length");
    return parse_elements(p, pos, type, '>');
  }
  if (accept_word(p, "c"))
    return parse_text_array(p, pos, type);
  return accept_word(p, "splat") ? parse_splat(p, pos, type) : VALUE_NONE;
}
