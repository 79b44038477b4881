// The tokens of old text as an array, how they nest, and how old they can be.
#include "text/old/old_text.h"

#include "support/pattern.h"

enum { TOO_RECENT = 140, HASH_BASE = 0x1E3779B1 };

// Words by which the text of a later release gives itself away.
static const struct {
  char word[20];
  Vintage first;
} datable_words[] = {
    {"landingpad", 30},
    {"resume", 30},
    {"atomicrmw", 30},
    {"cmpxchg", 30},
    {"fence", 30},
    {"atomic", 30},
    {"attributes", 33},
    {"addrspacecast", 34},
    {"comdat", 35},
    {"nonnull", 35},
    {"distinct", 36},
    {"norecurse", 38},
    {"source_filename", 39},
    {"local_unnamed_addr", 39},
    {"syncscope", 50},
    {"dso_local", 60},
    {"fneg", 80},
    {"immarg", 90},
    {"freeze", 100},
    {"noundef", 110},
    {"poison", 120},
    {"mustprogress", 120},
    {"elementtype", 130},
    {"no_cfi", 140},
    {"ptr", 150},
};

static Vintage vintage_of_word(Str word) {
  for (size_t i = 0; i < COUNT_OF(datable_words); i++) {
    if (datable_words[i].word[0] == word.data[0] && str_is(word, datable_words[i].word))
      return datable_words[i].first;
  }
  return 0;
}

static void date(OldText *old, Vintage first) {
  old->earliest = first > old->earliest ? first : old->earliest;
}

static bool is_global_prefix(const Token *token) {
  static const char others[][16] = {"global", "constant", "thread_local", "addrspace"};
  for (size_t i = 0; i < COUNT_OF(others); i++) {
    if (str_is(token->text, others[i]))
      return true;
  }
  return meaning_in(token->meaning, GROUP_LINKAGE) || meaning_in(token->meaning, GROUP_VISIBILITY) ||
         meaning_in(token->meaning, GROUP_DLL) || meaning_in(token->meaning, GROUP_UNNAMED_ADDR);
}

static OldToken old_token(const OldText *old, const Token *token) {
  const bool is_word = token->kind == TOKEN_WORD;
  const bool has_name =
      token->kind == TOKEN_LOCAL || token->kind == TOKEN_GLOBAL || token->kind == TOKEN_METADATA;
  OldToken result = {
      .kind = (uint8_t)token->kind,
      .opcode = is_word ? token->meaning->opcode : OP_NONE,
      .is_simple_type = is_word && token->meaning->type,
      .is_float_type = is_word && type_is_float(token->meaning->type),
      .is_attribute = is_word && token->meaning->attribute,
      .is_global_prefix = is_word && is_global_prefix(token),
      .start = (Pos)(token->start - old->input.data),
      .end = (Pos)(token->end - old->input.data),
      .number = has_name ? module_intern(old->module, token->text) : (uint32_t)token->number,
  };
  if (*token->start == '\\' && is_digit(token->start[1])) {
    result.kind = TOKEN_UP_REFERENCE;
    result.number = 0;
    for (result.end = result.start + 1; is_digit(old->input.data[result.end]); result.end++)
      result.number =
          min_u32(result.number * 10 + (uint32_t)(old->input.data[result.end] - '0'), NESTING_LIMIT);
  }
  return result;
}

static void look_at_gap(OldText *old, OldToken *token) {
  const Pos from = ARRAY_LAST(&old->tokens).end;
  const Str gap = {old->input.data + from, token->start - from};
  token->starts_line = old->tokens.count == 1 || str_has(gap, '\n');
  for (size_t i = 0; !old->counts_uses && i < gap.size; i++)
    old->counts_uses = str_starts_with(str_after(gap, i), STR("[#uses="));
}

static bool closes(TokenKind close, TokenKind open) {
  return (open == '(' && close == ')') || (open == '[' && close == ']') || (open == '{' && close == '}') ||
         (open == '<' && close == '>');
}

// Returns the bracket that the next token is in.
static uint32_t add_token(OldText *old, OldToken token, uint32_t open) {
  const uint32_t index = old->tokens.count;
  look_at_gap(old, &token);
  token.hash = ARRAY_LAST(&old->tokens).hash * HASH_BASE +
               hash_bytes(old->input.data + token.start, token.end - token.start);
  if (closes((TokenKind)token.kind, kind_at(old, open))) {
    token.partner = open;
    old->tokens.items[open].partner = index;
    open = token_at(old, open)->parent;
  }
  token.parent = open;
  ARRAY_PUSH(old->arena, &old->tokens, token);
  ARRAY_PUSH(old->arena, &old->hash_powers, ARRAY_LAST(&old->hash_powers) * HASH_BASE);
  return token.kind == '(' || token.kind == '[' || token.kind == '{' || token.kind == '<' ? index : open;
}

uint32_t first_operand(const OldText *old, uint32_t at) {
  while (word_at(old, at, "inbounds") || word_at(old, at, "atomic") || word_at(old, at, "volatile"))
    at++;
  return at + (kind_at(old, at) == '(');
}

