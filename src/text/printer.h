// The printer's state, one for each thread, and its parts by file. The text is LLVM's, byte for byte.
#ifndef IRK_TEXT_PRINTER_H
#define IRK_TEXT_PRINTER_H

#include "ir/spell.h"
#include "text/numbering.h"

// A short text that is copied whole, in one step. A length of 0 stands for one that is not there or too long.
enum { SNIPPET_SIZE = 32 };

typedef struct Snippet {
  char text[SNIPPET_SIZE - 1];
  uint8_t length;
} Snippet;

// What a type, constant, global or the like looks like, kept from the first time that it was printed.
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
  const uint32_t *body_nodes;           // their numbers plus one
  ARRAY(Snippet) locals;                // how the body's arguments, instructions and blocks are referred to
  uint32_t local_base[VALUE_BLOCK + 1]; // where each kind starts in `locals`
  U32Array predecessors;                // of one block after another
  U32Array predecessor_starts;
  HashMap block_numbers; // for blockaddress; see local_number
  Budget work;

  Buffer memo_text;
  Memo types;
  Memo constants;
  Memo globals;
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

// print_value.c

// Keeps what has been printed since `start`, unless it is long.
void remember(Printer *p, Memo *memo, uint32_t id, size_t start);
void print_new_type(Printer *p, TypeId type);

static inline void print_type(Printer *p, TypeId type) {
  if (!print_memo(p, &p->types, type))
    print_new_type(p, type);
}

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
// Makes the body's values printable. `body` may be null.
void enter_body(Printer *p, const Body *body);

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
void print_node_definition(Printer *p, uint32_t number);
void print_named_metadata(Printer *p, const NamedMetadata *named);
void print_attachments(Printer *p, Attachments attachments, const char *separator);

// print_global.c, print_body.c and print_instruction.c

void print_global(Printer *p, GlobalId id);
void print_comdat(Printer *p, ComdatId id);
void print_blocks(Printer *p);
// Without indentation or newline.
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
