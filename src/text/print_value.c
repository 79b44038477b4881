// Types, keywords and references to values.
#include "text/printer.h"

void print_other_type(Printer *p, TypeId type) {
  if (print_memo(p, &p->types, type))
    return;
  const size_t start = p->out.size;
  spell_type(&p->out, p->module, type, p->excerpt ? NULL : &p->numbering->structs);
  if (!keep_snippet(p, p->short_types, type, type, start))
    remember(p, &p->types, type, start);
}

void print_type(Printer *p, TypeId type) { print_type_then(p, type, ""); }

void print_quoted(Printer *p, StrId text) { spell_quoted(&p->out, module_string(p->module, text)); }

// Remembers also that a value has no keyword.
const Word *find_word(Printer *p, WordGroup group, uint64_t value) {
  RecentWord *const recent = &p->recent_words[hash_u64(value << 8 | group) % COUNT_OF(p->recent_words)];
  if (UNLIKELY(recent->value != value || recent->group != group))
    *recent = (RecentWord){value, group, word_for(group, value, p->release)};
  return recent->word;
}

void print_word(Printer *p, WordGroup group, uint64_t value) {
  const Word *const word = find_word(p, group, value);
  if (word)
    print_padded(p, word->text, word->length);
  else
    print_number(p, value);
}

uint64_t print_word_set(Printer *p, WordGroup group, uint64_t set, const char *separator) {
  const uint64_t all = set;
  const Word *const only = find_word(p, group, set);
  const WordRange words = only ? (WordRange){only, only + 1} : words_in(group);
  for (const Word *word = words.first; set && word < words.end; word++) {
    if (!word->value || (word->value & ~set) || !prints_for(p, word->releases))
      continue;
    if (set != all)
      print_text(p, separator);
    print_padded(p, word->text, word->length);
    set &= ~(uint64_t)word->value;
  }
  return set;
}

void print_flags(Printer *p, uint32_t flags) {
  if ((flags & FLAGS_FAST) == FLAGS_FAST) {
    print_text(p, " fast");
    flags &= ~(uint32_t)FLAGS_FAST;
  }
  for (flags &= FLAGS_WITH_KEYWORD; flags; flags &= flags - 1) {
    const FlagInfo *const flag = &flag_info[lowest_bit(flags)];
    memcpy(write_text(buffer_take(&p->out, 1 + sizeof *flag, 1U + flag->length), " "), flag, sizeof *flag);
  }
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

void print_other_value(Printer *p, ValueId value) {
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

void print_value(Printer *p, ValueId value) { print_value_then(p, value, ""); }

// An index of extractvalue or insertvalue has no type.
void print_other_typed_value(Printer *p, ValueId value) {
  if (value_kind(value) != VALUE_LITERAL)
    print_type_then(p, value_type(p->module, p->body, value), " ");
  print_value(p, value);
}

void print_typed_value(Printer *p, ValueId value) { print_typed_value_then(p, value, ""); }
