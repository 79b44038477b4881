// Splits text into tokens, one at a time. It never fails: what it cannot read becomes TOKEN_INVALID.
#ifndef IRK_TEXT_READ_LEXER_H
#define IRK_TEXT_READ_LEXER_H

#include "text/read/keyword_cache.h"

// Punctuation is its own character: = , * [ ] { } < > ( ) | : !
typedef enum TokenKind {
  TOKEN_END = 0,
  TOKEN_INVALID = 128, // text: what is wrong
  TOKEN_DOTS,
  TOKEN_WORD,    // text, meaning
  TOKEN_STRING,  // text
  TOKEN_INTEGER, // number: its magnitude, unless `wide`
  TOKEN_FLOAT,

  // Each kind with a name is followed by the same with a number.
  TOKEN_LABEL, // name:
  TOKEN_LABEL_NUMBER,
  TOKEN_LOCAL, // %name
  TOKEN_LOCAL_NUMBER,
  TOKEN_GLOBAL, // @name
  TOKEN_GLOBAL_NUMBER,
  TOKEN_METADATA, // !name
  TOKEN_METADATA_NUMBER,
  TOKEN_HASH, // #dbg_value
  TOKEN_HASH_NUMBER,

  TOKEN_COMDAT,         // $name
  TOKEN_SUMMARY_NUMBER, // ^0
} TokenKind;

typedef struct Token {
  TokenKind kind;
  bool negative;
  bool wide; // an integer that is hexadecimal or too long for `number`
  const char *start;
  const char *end;
  Str text; // without sigil, quotes or escapes; padded as the input is, and as lasting as the lexer's arena
  uint64_t number;
  const Meaning *meaning; // never null, and valid until the next token is read
} Token;

static inline Str token_source(const Token *token) { return str_between(token->start, token->end); }

// Start with {.module = ..., .arena = ...}, then call lexer_seek.
typedef struct Lexer {
  Token token;
  const Module *module;
  Arena *arena;
  Pos first_block_comment; // plus one, or 0 if none was seen
  Meanings meanings;
} Lexer;

// Reads the token that is next from there on.
void lexer_seek(Lexer *lexer, const char *at);

// Commas are the commonest token. Each caller tests for one itself, where the processor can foresee it.
static inline void lexer_next(Lexer *lexer) {
  Token *const token = &lexer->token;
  if (*token->end != ',') {
    lexer_seek(lexer, token->end);
    return;
  }
  token->kind = ',';
  token->start = token->end++;
  token->meaning = &no_meaning;
}

// The value of a TOKEN_INTEGER of any size.
BigInt token_bigint(Arena *arena, const Token *token);

// From its `/*`. Null if it is not closed.
const char *skip_block_comment(const char *at, const char *end);
// From just inside a `{`, finds the `}` that closes it without reading tokens; null if there is none.
const char *find_closing_brace(Str input, const char *from);
// Whether the token `ptr`, or `*`, is anywhere in the input. They move the lexer.
bool lexer_finds_ptr(Lexer *lexer);
bool lexer_finds_star(Lexer *lexer);

#endif
