// Types, keywords and references to values.
#include "text/write/pen.h"

// False, with nothing printed, if it is null.
static inline bool print_snippet(Printer *p, const Snippet *snippet) {
  if (snippet)
    print_padded(p, snippet->text, snippet->length);
  return snippet;
}

void print_type(Printer *p, TypeId type) {
  if (print_snippet(p, snippet_at(p->short_types, type)) || print_memo(p, &p->types, type))
    return;
  const size_t start = p->out.size;
  spell_type(&p->out, p->module, type, p->excerpt ? NULL : &p->numbering->structs);
  if (!keep_snippet(p, p->short_types, type, type, start))
    remember(p, &p->types, type, start);
}

void print_struct_definition(Printer *p, TypeId type) {
  print_type(p, type);
  print_text(p, " = type ");
  spell_struct_members(&p->out, p->module, type, &p->numbering->structs);
  print_char(p, '\n');
}

void print_quoted(Printer *p, StrId text) { spell_quoted(&p->out, module_string(p->module, text)); }

void print_keyword(Printer *p, KeywordGroup group, uint64_t value) {
  put_pen_down(p, write_keyword(p, take_pen(p), group, value));
}

uint64_t print_keyword_set(Printer *p, KeywordGroup group, uint64_t set, const char *separator) {
  const uint64_t all = set;
  const Keyword *const only = find_keyword(p, group, set);
  const KeywordRange words = only ? (KeywordRange){only, only + 1} : keywords_in(group);
  for (const Keyword *row = words.first; set && row < words.end; row++) {
    if (!row->value || (row->value & ~set))
      continue;
    const Keyword *const word =
        prints_for(p, row->releases) ? row : keyword_for(group, row->value, p->release);
    if (!word)
      continue;
    if (set != all)
      print_text(p, separator);
    print_padded(p, word->text, word->length);
    set &= ~(uint64_t)word->value;
  }
  return set;
}

static void print_global_name(Printer *p, GlobalId id) {
  const size_t start = p->out.size;
  print_char(p, '@');
  if (global_at(p->module, id)->name)
    spell_name(&p->out, global_name(p->module, id));
  else
    print_number(p, dense_get(&p->numbering->globals, id) - 1);
  keep_snippet(p, p->values[VALUE_GLOBAL], id, global_at(p->module, id)->type, start);
}

static void print_other_constant(Printer *p, ValueId value) {
  if (print_memo(p, &p->constants, value))
    return;
  const size_t start = p->out.size;
  print_constant(p, value);
  if (!keep_snippet(p, p->values[VALUE_CONSTANT], value, constant_at(p->module, value)->type, start))
    remember(p, &p->constants, value, start);
}

static NOINLINE void print_other_value(Printer *p, ValueId value) {
  if (value_kind(value) == VALUE_GLOBAL) {
    print_global_name(p, value_global(value));
  } else if (value_kind(value) == VALUE_CONSTANT) {
    print_other_constant(p, value);
  } else if (value_is_metadata(value)) {
    print_metadata(p, operand_as_md(value));
  } else if (value_kind(value) == VALUE_LITERAL) {
    print_number(p, value_index(value));
  } else {
    print_char(p, '%');
    spell_name(&p->out, name_text(p->body, local_name(p->body, value)));
  }
}

void print_value(Printer *p, ValueId value) {
  if (!print_snippet(p, value_snippet(p, value)))
    print_other_value(p, value);
}

// An index of extractvalue or insertvalue has no type.
void print_typed_value(Printer *p, ValueId value) {
  if (value_kind(value) != VALUE_LITERAL) {
    print_type(p, value_type(p->module, p->body, value));
    print_char(p, ' ');
  }
  print_value(p, value);
}
