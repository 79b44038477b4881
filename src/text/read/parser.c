// Setting up a parser, its errors, and the smallest pieces of the grammar.
#include "text/read/parser.h"

void parser_take_layout(Parser *p) {
  layout_init(&p->layout, p->module, p->arena);
  if (p->file->readers & EXCEPT(WITH_CODE_SPACES)) // LLVM 7 reads the layout's `P`, but does not go by it
    p->layout.program_space = 0;
}

Parser *parser_new(TextFile *file, Findings *findings, Arena *arena) {
  Parser *const p = ARENA_NEW(arena, Parser, 1);
  p->file = file;
  p->module = p->lexer.module = file->module;
  p->findings = findings;
  p->plain_nodes = file->plain_nodes;
  p->arena = p->lexer.arena = arena;
  for (uint32_t i = 0; i < LANDMARK_COUNT; i++)
    p->landmarks[i] = POS_NONE;
  parser_take_layout(p);
  return p;
}

void parser_restart(Parser *p, const char *at) {
  p->depth = 0;
  p->complained = false;
  p->types.count = p->values.count = p->words.count = 0;
  p->attrs.count = p->attr_sets.count = p->attachments.count = p->group_numbers.count = 0;
  lexer_seek(&p->lexer, at);
}

void parser_take_over(Parser *p, const Parser *from) {
  for (uint32_t i = 0; i < LANDMARK_COUNT; i++)
    mark(p, (Landmark)i, from->landmarks[i]);
  if (from->lexer.first_block_comment)
    mark(p, FIRST_BLOCK_COMMENT, from->lexer.first_block_comment - 1);
  ARRAY_APPEND(p->arena, &p->block_addresses, from->block_addresses.items, from->block_addresses.count);
  ARRAY_APPEND(p->arena, &p->use_list_orders, from->use_list_orders.items, from->use_list_orders.count);
  ARRAY_APPEND(p->arena, &p->deferred, from->deferred.items, from->deferred.count);
}

void complain(Parser *p, Rule rule, Pos pos, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_with(p->findings, rule, ALL_RELEASES, site_at(pos), format, arguments);
  va_end(arguments);
  p->complained = true;
}

void fail(Parser *p, Rule rule, Pos pos, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_with(p->findings, rule, ALL_RELEASES, site_at(pos), format, arguments);
  va_end(arguments);
  guard_fail();
}

Token peek_token(Parser *p) {
  const char *const start = token(p)->start;
  advance(p);
  const Token next = *token(p);
  lexer_seek(&p->lexer, start);
  return next;
}

// The size of a terminal's colour code, such as `ESC[1;31m`, or 0.
static size_t colour_code_size(const char *at) {
  const size_t digits = at[0] == '\33' && at[1] == '[' ? 2 + strspn(at + 2, "0123456789;") : 0;
  return digits && at[digits] == 'm' ? digits + 1 : 0;
}

static _Noreturn void fail_invalid(Parser *p, const Token *found) {
  const char *const at = token_source(found).data;
  const uint8_t byte = (uint8_t)*at;
  if (colour_code_size(at)) {
    complain(p, RULE_SYNTAX, here(p), "U+001B starts a terminal's colour code; delete that");
    report_replacement(p->findings, colour_code_size(at), STR(""));
  } else if (byte < ' ' || byte == 0x7F) {
    Buffer code = {.arena = p->arena};
    put_hex(&code, byte, 4);
    complain(p, RULE_SYNTAX, here(p), "U+%S is an invisible control character", buffer_str(&code));
  } else {
    complain(p, RULE_SYNTAX, here(p), "%S", found->text);
    if (at[0] == '/' && at[1] == '/')
      report_replacement(p->findings, 2, STR(";"));
  }
  guard_fail();
}

// Returns a guess that is ready for offers.
static Guess complain_expected(Parser *p, const char *what) {
  const Token *const found = token(p);
  if (found->kind == TOKEN_INVALID)
    fail_invalid(p, found);
  if (found->kind == TOKEN_END)
    fail(p, RULE_SYNTAX, here(p), "expected %s, found the end of the file", what);
  complain(p, RULE_SYNTAX, here(p), "expected %s, found `%S`", what, token_source(found));
  if (found->kind != TOKEN_WORD)
    guard_fail();
  return guess_for(found->text);
}

static _Noreturn void fail_with_guess(Parser *p, const Guess *guess) {
  report_guess(p->findings, guess, "`", "`");
  guard_fail();
}

void fail_expected_from(Parser *p, Vocabulary vocabulary, const char *what) {
  Guess guess = complain_expected(p, what);
  guess_among(&guess, vocabulary);
  fail_with_guess(p, &guess);
}

