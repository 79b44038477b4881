// Reading text that is spelt just as LLVM prints it, without tokens.
//
// Each function takes the place in the text and returns that after what it has read. Null stands for a
// mismatch, which the next one passes on.
#ifndef IRK_TEXT_READ_USUAL_H
#define IRK_TEXT_READ_USUAL_H

#include "text/read/grammar.h"

static ALWAYS_INLINE const char *pass(const char *at, const char *text) {
  return at && !memcmp(at, text, strlen(text)) ? at + strlen(text) : NULL;
}

static ALWAYS_INLINE const char *take_number(const char *at, uint32_t *number) {
  const uint32_t digits = at ? scan_digits(at, number) : 0;
  return digits ? at + digits : NULL;
}

// After a sigil: a name that is no number and has no escapes.
static ALWAYS_INLINE const char *take_name(const char *at, Str *name) {
  if (UNLIKELY(*at == '"')) {
    *name = str_between(at + 1, SKIP_TO(at + 1, "\"\\"));
    return name->size && name->data[name->size] == '"' ? at + name->size + 2 : NULL;
  }
  *name = str_between(at, skip_class(at, CHAR_NAME));
  return name->size && !is_digit(*at) ? at + name->size : NULL;
}

// `!12`, if that needs no looking up.
static inline const char *take_plain_node(const Parser *p, const char *text, MdId *node) {
  uint32_t number = 0;
  const uint32_t digits = *text == '!' ? scan_digits(text + 1, &number) : 0;
  *node = md_make(VALUE_MD_NODE, number);
  return digits && number < p->plain_nodes ? text + 1 + digits : NULL;
}

// locals.c. From its `%`; it adds the operand.
const char *take_local(Parser *p, const char *at, TypeId type);

// metadata.c. The name of a kind of node, from after its `!`.
const char *take_node_kind(Parser *p, const char *at, NodeKind *kind);

// debug_info.c. From the `(` to after the `)`. It may move the lexer, and may fail as the grammar would.
const char *take_fields(Parser *p, const char *at, NodeDraft *draft);

#endif
