#include "text/read/lexer.h"

#include "text/scan.h"

static const char *input_end(const Lexer *lexer) {
  return lexer->module->input.data + lexer->module->input.size;
}

static void finish(Token *token, TokenKind kind, const char *end) {
  token->kind = kind;
  token->end = end;
}

static COLD void invalid(Token *token, const char *end, const char *problem) {
  token->text = str_of(problem);
  finish(token, TOKEN_INVALID, end);
}

// `\\` is a backslash and `\XX` a byte. Any other backslash stands for itself.
static NOINLINE Str unescape(Arena *arena, Str text) {
  char *const bytes = arena_alloc(arena, text.size + INPUT_PADDING);
  size_t size = 0;
  for (const char *at = text.data; at < text.data + text.size; at++) {
    const bool escape = at[0] == '\\';
    if (escape && char_is(at[1], CHAR_HEX_DIGIT) && char_is(at[2], CHAR_HEX_DIGIT)) {
      bytes[size++] = (char)(hex_digit_value(at[1]) << 4 | hex_digit_value(at[2]));
      at += 2;
    } else {
      bytes[size++] = at[0];
      at += escape && at[1] == '\\';
    }
  }
  return (Str){bytes, size};
}

static NOINLINE void lex_quoted(Lexer *lexer, TokenKind kind, const char *quote) {
  Token *const token = &lexer->token;
  const char *at = SKIP_TO(quote + 1, "\"\\");
  const bool plain = *at == '"';
  if (!plain)
    at = memchr(at, '"', (size_t)(input_end(lexer) - at));
  if (!at) {
    invalid(token, input_end(lexer), "this string has no closing quote");
    return;
  }
  token->text = plain ? str_between(quote + 1, at) : unescape(lexer->arena, str_between(quote + 1, at));
  const bool is_label = kind == TOKEN_STRING && at[1] == ':';
  finish(token, is_label ? TOKEN_LABEL : kind, at + 1 + is_label);
  if (!plain && token->kind != TOKEN_STRING && str_has(token->text, '\0'))
    invalid(token, token->end, "a name cannot contain a NUL byte");
}

static const char *skip_digits(const char *at) {
  while (is_digit(*at))
    at++;
  return at;
}

static NOINLINE const char *read_many_digits(Token *token, const char *first) {
  enum { SAFE_DIGITS = 19 };
  const char *at = first;
  uint64_t number = 0;
  for (; is_digit(*at); at++)
    number = number * 10 + (uint64_t)(*at - '0');
  token->number = number;
  token->wide = UNLIKELY(at - first > SAFE_DIGITS) && !str_to_u64(str_between(first, at), &number);
  return at;
}

// Sets `number` and `wide`. There is at least one digit.
static inline const char *read_digits(Token *token, const char *first) {
  uint32_t number = 0;
  const uint32_t count = scan_digits(first, &number);
  if (UNLIKELY(!count))
    return read_many_digits(token, first);
  token->number = number;
  token->wide = false;
  return first + count;
}

static inline void lex_id(Token *token, TokenKind kind, const char *digits) {
  finish(token, kind, read_digits(token, digits));
  if (UNLIKELY(token->wide || token->number > UINT32_MAX))
    invalid(token, token->end, "this number is too large for a name");
}

static NOINLINE void lex_name(Lexer *lexer, TokenKind kind, const char *at) {
  Token *const token = &lexer->token;
  if (is_digit(*at) && kind != TOKEN_COMDAT) {
    lex_id(token, (TokenKind)(kind + 1), at);
  } else if (LIKELY(char_is(*at, CHAR_NAME) && !is_digit(*at))) {
    finish(token, kind, skip_class(at, CHAR_NAME));
    token->text = str_between(at, token->end);
  } else if (*at == '"') {
    lex_quoted(lexer, kind, at);
  } else {
    invalid(token, at, "a name must follow here");
  }
}

