// Types, keywords and references to values.
#include "text/printer.h"

void remember(Printer *p, Memo *memo, uint32_t id, size_t start) {
  const size_t length = p->out.size - start;
  if (!length || length > UINT8_MAX || p->memo_text.size > INT32_MAX)
    return;
  put_str(&p->memo_text, (Str){p->out.data + start, length});
  *dense_slot(p->arena, &memo->places, id) = (uint32_t)p->memo_text.size;
  put_char(&p->memo_text, (char)length);
  buffer_reserve(&p->memo_text, SNIPPET_SIZE);
}

void print_new_type(Printer *p, TypeId type) {
  const size_t start = p->out.size;
  spell_type(&p->out, p->module, type, p->excerpt ? NULL : &p->numbering->structs);
  remember(p, &p->types, type, start);
}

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
    print_char(p, ' ');
    print_text(p, flag_info[lowest_bit(flags)].keyword);
  }
}

static void print_new_global(Printer *p, GlobalId id) {
  const size_t start = p->out.size;
  print_char(p, '@');
  if (global_at(p->module, id)->name)
    spell_name(&p->out, global_name(p->module, id));
  else
    print_number(p, dense_get(&p->numbering->globals, id) - 1);
  remember(p, &p->globals, id, start);
}

static void spell_local(Printer *p, LocalName name) {
  print_char(p, '%');
  spell_name(&p->out, name_text(p->body, name));
}

// Returns whether it needs no quotes.
static inline bool copy_bare_name(char *restrict to, Str name) {
  uint32_t classes = is_digit(name.data[0]) ? 0 : CHAR_BARE;
  for (size_t i = 0; i < name.size; i++)
    classes &= char_classes[(unsigned char)(to[i] = name.data[i])];
  return classes;
}

// Anything but a short, bare name is spelt at the end of the output, and taken back from there.
static void prepare_local(Printer *p, Snippet *snippet, LocalName name, uint32_t *next_number) {
  const Str text = name_text(p->body, name);
  if (text.size && text.size < SNIPPET_SIZE - 1 && copy_bare_name(snippet->text + 1, text)) {
    snippet->text[0] = '%';
    snippet->length = (uint8_t)(text.size + 1);
    return;
  }
  const size_t start = p->out.size;
  if (name_is_text(name)) {
    spell_local(p, name);
  } else {
    print_char(p, '%');
    print_number(p, (*next_number)++);
  }
  const size_t length = p->out.size - start;
  buffer_reserve(&p->out, SNIPPET_SIZE);
  memcpy(snippet, p->out.data + start, SNIPPET_SIZE);
  snippet->length = length < SNIPPET_SIZE ? (uint8_t)length : 0;
  p->out.size = start;
}

void enter_body(Printer *p, const Body *body) {
  p->body = body;
  if (!body)
    return;
  p->body_nodes = p->excerpt ? NULL : p->numbering->body_nodes[body->function];
  const uint32_t argument_count = body_signature(p->module, body)->member_count;
  p->local_base[VALUE_INST] = argument_count;
  p->local_base[VALUE_BLOCK] = argument_count + body->insts.count;
  ARRAY_RESERVE(p->arena, &p->locals, p->local_base[VALUE_BLOCK] + body->blocks.count);
  Snippet *const insts = p->locals.items + p->local_base[VALUE_INST];
  Snippet *const blocks = p->locals.items + p->local_base[VALUE_BLOCK];
  uint32_t next_number = 0;
  for (uint32_t i = 0; i < argument_count; i++)
    prepare_local(p, &p->locals.items[i], argument_name(body, i), &next_number);
  for (uint32_t b = 0; b < body->blocks.count; b++) {
    const Block *const block = &body->blocks.items[b];
    prepare_local(p, &blocks[b], block->name, &next_number);
    for (uint32_t i = block->first; i < block->first + block->count; i++) {
      if (body->insts.items[i].type != TY_VOID)
        prepare_local(p, &insts[i], body->insts.items[i].name, &next_number);
      else
        insts[i].length = 0;
    }
  }
}

static NOINLINE void print_other_value(Printer *p, ValueId value) {
  if (value_kind(value) == VALUE_GLOBAL) {
    if (!print_memo(p, &p->globals, value_index(value)))
      print_new_global(p, value_global(value));
  } else if (value_kind(value) == VALUE_CONSTANT) {
    const size_t start = p->out.size;
    print_constant(p, value);
    remember(p, &p->constants, value, start);
  } else if (value_is_metadata(value)) {
    print_metadata(p, operand_as_md(value));
  } else if (value_kind(value) == VALUE_LITERAL) {
    print_number(p, value_index(value));
  } else {
    spell_local(p, local_name(p->body, value));
  }
}

static inline void print_reference(Printer *p, ValueId value) {
  const ValueKind kind = value_kind(value);
  if (kind >= VALUE_ARGUMENT && kind <= VALUE_BLOCK) {
    const Snippet *const snippet = &p->locals.items[p->local_base[kind] + value_index(value)];
    if (LIKELY(snippet->length)) {
      print_padded(p, (const char *)snippet, snippet->length);
      return;
    }
  }
  if (kind != VALUE_CONSTANT || !print_memo(p, &p->constants, value))
    print_other_value(p, value);
}

void print_value(Printer *p, ValueId value) { print_reference(p, value); }

void print_typed_value(Printer *p, ValueId value) {
  print_type(p, value_type(p->module, p->body, value));
  print_char(p, ' ');
  print_reference(p, value);
}
