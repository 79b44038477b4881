// Text from before LLVM 14 is respelt token by token as LLVM 14 would have it, and then given to the
// ordinary parser, which so knows nothing of old forms. Positions are mapped back afterwards.
#ifndef IRK_TEXT_OLD_OLD_TEXT_H
#define IRK_TEXT_OLD_OLD_TEXT_H

#include "text/read/lexer.h"
#include "text/text.h"

// A release as ten times its major number plus its minor one: 29 is LLVM 2.9.
typedef uint8_t Vintage;

typedef enum OldForm {
#define OLD_FORM(id, last, sign, description) OLD_##id,
#include "text/old/forms.def"
  OLD_FORM_COUNT
} OldForm;

#define TOKEN_UP_REFERENCE ((TokenKind)'\\')

// Tokens are known by their index. Number 0 stands for none, and the last is TOKEN_END.
typedef struct OldToken {
  uint8_t kind;   // TokenKind
  uint8_t opcode; // Opcode
  bool starts_line;
  bool is_simple_type;
  bool is_float_type;
  bool is_attribute;
  bool is_global_prefix; // a linkage or the like
  bool is_cut;           // a reference of a type to itself, for which a stand-in has been written
  Pos start;
  Pos end;
  uint32_t number;  // as in %12, !12 or \12; for a name, its StrId
  uint32_t partner; // of a bracket; for an up-reference, the struct that it leads to
  uint32_t parent;  // the bracket that it is in
  uint32_t hash;    // of all the tokens so far
} OldToken;

typedef struct TokenSpan {
  uint32_t first;
  uint32_t end;
} TokenSpan;

// Where a stretch of the new text came from.
typedef struct TextOrigin {
  Pos now;
  Pos before;
} TextOrigin;

typedef struct OldText {
  const Module *module;
  Str input;
  Arena *arena;
  ARRAY(OldToken) tokens;
  Vintage earliest; // the first release that has everything modern in the text
  bool merges_structs;
  Budget *steps; // every scan over tokens draws on it, since odd text can have each token start a long one

  Buffer out;
  ARRAY(TextOrigin) origins;
  Pos first_uses[OLD_FORM_COUNT]; // plus one
  bool counts_uses;               // it has the comments that llvm-dis wrote up to 2.8
  uint32_t drops_debug_info;      // from this token on
  uint32_t first_lost_local;
  uint32_t depth;
  HashMap stand_ins; // the positions of the instructions that get FLAG_STAND_IN

  HashMap type_definitions; // see type_key
  ARRAY(struct TypeDefinition) types;
  HashMap named_structs; // by the hash of their tokens
  U32Array hash_powers;
  bool has_stand_in_type;
  bool reaches_stand_in; // a `load` or `getelementptr` needs what it stands for
  HashMap globals;       // by name: where the declaration or definition that counts starts
  TokenSpan result_type; // of the function being respelt
} OldText;

// tokens.c

// False if it meets something so recent that no old form can stand beside it.
bool old_tokenize(OldText *old);

static inline const OldToken *token_at(const OldText *old, uint32_t at) {
  return &old->tokens.items[min_u32(at, old->tokens.count - 1)];
}
static inline TokenKind kind_at(const OldText *old, uint32_t at) {
  return (TokenKind)token_at(old, at)->kind;
}
static inline Str source_at(const OldText *old, uint32_t at) {
  return (Str){old->input.data + token_at(old, at)->start, token_at(old, at)->end - token_at(old, at)->start};
}
static inline bool word_at(const OldText *old, uint32_t at, const char *word) {
  return str_is(source_at(old, at), word);
}
static inline bool local_at(const OldText *old, uint32_t at) {
  return kind_at(old, at) == TOKEN_LOCAL || kind_at(old, at) == TOKEN_LOCAL_NUMBER;
}
// `sext` and `zext` were attributes as well as casts.
static inline bool may_be_attribute(const OldText *old, uint32_t at) {
  const OldToken *const token = token_at(old, at);
  return token->is_attribute || token->opcode == OP_SEXT || token->opcode == OP_ZEXT;
}
// The name of a global, local or piece of metadata; empty for any other token.
Str name_at(const OldText *old, uint32_t at);
// After the token, or after all that it opens.
static inline uint32_t after_group(const OldText *old, uint32_t at) {
  budget_spend(old->steps, 1);
  return max_u32(at, kind_at(old, at) == TOKEN_UP_REFERENCE ? at : token_at(old, at)->partner) + 1;
}
// The token before, or the one that opens it.
static inline uint32_t before_group(const OldText *old, uint32_t at) {
  const uint32_t partner = kind_at(old, at - 1) == TOKEN_UP_REFERENCE ? 0 : token_at(old, at - 1)->partner;
  budget_spend(old->steps, 1);
  return partner ? min_u32(at - 1, partner) : at - 1;
}
// For a walk over all of it.
static inline void spend_on(const OldText *old, TokenSpan span) {
  if (span.first < span.end)
    budget_spend(old->steps, token_at(old, span.end - 1)->end - token_at(old, span.first)->start);
}
// The next comma or line outside any further brackets, or the end of those that `at` is in.
uint32_t end_of_item(const OldText *old, uint32_t at);
// The same, passing over commas.
uint32_t end_of_line(const OldText *old, uint32_t at);
// The same, unless another statement follows on that line.
uint32_t end_of_statement(const OldText *old, uint32_t at);
// The end of the type that starts there; `at` if none does.
uint32_t end_of_type(const OldText *old, uint32_t at);
// Where the first operand starts, given the token after `load` or `getelementptr`.
uint32_t first_operand(const OldText *old, uint32_t at);