static NOINLINE void lex_metadata(Lexer *lexer, const char *first) {
  Token *const token = &lexer->token;
  if (is_digit(*first)) {
    lex_id(token, TOKEN_METADATA_NUMBER, first);
    return;
  }
  const char *at = skip_class(first, CHAR_NAME);
  const bool plain = *at != '\\';
  while (*at == '\\')
    at = skip_class(at + 1, CHAR_NAME);
  token->text = plain ? str_between(first, at) : unescape(lexer->arena, str_between(first, at));
  finish(token, at == first ? '!' : TOKEN_METADATA, at);
}

// Any run of name characters is a label if a colon follows.
static bool lex_label(Token *token, const char *from) {
  const char *const colon = skip_class(from, CHAR_NAME);
  if (*colon != ':')
    return false;
  token->text = str_between(token->start, colon);
  finish(token, TOKEN_LABEL, colon + 1);
  return true;
}

static const char *skip_hex_digits(const char *at) {
  while (char_is(*at, CHAR_HEX_DIGIT))
    at++;
  return at;
}

static bool is_hex_integer(Str word) {
  return word.size > 3 && (str_starts_with(word, STR("u0x")) || str_starts_with(word, STR("s0x"))) &&
         skip_hex_digits(word.data + 3) == word.data + word.size;
}

static bool is_bit_pattern(Str word) {
  return word.size > 3 && str_starts_with(word, STR("f0x")) &&
         skip_hex_digits(word.data + 3) == word.data + word.size;
}

static NOINLINE void lex_unusual_word(Lexer *lexer) {
  Token *const token = &lexer->token;
  token->end = skip_class(token->start, CHAR_KEYWORD);
  token->text = token_source(token);
  if (is_hex_integer(token->text)) {
    token->negative = false;
    token->wide = true;
    token->kind = TOKEN_INTEGER;
  } else if (is_bit_pattern(token->text)) {
    token->kind = TOKEN_FLOAT;
  } else {
    token->meaning = meaning_of(&lexer->meanings, lexer->module, lexer->arena, token->text);
  }
}

static NOINLINE void lex_word(Lexer *lexer, const char *first) {
  Token *const token = &lexer->token;
  const char *const end = skip_class(first, CHAR_NAME);
  token->text = str_between(first, end);
  if (*end == ':') {
    finish(token, TOKEN_LABEL, end + 1);
    return;
  }
  finish(token, TOKEN_WORD, end);
  const Meaning *const known = meaning_at_hand(&lexer->meanings, token->text);
  if (LIKELY(known))
    token->meaning = known;
  else
    lex_unusual_word(lexer);
}

static const char *skip_exponent(const char *at, char letter) {
  const char *const digits = at + 1 + (at[1] == '+' || at[1] == '-');
  return (*at | 0x20) == letter && is_digit(*digits) ? skip_digits(digits) : at;
}

static void lex_fraction(Token *token, const char *point) {
  finish(token, TOKEN_FLOAT, skip_exponent(skip_digits(point + 1), 'e'));
}

// `0x1.8p3`, from after any sign.
static bool lex_hex_fraction(Token *token, const char *at) {
  const char *const point = memcmp(at, "0x", 2) == 0 ? skip_hex_digits(at + 2) : at;
  if (point <= at + 2 || *point != '.')
    return false;
  const char *const exponent = skip_hex_digits(point + 1);
  if (skip_exponent(exponent, 'p') == exponent)
    return false;
  finish(token, TOKEN_FLOAT, skip_exponent(exponent, 'p'));
  return true;
}

// `inf`, `qnan`, `nan(0x1)` and `snan(0x1)`, from after the sign.
static bool lex_named_float(Token *token, const char *at) {
  const Str word = str_between(at, skip_class(at, CHAR_KEYWORD));
  const char *end = at + word.size;
  if ((str_is(word, "nan") || str_is(word, "snan")) && memcmp(end, "(0x", 3) == 0 &&
      char_is(end[3], CHAR_HEX_DIGIT) && *skip_hex_digits(end + 3) == ')')
    end = skip_hex_digits(end + 3) + 1;
  else if (!str_is(word, "inf") && !str_is(word, "qnan"))
    return false;
  finish(token, TOKEN_FLOAT, end);
  return true;
}