static bool has_explicit_type(const OldText *old, uint32_t opcode) {
  const TokenSpan type = type_from(old, first_operand(old, opcode + 1));
  return !span_is_empty(type) && kind_at(old, type.end) == ',';
}

static void date_by_syntax(OldText *old, uint32_t at) {
  const OldToken *const token = token_at(old, at);
  if ((token->opcode == OP_LOAD || token->opcode == OP_GETELEMENTPTR) && has_explicit_type(old, at))
    date(old, 37);
  if (token->kind == TOKEN_METADATA && kind_at(old, at + 1) == '(')
    date(old, 36);
  if (token->kind == TOKEN_METADATA_NUMBER && kind_at(old, at + 1) == '=' && kind_at(old, at + 2) == '!')
    date(old, 36);
  if (token->is_attribute && kind_at(old, at + 1) == '(' && word_at(old, at, "sret"))
    date(old, 120);
}

bool old_tokenize(OldText *old) {
  Lexer *const lexer = ARENA_NEW(old->arena, Lexer, 1);
  lexer->module = old->module;
  lexer->arena = old->arena;
  ARRAY_PUSH(old->arena, &old->tokens, (OldToken){0});
  ARRAY_PUSH(old->arena, &old->hash_powers, 1);
  uint32_t open = 0;
  do {
    lexer_seek(lexer, old->input.data + ARRAY_LAST(&old->tokens).end);
    if (lexer->token.kind == TOKEN_WORD)
      date(old, vintage_of_word(lexer->token.text));
    OldToken token = old_token(old, &lexer->token);
    token.end = token.kind == TOKEN_END ? token.start : max_u32(token.end, token.start + 1);
    open = add_token(old, token, open);
  } while (lexer->token.kind != TOKEN_END && old->earliest < TOO_RECENT);
  for (uint32_t at = 1; at < old->tokens.count && old->earliest < TOO_RECENT; at++)
    date_by_syntax(old, at);
  return old->earliest < TOO_RECENT;
}

Str name_at(const OldText *old, uint32_t at) {
  const TokenKind kind = kind_at(old, at);
  const bool has_name = kind == TOKEN_LOCAL || kind == TOKEN_GLOBAL || kind == TOKEN_METADATA;
  return module_string(old->module, has_name ? (StrId)token_at(old, at)->number : STR_EMPTY);
}

static bool ends_list(const OldText *old, uint32_t at) {
  const OldToken *const token = token_at(old, at);
  return token->kind == TOKEN_END ||
         (token->partner && token->partner < at && token->kind != TOKEN_UP_REFERENCE);
}

uint32_t end_of_item(const OldText *old, uint32_t at) {
  do
    at = ends_list(old, at) ? at : after_group(old, at);
  while (!ends_list(old, at) && kind_at(old, at) != ',' && !token_at(old, at)->starts_line);
  return at;
}

uint32_t end_of_line(const OldText *old, uint32_t at) {
  for (at = end_of_item(old, at); kind_at(old, at) == ',';)
    at = end_of_item(old, at + 1);
  return at;
}

static bool starts_statement(const OldText *old, uint32_t at) {
  const OldToken *const token = token_at(old, at);
  if (token->kind != TOKEN_WORD)
    return token->kind == TOKEN_LABEL || token->kind == TOKEN_LABEL_NUMBER ||
           (token->kind != TOKEN_STRING && kind_at(old, at + 1) == '=');
  return token->parent ? token->opcode || word_at(old, at, "tail")
                       : pattern_is("{define,declare,module,attributes,target,deplibs,source_filename}",
                                    source_at(old, at));
}

uint32_t end_of_statement(const OldText *old, uint32_t at) {
  const uint32_t end = end_of_line(old, at);
  do
    at = after_group(old, at);
  while (at < end && !starts_statement(old, at));
  return min_u32(at, end);
}

// Attributes once followed the parameters of a function type.
static uint32_t after_suffix(const OldText *old, uint32_t at) {
  uint32_t next = at;
  while (kind_at(old, at - 1) == ')' && may_be_attribute(old, next))
    next = after_group(old, next);
  if (word_at(old, next, "addrspace") && kind_at(old, next + 1) == '(')
    next = after_group(old, next + 1);
  if (kind_at(old, next) == '*')
    return after_group(old, next);
  return kind_at(old, at) == '(' && token_at(old, at)->partner ? after_group(old, at) : at;
}

uint32_t end_of_type(const OldText *old, uint32_t at) {
  const OldToken *const token = token_at(old, at);
  const bool is_bracket = (token->kind == '{' || token->kind == '[' || token->kind == '<') && token->partner;
  if (!is_bracket && !token->is_simple_type && !local_at(old, at) && token->kind != TOKEN_UP_REFERENCE &&
      !word_at(old, at, "opaque"))
    return at;
  uint32_t end = after_group(old, at);
  for (uint32_t next = 0; (next = after_suffix(old, end)) != end;)
    end = next;
  return end;
}
