// The header of a function. Its body is only skipped here; see body.c.
#include "text/read/grammar.h"

static void push_set(Parser *p, AttrSetId set) { ARRAY_PUSH(p->arena, &p->attr_sets, set); }

static void parse_parameter(Parser *p) {
  Pos pos = here(p);
  const TypeId type = parse_type(p);
  check_parameter_type(p, pos, type);
  ARRAY_PUSH(p->arena, &p->types, type);
  push_set(p, parse_attributes(p));
  const bool named = at(p, TOKEN_LOCAL) || at(p, TOKEN_LOCAL_NUMBER);
  ARRAY_PUSH(p->file->arena, &p->file->arguments, (ArgumentPlace){named ? here(p) : pos, named});
  if (at(p, TOKEN_LOCAL_NUMBER))
    needs(p, WITH_NUMBERED_PARAMETERS, "a number as the name of a parameter");
  if (named)
    advance(p);
}

// Pushes the attribute sets.
static TypeId parse_parameters(Parser *p, TypeId result) {
  bool variadic = false;
  expect(p, '(');
  FOR_EACH_ITEM(p, ')') {
    if (variadic)
      fail(p, RULE_SYNTAX, here(p), "nothing can follow `...` in a list of parameters");
    variadic = accept(p, TOKEN_DOTS);
    if (!variadic)
      parse_parameter(p);
  }
  const uint32_t count = p->types.count;
  p->types.count = 0;
  return type_function(p->module, result, p->types.items, count, variadic);
}

void define_arguments(Parser *p, const Type *signature, uint32_t first) {
  for (uint32_t i = 0; i < signature->member_count; i++) {
    const ArgumentPlace place = p->file->arguments.items[first + i];
    if (place.named)
      lexer_seek(&p->lexer, p->module->input.data + place.pos);
    define_local(p, place.named ? token(p) : NULL, value_make(VALUE_ARGUMENT, i), signature->members[i],
                 place.pos);
  }
}

// A declaration keeps no names, but they must still be in order.
static void check_declared_arguments(Parser *p, TypeId type, uint32_t first) {
  const char *const resume = token(p)->start;
  locals_reset(p, 0);
  define_arguments(p, type_at(p->module, type), first);
  p->file->arguments.count = first;
  lexer_seek(&p->lexer, resume);
}

static ValueId accept_function_constant(Parser *p, const char *keyword) {
  return accept_word(p, keyword) ? parse_constant(p, parse_type(p)) : VALUE_NONE;
}

// The properties come in a fixed order, with `align` also allowed among the attributes.
static void parse_properties(Parser *p, Global *global, const Token *name) {
  static const char order[][12] = {"section", "partition", "comdat", "align"};
  for (size_t i = 0; i < COUNT_OF(order); i++) {
    if (at_word(p, order[i]))
      accept_object_property(p, global, name);
  }
  if (at_word(p, "prefalign")) {
    needs(p, WITH_PREFERRED_ALIGNMENT, "prefalign");
    advance(p);
    expect(p, '(');
    global->preferred_align = parse_alignment(p);
    expect(p, ')');
  }
  if (accept_word(p, "gc"))
    global->gc = parse_interned_string(p);
  global->prefix = accept_function_constant(p, "prefix");
  global->prologue = accept_function_constant(p, "prologue");
  global->personality = accept_function_constant(p, "personality");
}

static Token parse_header(Parser *p, Global *global) {
  parse_global_prefix(p, global);
  global->convention = parse_convention(p);
  push_set(p, ATTR_SET_EMPTY);
  push_set(p, parse_attributes(p));
  const Pos result_pos = here(p);
  const TypeId result = parse_any_type(p);
  check_holds(p, result_pos, TYPE_FUNCTION, result);
  if (!at(p, TOKEN_GLOBAL) && !at(p, TOKEN_GLOBAL_NUMBER))
    fail_expected(p, "the name of the function, such as @main");
  const Token name = *token(p);
  advance(p);
  global->value_type = parse_parameters(p, result);
  global->attrs = attr_list_make(p->module, p->attr_sets.items, p->attr_sets.count);
  p->attr_sets.count = 0;
  global->unnamed_addr = optional_in(p, GROUP_UNNAMED_ADDR);
  if (at_word(p, "addrspace"))
    needs(p, WITH_CODE_SPACES, "the address space of a function");
  global->type = type_pointer(p->module, global->value_type, parse_address_space(p, p->layout.program_space));
  set_function_attributes(p->module, global, parse_function_attributes(p, &p->group_numbers));
  parse_properties(p, global, &name);
  return name;
}

// Whether a `}` is followed by what looks like the rest of an instruction that lacks a `{`.
static bool is_within_instruction(Parser *p, const char *close) {
  if (LIKELY(close[-1] == '\n'))
    return false;
  const char *const resume = token(p)->start;
  lexer_seek(&p->lexer, close + 1);
  const bool goes_on = at(p, ',') || at(p, ')') || at(p, '*') || at(p, '>') || at(p, ']') ||
                       (at_local(p) && peek_token(p).kind != '=');
  lexer_seek(&p->lexer, resume);
  return goes_on;
}

// Where a brace is missing, the body is taken to end with a `}` that starts a line, or at the next function.
// Its parser will find the error.
static const char *end_of_body(Parser *p) {
  const Str input = p->module->input;
  const char *const close = p->file->braces_unbalanced ? NULL : find_closing_brace(input, token(p)->end);
  if (close && !is_within_instruction(p, close))
    return close + 1;
  p->file->braces_unbalanced |= !close;
  const char *line = close ? close : token(p)->end;
  while ((line = memchr(line, '\n', (size_t)(input.data + input.size - line)))) {
    if (*++line == '}')
      return line + 1;
    if (!strncmp(line, "define ", strlen("define ")) || !strncmp(line, "declare ", strlen("declare ")))
      return line;
  }
  return input.data + input.size;
}

static void note_definition(Parser *p, Global *global, uint32_t first_argument) {
  TextFile *const file = p->file;
  while (at(p, TOKEN_METADATA))
    parse_global_attachment(p);
  if (!at(p, '{'))
    fail_expected_token(p, '{');
  global->flags |= GLOBAL_HAS_BODY;
  global->body_start = file->definitions.count;
  const Attachments attachments = pop_attachments(p);
  const char *const end = end_of_body(p);
  const Definition definition = {here(p), pos_of(p, end) - here(p), first_argument, file->attachments.count,
                                 attachments.count};
  ARRAY_PUSH(file->arena, &file->definitions, definition);
  ARRAY_APPEND(file->arena, &file->attachments, attachments.items, attachments.count);
  lexer_seek(&p->lexer, end);
}

void parse_function(Parser *p) {
  const bool is_definition = at_word(p, "define");
  const uint32_t first_argument = p->file->arguments.count;
  Global global = {.kind = GLOBAL_FUNCTION, .pos = here(p)};
  advance(p);
  while (!is_definition && at(p, TOKEN_METADATA))
    parse_global_attachment(p);
  const Token name = parse_header(p, &global);
  if (is_definition)
    note_definition(p, &global, first_argument);
  else
    check_declared_arguments(p, global.value_type, first_argument);
  define_global(p, &name, &global);
}
