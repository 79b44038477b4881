// The printer's state, one for each thread, and its parts by file. The text is LLVM's, byte for byte.
#ifndef IRK_TEXT_PRINTER_H
#define IRK_TEXT_PRINTER_H

#include "ir/flow.h"
#include "ir/spell.h"
#include "text/numbering.h"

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

typedef struct RecentWord {
  uint64_t value;
  WordGroup group;
  const Word *word;
} RecentWord;

typedef struct Printer {
  const Module *module;
  const Numbering *numbering;
  Arena *arena;
  Buffer out;
  Releases release;                   // the one that is printed for, as a set
  bool excerpt;                       // there are no numbers for groups and nodes
  uint32_t program_space;             // from the data layout
  const struct UseCounts *use_counts; // with -show-annotations

  const Body *body;
  const uint32_t *node_numbers[VALUE_MD_STRING + 1]; // by ValueKind, from the numbering
  uint32_t attachments_passed;
  ARRAY(Snippet) locals; // holds those of the body's arguments, instructions and blocks
  Flow flow;
  U32Array use_orders;   // by block: an index in Body.use_orders, plus one
  HashMap block_numbers; // for blockaddress; see local_number
  Budget work;

  Snippets values[VALUE_MD_STRING + 1]; // by ValueKind
  Snippets short_types;
  Buffer memo_text;
  Memo types;
  Memo constants;

  Memo attr_sets;
  Memo attachment_kinds;
  RecentWord recent_words[256];
  HashMap flag_set_ids; // numbers the sets of debug-info flags for the memo
  Memo flag_sets;
} Printer;

static inline void print_text(Printer *p, const char *text) { put_text(&p->out, text); }
static inline void print_char(Printer *p, char c) { put_char(&p->out, c); }
static inline void print_number(Printer *p, uint64_t n) { put_unsigned(&p->out, n); }
static inline bool prints_for(const Printer *p, Releases releases) { return p->release & releases; }

// At least SNIPPET_SIZE bytes must be readable at `text`.
static inline void print_padded(Printer *p, const char *text, size_t length) {
  if (UNLIKELY(length > SNIPPET_SIZE)) {
    put_str(&p->out, (Str){text, length});
    return;
  }
  memcpy(buffer_take(&p->out, SNIPPET_SIZE, length), text, SNIPPET_SIZE);
}

// Prints what the memo has for the id, if it has anything.
static inline bool print_memo(Printer *p, const Memo *memo, uint32_t id) {
  const uint32_t end = dense_get(&memo->places, id);
  if (UNLIKELY(!end))
    return false;
  const size_t length = (unsigned char)p->memo_text.data[end];
  print_padded(p, p->memo_text.data + end - length, length);
  return true;
}

// Null if there is none.
static inline const Snippet *snippet_at(Snippets snippets, uint32_t index) {
  return LIKELY(index < snippets.count && snippets.items[index].length) ? &snippets.items[index] : NULL;
}

static inline const Snippet *value_snippet(const Printer *p, ValueId value) {
  return snippet_at(p->values[value_kind(value)], value_index(value));
}

// These two write where there is room, and return the end.
static inline char *write_snippet(char *to, const Snippet *snippet) {
  const size_t length = snippet->length;
  memcpy(to, snippet, SNIPPET_SIZE);
  return to + length;
}

static inline char *write_text(char *to, const char *text) {
  memcpy(to, text, strlen(text));
  return to + strlen(text);
}

// snippets.c

// Makes room for those of the module.
void begin_snippets(Printer *p);
// Makes the body's values printable. `body` may be null.
void enter_body(Printer *p, const Body *body);
// These keep what has been printed since `start`, unless it is long. keep_snippet returns whether it did.
bool keep_snippet(const Printer *p, Snippets snippets, uint32_t index, TypeId type, size_t start);
void remember(Printer *p, Memo *memo, uint32_t id, size_t start);

// print_value.c

void print_other_type(Printer *p, TypeId type);
void print_other_value(Printer *p, ValueId value);
void print_other_typed_value(Printer *p, ValueId value);

// These add a literal, and take room only once for both.
enum { LONGEST_AFFIX = 16 };

// False, with nothing printed, if there is no snippet.
static ALWAYS_INLINE bool print_snippet_then(Printer *p, const Snippet *snippet, const char *after) {
  if (!snippet)
    return false;
  char *const end = buffer_take(&p->out, SNIPPET_SIZE + LONGEST_AFFIX, snippet->length + strlen(after));
  write_text(write_snippet(end, snippet), after);
  return true;
}