static void lex_hex_float(Token *token, const char *at) {
  at += *at && strchr("HKLMR", *at);
  if (char_is(*at, CHAR_HEX_DIGIT))
    finish(token, TOKEN_FLOAT, skip_hex_digits(at));
  else
    invalid(token, at, "hexadecimal digits must follow `0x`");
}

// The digits up to `at` turn out to be more than an integer.
static NOINLINE void lex_number_tail(Token *token, const char *at) {
  if (*at == ':' && !token->negative) {
    lex_id(token, TOKEN_LABEL_NUMBER, token->start);
    token->end++;
  } else if (lex_label(token, at) || lex_hex_fraction(token, token->start + token->negative)) {
    return;
  } else if (*at == '.') {
    lex_fraction(token, at);
  } else if (*at == 'x' && at == token->start + 1 && *token->start == '0') {
    lex_hex_float(token, at + 1);
  }
}

static NOINLINE void lex_number(Token *token, const char *digits) {
  token->negative = digits != token->start;
  finish(token, TOKEN_INTEGER, read_digits(token, digits));
  if (UNLIKELY(*token->end == ':' || char_is(*token->end, CHAR_NAME)))
    lex_number_tail(token, token->end);
}

static NOINLINE void lex_rare(Lexer *lexer, const char *at) {
  Token *const token = &lexer->token;
  if (*at == '-' && is_digit(at[1]))
    lex_number(token, at + 1);
  else if (lex_label(token, at) || ((*at == '+' || *at == '-') &&
                                    (lex_named_float(token, at + 1) || lex_hex_fraction(token, at + 1))))
    return;
  else if (*at == '$')
    lex_name(lexer, TOKEN_COMDAT, at + 1);
  else if (*at == '^' && is_digit(at[1]))
    lex_id(token, TOKEN_SUMMARY_NUMBER, at + 1);
  else if (*at == '+' && is_digit(at[1]) && *skip_digits(at + 1) == '.')
    lex_fraction(token, skip_digits(at + 1));
  else if (!memcmp(at, "...", 3))
    finish(token, TOKEN_DOTS, at + 3);
  else
    invalid(token, at + 1,
            (unsigned char)*at < 0x80 ? "this character has no meaning here"
                                      : "a name with characters beyond ASCII must be in quotes");
}

static NOINLINE void lex_hash(Lexer *lexer, const char *at) {
  lex_name(lexer, TOKEN_HASH, at);
  if (lexer->token.kind == TOKEN_HASH && *at != '"')
    lexer->token.meaning = meaning_of(&lexer->meanings, lexer->module, lexer->arena, lexer->token.text);
}

static const char *skip_line(const char *at, const char *end) {
  do
    at = SKIP_TO(at + 1, "\n\r");
  while (!*at && at < end);
  return at;
}

// As in LLVM, a `*` uses up the character after it, so `**/` closes nothing.
const char *skip_block_comment(const char *at, const char *end) {
  for (at += 2; at + 1 < end; at++) {
    if (at[0] == '*' && *++at == '/')
      return at + 1;
  }
  return NULL;
}

static COLD void lex_slash(Lexer *lexer, const char **at) {
  const char *const after = (*at)[1] == '*' ? skip_block_comment(*at, input_end(lexer)) : NULL;
  if (!after && (*at)[1] == '*')
    invalid(&lexer->token, input_end(lexer),
            "this comment has no closing `*/`, and LLVM does not take `**/` for one");
  else if (!after)
    invalid(&lexer->token, *at + 1, "a comment starts with `;`");
  else if (!lexer->first_block_comment)
    lexer->first_block_comment = (Pos)(*at - lexer->module->input.data) + 1;
  *at = after;
}