void fail_expected_in(Parser *p, KeywordGroup group, const char *what) {
  Guess guess = complain_expected(p, what);
  guess_in_group(&guess, group);
  fail_with_guess(p, &guess);
}

void fail_expected(Parser *p, const char *what) { fail_expected_from(p, WORDS_MODIFIER, what); }

void fail_expected_word(Parser *p, const char *word) {
  Guess guess = complain_expected(p, findings_format(p->findings, "`%s`", word));
  if (word[1])
    guess_offer(&guess, str_of(word));
  else
    guess_among(&guess, WORDS_MODIFIER);
  fail_with_guess(p, &guess);
}

void fail_expected_token(Parser *p, TokenKind kind) { fail_expected_word(p, (char[]){(char)kind, '\0'}); }

void fail_in_list(Parser *p, TokenKind close) {
  fail_expected(p, findings_format(p->findings, "`,` or `%s`", (char[]){(char)close, '\0'}));
}

void complain_of_type(Parser *p, Pos pos, Str value, TypeId written, TypeId actual, Pos other) {
  report(p->findings, RULE_WRITTEN_TYPE, findings_compare_types(p->findings, written, actual), site_at(pos),
         "%S has the type %T, but is used as %T", value, actual, written);
  if (other != POS_NONE)
    report_note(p->findings, site_at(other), "%S is defined here", value);
  p->complained = true;
}

// The token as 64 bits with a sign; false if it needs more.
static bool token_magnitude(Parser *p, uint64_t *magnitude, bool *negative) {
  if (!at(p, TOKEN_INTEGER))
    fail_expected(p, "an integer");
  *magnitude = token(p)->number;
  *negative = token(p)->negative;
  if (!token(p)->wide)
    return true;
  BigInt number = token_bigint(p->arena, token(p));
  *negative = bigint_is_negative(number);
  number = *negative ? bigint_negate(p->arena, number) : number;
  *magnitude = number.words[0];
  return bigint_signed_bits(number) <= 65;
}

uint64_t parse_unsigned(Parser *p, uint64_t maximum) {
  uint64_t number = 0;
  bool negative = false;
  if (!token_magnitude(p, &number, &negative) || negative || number > maximum)
    fail(p, RULE_LITERAL, here(p), "expected a number from 0 to %U, found %S", maximum,
         token_source(token(p)));
  advance(p);
  return number;
}

int64_t parse_signed(Parser *p, int64_t minimum, int64_t maximum) {
  uint64_t number = 0;
  bool negative = false;
  if (!token_magnitude(p, &number, &negative) ||
      number > (negative ? 0 - (uint64_t)minimum : (uint64_t)maximum))
    fail(p, RULE_LITERAL, here(p), "expected a number from %D to %D, found %S", minimum, maximum,
         token_source(token(p)));
  advance(p);
  return (int64_t)(negative ? 0 - number : number);
}

Str parse_string(Parser *p) {
  if (!at(p, TOKEN_STRING))
    fail_expected(p, "a string in quotes");
  const Str text = token(p)->text;
  advance(p);
  return text;
}

StrId parse_interned_string(Parser *p) { return module_intern(p->module, parse_string(p)); }

Align parse_alignment(Parser *p) {
  const Pos pos = here(p);
  const uint64_t bytes = parse_unsigned(p, 1ULL << ALIGNMENT_LOG2_LIMIT);
  if (!is_power_of_two(bytes))
    fail(p, RULE_LITERAL, pos, "an alignment must be a power of two, and %U is not", bytes);
  return align_of_bytes(bytes);
}

static uint32_t parse_symbolic_address_space(Parser *p) {
  needs(p, SINCE(16), "an address space given by a letter");
  const Pos pos = here(p);
  const Str name = parse_string(p);
  if (str_is(name, "A"))
    return p->layout.alloca_space;
  if (str_is(name, "G"))
    return p->layout.globals_space;
  if (!str_is(name, "P"))
    fail(p, RULE_LITERAL, pos, "expected the address space \"A\", \"G\" or \"P\", found \"%S\"", name);
  return p->layout.program_space;
}

uint32_t parse_address_space(Parser *p, uint32_t otherwise) {
  if (!accept_word(p, "addrspace"))
    return otherwise;
  expect(p, '(');
  const uint32_t space = at(p, TOKEN_STRING) ? parse_symbolic_address_space(p)
                                             : (uint32_t)parse_unsigned(p, ADDRESS_SPACE_LIMIT);
  expect(p, ')');
  return space;
}
