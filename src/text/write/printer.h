// The printer's state, one for each thread, and its parts by file. The text is LLVM's, byte for byte.
#ifndef IRK_TEXT_WRITE_PRINTER_H
#define IRK_TEXT_WRITE_PRINTER_H

#include "analysis/flow.h"
#include "ir/spell.h"
#include "text/write/slot_tracker.h"

// How a value or a type is written, if that is short: it is then copied whole, in one step.
typedef struct Snippet {
  char text[27];
  uint8_t length; // 0 for one that is too long, or has not been printed yet
  TypeId type;    // of a value
} Snippet;

enum { SNIPPET_SIZE = sizeof(Snippet) };

// By index. It may stop short.
typedef struct Snippets {
  Snippet *items;
  uint32_t count;
} Snippets;

// What a longer type or constant or the like looks like, kept from the first time that it was printed.
typedef struct Memo {
  DenseMap places; // to the end of its text in Printer.memo_text, where its length follows
} Memo;

typedef struct RecentKeyword {
  uint64_t value;
  KeywordGroup group;
  const Keyword *word;
} RecentKeyword;

typedef struct Printer {
  const Module *module;
  const SlotTracker *numbering;
  Arena *arena;
  Buffer out;
  const char *last_roomy_place;       // see pen.h
  Releases release;                   // the one that is printed for, as a set
  bool excerpt;                       // there are no numbers for groups and nodes
  uint32_t program_space;             // from the data layout
  const struct UseCounts *use_counts; // with -show-annotations
  const struct Stable *stable;        // with --stable

  const Body *body;
  const uint32_t *node_numbers[VALUE_MD_STRING + 1]; // by ValueKind, from the numbering
  uint32_t attachments_passed;
  ARRAY(Snippet) locals; // holds those of the body's arguments, instructions and blocks
  Flow flow;
  U32Array use_orders;    // by block: an index in Body.use_orders, plus one
  HashMap block_numbers;  // for blockaddress; see local_number
  _Atomic uint64_t *work; // of all printers together; see print_bigint

  Snippets values[VALUE_MD_STRING + 1]; // by ValueKind
  Snippets short_types;
  Buffer memo_text;
  Memo types;
  Memo constants;

  Memo attr_sets;
  Memo attachment_kinds;
  RecentKeyword recent_keywords[256];
  HashMap flag_set_ids; // numbers the sets of debug-info flags for the memo
  Memo flag_sets;
} Printer;

static inline void print_text(Printer *p, const char *text) { put_text(&p->out, text); }
static inline void print_char(Printer *p, char c) { put_char(&p->out, c); }
static inline void print_number(Printer *p, uint64_t n) { put_unsigned(&p->out, n); }
static inline bool prints_for(const Printer *p, Releases releases) { return p->release & releases; }

void print_long_text(Printer *p, Str text);

// At least SNIPPET_SIZE bytes must be readable at `text`.
static inline void print_padded(Printer *p, const char *text, size_t length) {
  if (UNLIKELY(length > SNIPPET_SIZE)) {
    print_long_text(p, (Str){text, length});
    return;
  }
  memcpy(buffer_take(&p->out, SNIPPET_SIZE, length), text, SNIPPET_SIZE);
}

// Empty if the memo has nothing for the id. SNIPPET_SIZE bytes can be read from its start.
static inline Str memo_text(const Printer *p, const Memo *memo, uint32_t id) {
  const uint32_t end = dense_get(&memo->places, id);
  if (UNLIKELY(!end))
    return (Str){0};
  const size_t length = (unsigned char)p->memo_text.data[end];
  return (Str){p->memo_text.data + end - length, length};
}

// Prints what the memo has for the id, if it has anything.
static inline bool print_memo(Printer *p, const Memo *memo, uint32_t id) {
  const Str text = memo_text(p, memo, id);
  if (LIKELY(text.size))
    print_padded(p, text.data, text.size);
  return text.size;
}