typedef enum Start {
  START_RARE,
  START_SPACE,
  START_NUL,
  START_COMMENT,
  START_SLASH,
  START_PUNCTUATION,
  START_WORD,
  START_DIGIT,
  START_LOCAL,
  START_GLOBAL,
  START_METADATA,
  START_HASH,
  START_QUOTE,
} Start;

#define TWICE(x) x, x
#define TEN_TIMES(x) TWICE(x), TWICE(x), TWICE(x), TWICE(x), TWICE(x)
#define FOR_EACH_LETTER(x) TEN_TIMES(x), TEN_TIMES(x), TWICE(x), TWICE(x), TWICE(x)

// clang-format off
static const uint8_t starts[256] = {
    ['\0'] = START_NUL, [' '] = START_SPACE, ['\t'] = START_SPACE, ['\n'] = START_SPACE, ['\r'] = START_SPACE,
    [';'] = START_COMMENT, ['/'] = START_SLASH,
    ['('] = START_PUNCTUATION, [')'] = START_PUNCTUATION, ['['] = START_PUNCTUATION, [']'] = START_PUNCTUATION,
    ['{'] = START_PUNCTUATION, ['}'] = START_PUNCTUATION, ['<'] = START_PUNCTUATION, ['>'] = START_PUNCTUATION,
    ['='] = START_PUNCTUATION, [','] = START_PUNCTUATION, ['*'] = START_PUNCTUATION, ['|'] = START_PUNCTUATION,
    [':'] = START_PUNCTUATION,
    ['A'] = FOR_EACH_LETTER(START_WORD), ['a'] = FOR_EACH_LETTER(START_WORD), ['_'] = START_WORD,
    ['0'] = TEN_TIMES(START_DIGIT),
    ['%'] = START_LOCAL, ['@'] = START_GLOBAL, ['!'] = START_METADATA, ['#'] = START_HASH, ['"'] = START_QUOTE,
};
// clang-format on

// Returns null if that ends the token too.
static NOINLINE const char *skip_blanks(Lexer *lexer, const char *at) {
  while (at) {
    lexer->token.start = at;
    switch (starts[(unsigned char)*at]) {
    case START_SPACE: at += max_u32(lowest_bit(~scan_set(at, " ", 1)), 1); break;
    case START_COMMENT: at = skip_line(at, input_end(lexer)); break;
    case START_SLASH: lex_slash(lexer, &at); break;
    case START_NUL:
      finish(&lexer->token, TOKEN_END, at);
      at = at < input_end(lexer) ? at + 1 : NULL;
      break;
    default: return at;
    }
  }
  return NULL;
}

static NOINLINE void lex_after_blanks(Lexer *lexer, const char *at) {
  at = skip_blanks(lexer, at);
  if (at)
    lexer_seek(lexer, at);
}

// This saves no registers, and each kind of token ends in a jump to a function of its own.
void lexer_seek(Lexer *lexer, const char *at) {
  Token *const token = &lexer->token;
  // The usual gaps are a space, and a new line with the usual indentation.
  if (LIKELY(*at == ' ')) {
    at++;
    KEEP_BRANCH();
  } else if (*at == '\n') {
    at += memcmp(at + 1, "  ", 2) == 0 ? 3 : 1;
  }
  token->start = at;
  token->meaning = &no_meaning;
  switch (starts[(unsigned char)*at]) {
  case START_PUNCTUATION: finish(token, (TokenKind)*at, at + 1); break;
  case START_WORD: lex_word(lexer, at); break;
  case START_DIGIT: lex_number(token, at); break;
  case START_LOCAL: lex_name(lexer, TOKEN_LOCAL, at + 1); break;
  case START_GLOBAL: lex_name(lexer, TOKEN_GLOBAL, at + 1); break;
  case START_METADATA: lex_metadata(lexer, at + 1); break;
  case START_HASH: lex_hash(lexer, at + 1); break;
  case START_QUOTE: lex_quoted(lexer, TOKEN_STRING, at); break;
  case START_RARE: lex_rare(lexer, at); break;
  default: lex_after_blanks(lexer, at); break;
  }
}

