// The parser's state, and the helpers that every part of the grammar uses.
//
// Text is read in two steps. The first takes everything outside function bodies, and only finds where each
// body ends. The second parses the bodies, on any number of threads, with every module-level name known.
#ifndef IRK_TEXT_READ_PARSER_H
#define IRK_TEXT_READ_PARSER_H

#include "ir/layout.h"
#include "load/load.h"
#include "support/hash_index.h"
#include "text/read/lexer.h"
#include "text/read/spelling_hint.h"

// A module-level name: a type, global, comdat, node or attribute group.
typedef enum NameState {
  NAME_USED, // so far only referred to
  NAME_DEFINED,
  NAME_FAILED, // its definition has an error, so its users need none of their own
} NameState;

typedef struct Symbol {
  uint32_t id; // a TypeId, GlobalId, ComdatId, MdId or AttrSetId
  Pos pos;     // of its definition, or else of its first use
  NameState state;
} Symbol;

// Symbols by name and by number.
typedef struct Namespace {
  ARRAY(Symbol) symbols;
  DenseMap by_name; // these three give an index plus one
  DenseMap by_small_number;
  HashMap by_large_number;
} Namespace;

// A function or variable that names attribute groups, which may be defined further down.
typedef struct GroupUse {
  GlobalId global;
  uint32_t group;
} GroupUse;

typedef struct ArgumentPlace {
  Pos pos; // of its name, or else of its type
  bool named;
} ArgumentPlace;

// What the header of a function leaves for its body.
typedef struct Definition {
  Pos brace;
  uint32_t size;           // of its text
  uint32_t first_argument; // in TextFile.arguments
  uint32_t first_attachment;
  uint32_t attachment_count;
} Definition;

// What is known about the whole file. Only the first step changes it.
typedef struct TextFile {
  Module *module;
  Arena *arena;
  Releases readers; // the release whose reading is wanted, if any
  Namespace types;
  Namespace globals;
  Namespace comdats;
  Namespace nodes;
  Namespace groups;
  uint32_t plain_nodes;   // for the parsers of bodies
  uint32_t self_numbered; // nodes with a number below this have it as their index; see nodes_ahead.c
  uint32_t next_global_number;
  DenseMap struct_ends; // TypeId to the end of its definition
  Pos last_struct_end;
  ARRAY(GroupUse) group_uses;
  ARRAY(Definition) definitions; // by Global.body_start
  ARRAY(ArgumentPlace) arguments;
  AttachmentArray attachments;
  bool braces_unbalanced;
  struct SummaryEntries *summary_entries;
  bool unusable; // an error left the module unfit to verify
} TextFile;

// An argument, instruction or block, from its first mention on.
typedef struct Local {
  Str name; // null for a numbered one
  uint32_t number;
  ValueId value; // VALUE_PENDING until it is defined
  TypeId type;
  Pos pos; // of its definition, or else of its first use
  bool defined;
  bool unknown; // an error has left its meaning open, so it stays pending and may have any type
} Local;

typedef struct Locals {
  ARRAY(Local) all;
  HashIndex by_hash;   // the named ones, and those with very large numbers
  uint32_t expected;   // of those, as a guess
  DenseMap by_number;  // to an index in `all` plus one
  uint32_t number_end; // above all that it has
  uint32_t next_number;
  uint32_t next_late_number; // goes on from one that came too late, and so needs no error of its own
  uint32_t undefined;        // how many have been used and not defined
  bool any_pending;
  Pos implicit_block; // where the last block without a label began, for hints
} Locals;

// Things that may not stand together in a file, or only in some order. Each is the first position seen.
typedef enum Landmark {
  FIRST_PTR,
  FIRST_STAR,
  FIRST_DEBUG_RECORD,
  FIRST_DEBUG_CALL,
  FIRST_BLOCK_COMMENT,
  LANDMARK_COUNT
} Landmark;

// A blockaddress whose block is still a label.
typedef struct BlockAddressUse {
  ValueId constant;
  Pos pos;
  GlobalId function; // in whose body it stands, if any
} BlockAddressUse;

typedef struct UseListOrder {
  Pos pos;
  GlobalId function;
  ValueId value;
  Str block; // instead of a value, for uselistorder_bb
  uint32_t count;
} UseListOrder;

// An intrinsic that is called but not declared.
typedef struct ImpliedDeclaration {
  Str written; // its name in the call
  GlobalId global;
} ImpliedDeclaration;

enum { REMEMBERED_KINDS = 128, REMEMBERED_SETS = 128, REMEMBERED_INTEGERS = 512 };