// Null if there is none.
static inline const Snippet *snippet_at(Snippets snippets, uint32_t index) {
  return LIKELY(index < snippets.count && snippets.items[index].length) ? &snippets.items[index] : NULL;
}

static inline const Snippet *value_snippet(const Printer *p, ValueId value) {
  return snippet_at(p->values[value_kind(value)], value_index(value));
}

// snippets.c

// Makes room for those of the module.
void begin_snippets(Printer *p);
// Makes the body's values printable. `body` may be null.
void enter_body(Printer *p, const Body *body);
// These keep what has been printed since `start`, unless it is long. keep_snippet returns whether it did.
bool keep_snippet(const Printer *p, Snippets snippets, uint32_t index, TypeId type, size_t start);
void remember(Printer *p, Memo *memo, uint32_t id, size_t start);

// value.c

void print_type(Printer *p, TypeId type);
void print_struct_definition(Printer *p, TypeId type);
void print_value(Printer *p, ValueId value);
void print_typed_value(Printer *p, ValueId value);
void print_quoted(Printer *p, StrId text);

// Null if the release has no keyword for the value, which is remembered too.
static inline const Keyword *find_keyword(Printer *p, KeywordGroup group, uint64_t value) {
  RecentKeyword *const recent =
      &p->recent_keywords[hash_u64(value << 8 | group) % COUNT_OF(p->recent_keywords)];
  if (UNLIKELY(recent->value != value || recent->group != group))
    *recent = (RecentKeyword){value, group, keyword_for(group, value, p->release)};
  return recent->word;
}

// The keyword, or else the number.
void print_keyword(Printer *p, KeywordGroup group, uint64_t value);
// Each keyword of the group that fits what is left of the set. Returns the bits that none fits.
uint64_t print_keyword_set(Printer *p, KeywordGroup group, uint64_t set, const char *separator);

// constant.c

void print_constant(Printer *p, ValueId value);
void print_bigint(Printer *p, BigInt number);
// With its type.
void print_shuffle_mask(Printer *p, ValueId mask);

// attribute.c

// With a space before each.
void print_attributes(Printer *p, AttrSetId set);
// ` #N`, unless the set is empty.
void print_group_number(Printer *p, AttrSetId set);
void print_attribute_group(Printer *p, uint32_t number);
void print_attribute_comment(Printer *p, AttrSetId set);
// With a space before it, unless it is the default.
void print_convention(Printer *p, uint32_t convention);

// metadata.c

void print_metadata(Printer *p, MdId md);

// Plus one, or 0 if it is no node that has a number.
static inline uint32_t node_number_of(const Printer *p, MdId md) {
  const uint32_t *const numbers = p->node_numbers[md_kind(md)];
  return numbers ? numbers[md_index(md)] : 0;
}

void print_node(Printer *p, const Node *node);
void print_node_definitions(Printer *p, uint32_t first, uint32_t end);
void print_named_metadata(Printer *p, const NamedMetadata *named);
// Each after a space, or after a comma and a space.
void print_attachments(Printer *p, Attachments attachments, bool with_commas);

// global.c, body.c and instruction.c

void print_global(Printer *p, GlobalId id);
void print_comdat(Printer *p, ComdatId id);
void print_blocks(Printer *p);
// For an excerpt: without indentation or newline.
void print_instruction(Printer *p, const Inst *inst);
// Of a function or a callee, unless it goes without saying.
void print_code_address_space(Printer *p, TypeId pointer);
// Pads with at least one space, up to the column in which comments start.
void pad_to_comment(Printer *p, size_t line_start);

// annotation.c

// If it calls gc.relocate, the pointers that it stands for. LLVM always prints these.
void annotate_relocation(Printer *p, const Inst *call);
void annotate_float_classes(Printer *p, const Inst *call); // before its second argument
void annotate_function(Printer *p, GlobalId function);
void annotate_value(Printer *p, ValueId value, size_t line_start);

#endif