BigInt token_bigint(Arena *arena, const Token *token) {
  const Str text = str_between(token->start + token->negative, token->end);
  if (is_digit(text.data[0])) {
    const BigInt magnitude = bigint_parse(arena, text, 10);
    return token->negative ? bigint_negate(arena, magnitude) : magnitude;
  }
  // In `s0x...` the highest bit that is set is the sign.
  const BigInt bits = bigint_parse(arena, str_after(text, 3), 16);
  const uint32_t length = bigint_signed_bits(bits) - 1;
  const bool is_signed = text.data[0] == 's' && length > 0;
  return is_signed ? bigint_wrap_signed(arena, bits, length) : bits;
}

// Whether a `;` comment that starts from `from` on holds the character at `at`.
static bool is_in_comment(const char *from, const char *at) {
  for (; at - from >= SCAN_WIDTH; at -= SCAN_WIDTH) {
    const uint32_t found = scan_set(at - SCAN_WIDTH, ";\n\r", 3);
    if (found)
      return (at - SCAN_WIDTH)[bit_length(found) - 1] == ';';
  }
  const uint32_t found = scan_set(from, ";\n\r", 3) & (uint32_t)low_bits((uint32_t)(at - from));
  return found && from[bit_length(found) - 1] == ';';
}

static inline const char *skip_to_brace_or_quote(const char *at, const char *end) {
  for (; at < end; at += 2 * SCAN_WIDTH) {
    const uint32_t found = scan_set(at, "{}\"/", 4) | scan_set(at + SCAN_WIDTH, "{}\"/", 4) << SCAN_WIDTH;
    if (found)
      return at + lowest_bit(found);
  }
  return end;
}

// Comments are many and seldom hold anything of note, so it looks back for one only when it has found that.
const char *find_closing_brace(Str input, const char *from) {
  const char *const end = input.data + input.size;
  size_t depth = 1;
  for (const char *at = NULL; from && (at = skip_to_brace_or_quote(from, end)) < end;) {
    if (is_in_comment(from, at)) {
      from = skip_line(at, end);
    } else if (*at == '"') {
      at = memchr(at + 1, '"', (size_t)(end - at - 1));
      from = at ? at + 1 : NULL;
    } else if (*at == '/') {
      from = at[1] == '*' ? skip_block_comment(at, end) : at + 1;
    } else if (*at == '}' && depth == 1) {
      return at;
    } else {
      depth = *at == '{' ? depth + 1 : depth - 1;
      from = at + 1;
    }
  }
  return NULL;
}

// The next place that may be the keyword `ptr`, or null.
static const char *find_ptr_word(Str input, const char *at) {
  for (; at < input.data + input.size; at += SCAN_WIDTH) {
    for (uint32_t found = scan_set(at, "p", 1) & scan_set(at + 1, "t", 1) & scan_set(at + 2, "r", 1); found;
         found &= found - 1) {
      const char *const word = at + lowest_bit(found);
      if (!char_is(word[3], CHAR_NAME) &&
          (word == input.data || (!char_is(word[-1], CHAR_NAME) && word[-1] != '%')))
        return word;
    }
  }
  return NULL;
}

static const char *find_star(Str input, const char *at) {
  return memchr(at, '*', (size_t)(input.data + input.size - at));
}

// Reading a candidate's line as tokens tells whether it is a token itself, or lies in a comment or a string.
static bool finds_token(Lexer *lexer, const char *(*find)(Str input, const char *at)) {
  const Str input = lexer->module->input;
  for (const char *done = input.data, *at = NULL; (at = find(input, done)); done = lexer->token.start) {
    const char *line = at;
    while (line > done && line[-1] != '\n')
      line--;
    for (lexer_seek(lexer, line); lexer->token.start < at;)
      lexer_next(lexer);
    if (lexer->token.start == at)
      return true;
  }
  return false;
}

bool lexer_finds_ptr(Lexer *lexer) { return finds_token(lexer, find_ptr_word); }
bool lexer_finds_star(Lexer *lexer) { return finds_token(lexer, find_star); }