typedef struct RememberedInteger {
  int64_t number;
  TypeId type;
  ValueId constant;
} RememberedInteger;

// Attributes as they are written, up to and including the sigil of the name that follows them.
typedef struct RememberedSet {
  AttrSetId set;
  uint8_t length;
  char text[59];
} RememberedSet;

typedef enum ParseMode {
  MODE_MODULE, // the first step: names may be used before they are defined
  MODE_BODY,
  MODE_LAST_BODY, // a body read again on one thread, so that it may declare intrinsics
  MODE_AHEAD,     // metadata parsed ahead on some thread; see nodes_ahead.c
} ParseMode;

typedef struct Parser {
  Lexer lexer;
  ParseMode mode;
  TextFile *file;
  const Module *module;
  Findings *findings;
  Arena *arena;
  Layout layout;
  DenseMap types_defined_by_now;
  uint32_t plain_nodes; // a node with a number below this needs no lookup: that is its index
  uint32_t depth;
  bool complained; // there was an error that did not stop the parse
  Pos landmarks[LANDMARK_COUNT];
  GlobalId inexact_owner; // the function that has the last inexact decimals, if any, and how many
  uint32_t inexact_count;

  // Stacks for lists that are being collected. Lists nest, so each pops what it pushed.
  TypeIdArray types;
  ValueIdArray values;
  U32Array words;
  AttrArray attrs;
  ARRAY(AttrSetId) attr_sets;
  AttachmentArray attachments;
  DenseMap attachment_places; // by kind: where it last stood in `attachments`
  U32Array group_numbers;
  uint8_t remembered_kinds[REMEMBERED_KINDS];       // NodeKind
  uint8_t remembered_attachments[REMEMBERED_KINDS]; // StrId
  AttrSetId flag_sets[ATTR_STRING]; // by kind: the set of just that attribute, once it has been made
  RememberedSet remembered_sets[REMEMBERED_SETS];
  RememberedInteger remembered_integers[REMEMBERED_INTEGERS];

  Body *body; // the draft that takes instructions and nodes, unless the mode is MODE_MODULE
  bool in_function;
  const char *statement; // where the current one of the body starts
  bool damaged;          // the body has an error
  U32Array unterminated; // its blocks that lack a terminator
  Locals locals;
  HashMap unnumbered_nodes; // those in the current pool, so that equal ones are shared
  MdId empty_expression;    // among those, once a debug record has had it

  ARRAY(BlockAddressUse) block_addresses;
  ARRAY(UseListOrder) use_list_orders;
  GlobalIdArray deferred; // functions that need MODE_LAST_BODY
  ARRAY(ImpliedDeclaration) implied;
  DenseMap last_implied_calls; // GlobalId to Pos
} Parser;

Parser *parser_new(TextFile *file, Findings *findings, Arena *arena);
// Forgets what an entity that failed left behind, and moves to the next.
void parser_restart(Parser *p, const char *at);

// Keeps what another thread's parser has noted about the whole file.
void parser_take_over(Parser *p, const Parser *from);
// Goes by the module's data layout from here on.
void parser_take_layout(Parser *p);

// Tokens.

static inline const Token *token(const Parser *p) { return &p->lexer.token; }
static inline void advance(Parser *p) { lexer_next(&p->lexer); }
static inline Pos pos_of(const Parser *p, const char *at) { return (Pos)(at - p->module->input.data); }
static inline Pos here(const Parser *p) { return pos_of(p, token(p)->start); }

static inline bool at(const Parser *p, TokenKind kind) { return token(p)->kind == kind; }

static inline bool at_local(const Parser *p) { return at(p, TOKEN_LOCAL) || at(p, TOKEN_LOCAL_NUMBER); }
static inline bool at_label(const Parser *p) { return at(p, TOKEN_LABEL) || at(p, TOKEN_LABEL_NUMBER); }

static inline bool at_word(const Parser *p, const char *word) {
  return at(p, TOKEN_WORD) && token(p)->text.size == strlen(word) &&
         !memcmp(token(p)->start, word, strlen(word));
}

static inline bool accept(Parser *p, TokenKind kind) {
  if (!at(p, kind))
    return false;
  advance(p);
  return true;
}

static inline bool accept_word(Parser *p, const char *word) {
  if (!at_word(p, word))
    return false;
  advance(p);
  return true;
}

// The token after the one at hand, which stays at hand.
COLD Token peek_token(Parser *p);