// names.c

// Makes names of the strings that are names.
void find_bare_names(OldText *old);

// output.c

// Whether the form can stand in this text at all.
bool old_allows(const OldText *old, OldForm form);
// The same, and if so records that it is used there.
bool old_uses(OldText *old, OldForm form, uint32_t at);
bool old_uses_at(OldText *old, OldForm form, Pos pos);
TextAge old_age(const OldText *old);
void report_old_forms(const OldText *old, Findings *findings);

// Its spelling alone, with no record of where it came from.
void put_token(OldText *old, uint32_t at);
// These return the index of the next token.
uint32_t keep_token(OldText *old, uint32_t at);
uint32_t replace_token(OldText *old, uint32_t at, const char *text);
// False unless it is the last thing written.
bool take_back_token(OldText *old, uint32_t at);
// Text that has no token of its own, and counts as standing at that one.
void insert_text(OldText *old, uint32_t at, const char *text);
// A name made of the prefix and the token's index.
void insert_name(OldText *old, uint32_t at, const char *prefix);
Pos old_position(const OldText *old, Pos now);

// types.c

void find_old_types(OldText *old);
void respell_type_definitions(OldText *old);
// The end of the type definition that starts there; `at` if none does.
uint32_t end_of_type_definition(const OldText *old, uint32_t at);
void respell_type(OldText *old, TokenSpan type);
// Replaces a struct that has to go by a name; otherwise returns `at`.
uint32_t respell_named_struct(OldText *old, uint32_t at);
// With names for other types than structs looked through.
TokenSpan resolved_type(const OldText *old, TokenSpan type);
// Of an array, vector or struct.
TokenSpan element_span(const OldText *old, TokenSpan type, uint32_t index);
// Empty unless it is a pointer or a vector of pointers.
TokenSpan pointee_span(const OldText *old, TokenSpan type);

static inline TokenSpan type_from(const OldText *old, uint32_t at) {
  return (TokenSpan){at, end_of_type(old, at)};
}
static inline bool span_is_empty(TokenSpan span) { return span.first >= span.end; }

// A function that respells what starts at a token and returns the next, or returns `at` to leave it alone.
typedef uint32_t Respeller(OldText *old, uint32_t at);

Respeller respell_attribute;   // attributes.c
Respeller respell_global;      // globals.c
Respeller respell_global_name; // likewise
Respeller respell_instruction; // instructions.c
Respeller respell_debug_call;  // metadata.c
Respeller respell_debug_field; // debug_fields.c
Respeller respell_metadata;    // metadata.c

// entities.c

// 0 unless the token names a global that the text has.
static inline uint32_t global_definition(const OldText *old, uint32_t name) {
  return kind_at(old, name) == TOKEN_GLOBAL ? hash_map_get(&old->globals, token_at(old, name)->number) : 0;
}

void respell_text(OldText *old);
void respell_span(OldText *old, TokenSpan span);

// instructions.c

// Where the opcode is in an instruction that starts at the token, after its name and any `tail`.
uint32_t opcode_position(const OldText *old, uint32_t at);
// The end of `personality T value` in a landing pad.
uint32_t end_of_personality(const OldText *old, uint32_t at);

// metadata.c

// The first token that shows that the debug info is too old to keep; 0 if there is none.
uint32_t find_old_debug_info(OldText *old);

// habits.c: these record the forms in a module that has been parsed. The first needs no more than its
// headers.

void find_old_intrinsics(OldText *old, const Module *module);
// Given findings, it mends them too.
void find_habits(OldText *old, const Module *module, Findings *findings);

#endif
