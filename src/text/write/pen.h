// The printer's quick way to write. A pen is a place in the output, passed from call to call and so kept in a
// register. The `write_` functions return its new place. Those that take the printer leave room for at least
// 128 bytes, so short literals between them need no check.
#ifndef IRK_TEXT_WRITE_PEN_H
#define IRK_TEXT_WRITE_PEN_H

#include "text/write/printer.h"

enum { PEN_ROOM = 256 };

// Between these two, nothing else may use Printer.out.
static inline char *take_pen(Printer *p) {
  char *const pen = buffer_reserve(&p->out, PEN_ROOM);
  p->last_roomy_place = p->out.data + p->out.capacity - PEN_ROOM;
  return pen;
}

static inline void put_pen_down(Printer *p, const char *pen) { buffer_end_at(&p->out, pen); }

static inline size_t pen_offset(const Printer *p, const char *pen) { return (size_t)(pen - p->out.data); }

// Runs `print`, which uses Printer.out, and gives the pen's new place.
#define WITHOUT_PEN(p, pen, print) (put_pen_down(p, pen), (print), take_pen(p))

static inline bool has_room(const Printer *p, const char *pen) { return pen <= p->last_roomy_place; }

// pen.c: the ways for what is rare.
char *make_room(Printer *p, char *pen);
char *write_large_number(Printer *p, char *pen, uint64_t n);
char *write_other_type(Printer *p, char *pen, TypeId type);
char *write_other_value(Printer *p, char *pen, ValueId value);
char *write_other_typed_value(Printer *p, char *pen, ValueId value);
char *write_other_metadata(Printer *p, char *pen, MdId md);
// The keyword, or else the number.
char *write_keyword(Printer *p, char *pen, KeywordGroup group, uint64_t value);
// These have a space before each.
char *write_flags(Printer *p, char *pen, uint32_t flags);
char *write_other_attributes(Printer *p, char *pen, AttrSetId set);

static inline char *keep_room(Printer *p, char *pen) {
  return LIKELY(has_room(p, pen)) ? pen : make_room(p, pen);
}

// With a literal, the length and the copy are worked out at compile time.
static ALWAYS_INLINE char *write_text(char *pen, const char *text) {
  memcpy(pen, text, strlen(text));
  return pen + strlen(text);
}

// SNIPPET_SIZE bytes must be readable at `text`, and the length is at most that.
static inline char *write_padded(char *pen, const void *text, size_t length) {
  memcpy(pen, text, SNIPPET_SIZE);
  return pen + length;
}

static inline char *write_number(Printer *p, char *pen, uint64_t n) {
  return LIKELY(n < SMALL_NUMBERS && has_room(p, pen)) ? write_small_number(pen, (uint32_t)n)
                                                       : write_large_number(p, pen, n);
}

static ALWAYS_INLINE char *write_type(Printer *p, char *pen, TypeId type) {
  const Snippet *const snippet = snippet_at(p->short_types, type);
  return LIKELY(snippet && has_room(p, pen)) ? write_padded(pen, snippet, snippet->length)
                                             : write_other_type(p, pen, type);
}

static ALWAYS_INLINE char *write_value(Printer *p, char *pen, ValueId value) {
  const Snippet *const snippet = value_snippet(p, value);
  return LIKELY(snippet && has_room(p, pen)) ? write_padded(pen, snippet, snippet->length)
                                             : write_other_value(p, pen, value);
}

static ALWAYS_INLINE char *write_typed_value(Printer *p, char *pen, ValueId value) {
  const Snippet *const name = value_snippet(p, value);
  const Snippet *const type = LIKELY(name) ? snippet_at(p->short_types, name->type) : NULL;
  if (UNLIKELY(!type || !has_room(p, pen)))
    return write_other_typed_value(p, pen, value);
  const size_t length = name->length;
  return write_padded(write_text(write_padded(pen, type, type->length), " "), name, length);
}

static ALWAYS_INLINE char *write_metadata(Printer *p, char *pen, MdId md) {
  const uint32_t number = node_number_of(p, md);
  return LIKELY(number) ? write_number(p, write_text(pen, "!"), number - 1)
                        : write_other_metadata(p, pen, md);
}

static inline char *write_attributes(Printer *p, char *pen, AttrSetId set) {
  return set ? write_other_attributes(p, pen, set) : pen;
}

// instruction.c: each after a newline. Unless in an excerpt, they must come in order.
char *write_instructions(Printer *p, char *pen, const Inst *first, const Inst *end);

#endif