// If that text follows the token at hand, goes on from its last character without reading what lies between.
static ALWAYS_INLINE bool skip_usual(Parser *p, const char *text) {
  if (memcmp(token(p)->end, text, strlen(text)) != 0)
    return false;
  lexer_seek(&p->lexer, token(p)->end + strlen(text) - 1);
  return true;
}

// Errors. `fail` gives up the statement or top-level entity, and `complain` goes on to its end.

COLD void complain(Parser *p, Rule rule, Pos pos, const char *format, ...);
COLD _Noreturn void fail(Parser *p, Rule rule, Pos pos, const char *format, ...);
// "expected `what`, found ..." at the current token, with a hint if it looks like a misspelt keyword of the
// vocabulary, or of the group. Plain fail_expected is for where a modifier may stand.
COLD _Noreturn void fail_expected_from(Parser *p, Vocabulary vocabulary, const char *what);
COLD _Noreturn void fail_expected_in(Parser *p, KeywordGroup group, const char *what);
COLD _Noreturn void fail_expected(Parser *p, const char *what);
COLD _Noreturn void fail_expected_token(Parser *p, TokenKind kind);
COLD _Noreturn void fail_expected_word(Parser *p, const char *word);
// For a value written with the type `written` that has another. `other` is the other place involved.
COLD void complain_of_type(Parser *p, Pos pos, Str value, TypeId written, TypeId actual, Pos other);

static inline void expect(Parser *p, TokenKind kind) {
  if (UNLIKELY(!at(p, kind)))
    fail_expected_token(p, kind);
  advance(p);
}

// From the name that is being defined.
static inline void pass_name_and_equals(Parser *p) {
  if (LIKELY(skip_usual(p, " = ")))
    return;
  advance(p);
  expect(p, '=');
}

static inline void expect_word(Parser *p, const char *word) {
  if (UNLIKELY(!accept_word(p, word)))
    fail_expected_word(p, word);
}

// The construct at the current token is only in those releases.
static inline void needs(Parser *p, Releases releases, const char *construct) {
  report_construct(p->findings, here(p), releases, construct);
}

static inline void mark(Parser *p, Landmark landmark, Pos pos) {
  p->landmarks[landmark] = min_u32(p->landmarks[landmark], pos);
}

// Bounds recursion. Pair with `p->depth--`.
static inline void descend(Parser *p) {
  if (UNLIKELY(++p->depth > NESTING_LIMIT))
    fail(p, RULE_LIMIT, here(p), "types, constants and metadata may be nested at most %u deep",
         NESTING_LIMIT);
}

// Small pieces of grammar.

uint64_t parse_unsigned(Parser *p, uint64_t maximum);
int64_t parse_signed(Parser *p, int64_t minimum, int64_t maximum);
static inline uint32_t parse_u32(Parser *p) { return (uint32_t)parse_unsigned(p, UINT32_MAX); }
Str parse_string(Parser *p);
StrId parse_interned_string(Parser *p);
// A number of bytes that is a power of two.
Align parse_alignment(Parser *p);
// `addrspace(N)` if it is there.
uint32_t parse_address_space(Parser *p, uint32_t otherwise);

// Takes the token if it is a keyword of the group, and gives its value.
static inline bool accept_in(Parser *p, KeywordGroup group, uint32_t *value) {
  const Keyword *const word = meaning_in(token(p)->meaning, group);
  if (!word)
    return false;
  needs(p, word->releases, word->text);
  *value = word->value;
  advance(p);
  return true;
}

static inline uint8_t optional_in(Parser *p, KeywordGroup group) {
  uint32_t value = 0;
  accept_in(p, group, &value);
  return (uint8_t)value;
}

static inline uint32_t expect_in(Parser *p, KeywordGroup group, const char *what) {
  uint32_t value = 0;
  if (!accept_in(p, group, &value))
    fail_expected_in(p, group, what);
  return value;
}

// Whether another item follows in a list that ends with `close`, which is taken too. Use it as
//   for (bool more = list_begins(p, ')'); more; more = list_continues(p, ')'))
static inline bool list_begins(Parser *p, TokenKind close) { return !accept(p, close); }

COLD _Noreturn void fail_in_list(Parser *p, TokenKind close);

static inline bool list_continues(Parser *p, TokenKind close) {
  const bool more = at(p, ',');
  if (UNLIKELY(!more && !at(p, close)))
    fail_in_list(p, close);
  advance(p);
  return more;
}

#define FOR_EACH_ITEM(p, close) for (bool more = list_begins(p, close); more; more = list_continues(p, close))

#endif