static ALWAYS_INLINE void print_type_then(Printer *p, TypeId type, const char *after) {
  if (print_snippet_then(p, snippet_at(p->short_types, type), after))
    return;
  print_other_type(p, type);
  print_text(p, after);
}

static ALWAYS_INLINE void print_value_then(Printer *p, ValueId value, const char *after) {
  if (print_snippet_then(p, value_snippet(p, value), after))
    return;
  print_other_value(p, value);
  print_text(p, after);
}

static ALWAYS_INLINE void print_typed_value_then(Printer *p, ValueId value, const char *after) {
  const Snippet *const name = value_snippet(p, value);
  const Snippet *const type = name ? snippet_at(p->short_types, name->type) : NULL;
  if (type) {
    char *const end = buffer_take(&p->out, 2 * SNIPPET_SIZE + LONGEST_AFFIX,
                                  type->length + 1U + name->length + strlen(after));
    write_text(write_snippet(write_text(write_snippet(end, type), " "), name), after);
    return;
  }
  print_other_typed_value(p, value);
  print_text(p, after);
}

static ALWAYS_INLINE void print_number_after(Printer *p, const char *before, uint64_t n) {
  if (LIKELY(n < SMALL_NUMBERS)) {
    char *const end = write_text(buffer_reserve(&p->out, strlen(before) + NUMBER_ROOM), before);
    buffer_end_at(&p->out, write_small_number(end, (uint32_t)n));
    return;
  }
  print_text(p, before);
  print_number(p, n);
}

void print_type(Printer *p, TypeId type);
void print_value(Printer *p, ValueId value);
void print_typed_value(Printer *p, ValueId value);
void print_quoted(Printer *p, StrId text);
// Null if the release has no keyword for the value.
const Word *find_word(Printer *p, WordGroup group, uint64_t value);
// The keyword, or else the number.
void print_word(Printer *p, WordGroup group, uint64_t value);
// Each keyword of the group that fits what is left of the set. Returns the bits that none fits.
uint64_t print_word_set(Printer *p, WordGroup group, uint64_t set, const char *separator);
// Each with a space before it.
void print_flags(Printer *p, uint32_t flags);

// print_constant.c

void print_constant(Printer *p, ValueId value);
void print_bigint(Printer *p, BigInt number);
// With its type.
void print_shuffle_mask(Printer *p, ValueId mask);

// print_attribute.c

// With a space before each.
void print_attributes(Printer *p, AttrSetId set);
// ` #N`, unless the set is empty.
void print_group_number(Printer *p, AttrSetId set);
void print_attribute_group(Printer *p, uint32_t number);
void print_attribute_comment(Printer *p, AttrSetId set);
// With a space before it, unless it is the default.
void print_convention(Printer *p, uint32_t convention);

// print_metadata.c

void print_metadata(Printer *p, MdId md);

// Plus one, or 0 if it is no node that has a number.
static inline uint32_t node_number_of(const Printer *p, MdId md) {
  const uint32_t *const numbers = p->node_numbers[md_kind(md)];
  return numbers ? numbers[md_index(md)] : 0;
}

// `before` ends with the `!` of a node, which is left off for anything else.
static ALWAYS_INLINE void print_metadata_after(Printer *p, const char *before, MdId md) {
  const uint32_t number = node_number_of(p, md);
  if (LIKELY(number)) {
    print_number_after(p, before, number - 1);
    return;
  }
  put_str(&p->out, (Str){before, strlen(before) - 1});
  print_metadata(p, md);
}

void print_node_definitions(Printer *p, uint32_t first, uint32_t end);
void print_named_metadata(Printer *p, const NamedMetadata *named);
// Each after a space, or after a comma and a space.
void print_attachments(Printer *p, Attachments attachments, bool with_commas);

// print_global.c, print_body.c and print_instruction.c

void print_global(Printer *p, GlobalId id);
void print_comdat(Printer *p, ComdatId id);
void print_blocks(Printer *p);
// Without indentation or newline. Unless in an excerpt, they must be printed in order.
void print_instruction(Printer *p, const Inst *inst);
// Of a function or a callee, unless it goes without saying.
void print_code_address_space(Printer *p, TypeId pointer);
// Pads with at least one space, up to the column in which comments start.
void pad_to_comment(Printer *p, size_t line_start);

// print_annotation.c

// If it calls gc.relocate, the pointers that it stands for. LLVM always prints these.
void annotate_relocation(Printer *p, const Inst *call);
void annotate_function(Printer *p, GlobalId function);
void annotate_value(Printer *p, ValueId value, size_t line_start);

#endif
