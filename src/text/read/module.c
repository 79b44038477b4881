// The first step: everything outside function bodies, and finding the way again after an error.
#include "text/read/grammar.h"
#include "text/summary_text.h"

static bool at_header_line(const Parser *p) { return at_word(p, "target") || at_word(p, "source_filename"); }

static void parse_header_line(Parser *p) {
  Module *const module = p->file->module;
  Str *field = &module->source_filename;
  if (!accept_word(p, "source_filename")) {
    advance(p);
    if (!at_word(p, "triple") && !at_word(p, "datalayout"))
      fail_expected_from(p, WORDS_ENTITY, "`triple` or `datalayout`");
    field = at_word(p, "triple") ? &module->triple : &module->data_layout;
    advance(p);
  }
  expect(p, '=');
  if (field == &module->data_layout)
    module->data_layout_pos = here(p);
  *field = arena_str(&module->arena, parse_string(p));
}

static void parse_asm_properties(Parser *p, Str *properties) {
  needs(p, WITH_ASM_PROPERTIES, "a property of `module asm`");
  advance(p);
  do {
    const AsmProperty property = at(p, TOKEN_LABEL) ? asm_property_named(token(p)->text) : ASM_PROPERTY_COUNT;
    if (property == ASM_PROPERTY_COUNT)
      fail_expected(p, "`target_features:` or `target_cpu:`");
    advance(p);
    properties[property] = parse_string(p);
  } while (list_continues(p, ')'));
}

// From LLVM 23 on a string is a line, even if it is empty or ends in a line break.
static void parse_module_asm(Parser *p) {
  Module *const module = p->file->module;
  Str properties[ASM_PROPERTY_COUNT] = {0};
  advance(p);
  expect_word(p, "asm");
  bool takes_lines = at(p, '(') || p->file->readers & WITH_ASM_PROPERTIES;
  if (at(p, '('))
    parse_asm_properties(p, properties);
  do {
    Buffer line = {.arena = p->arena};
    put_str(&line, parse_string(p));
    if (at(p, TOKEN_STRING))
      needs(p, WITH_ASM_PROPERTIES, "`module asm` with several strings");
    takes_lines |= at(p, TOKEN_STRING);
    put_text(&line, takes_lines ? "\n" : "");
    module_asm_append(&module->arena, &module->inline_asm, buffer_str(&line), properties);
  } while (at(p, TOKEN_STRING));
}

static void parse_keyword_entity(Parser *p) {
  if (at_word(p, "define") || at_word(p, "declare"))
    parse_function(p);
  else if (at_word(p, "attributes"))
    parse_attribute_group(p);
  else if (at_word(p, "module"))
    parse_module_asm(p);
  else if (at_word(p, "uselistorder") || at_word(p, "uselistorder_bb"))
    parse_use_list_order(p);
  else if (at_header_line(p))
    fail(p, RULE_SYNTAX, here(p), "`%S` must come before everything else in the file", token(p)->text);
  else
    fail_expected_from(p, WORDS_ENTITY, "a function, a global, a type or metadata");
}

static void parse_entity(Parser *p) {
  switch ((int)token(p)->kind) {
  case TOKEN_METADATA_NUMBER:
  case '!': parse_node_definition(p); break;
  case TOKEN_METADATA: parse_named_metadata(p); break;
  case TOKEN_GLOBAL:
  case TOKEN_GLOBAL_NUMBER: parse_global(p); break;
  case TOKEN_LOCAL:
  case TOKEN_LOCAL_NUMBER: parse_type_definition(p); break;
  case TOKEN_COMDAT: parse_comdat_definition(p); break;
  case TOKEN_SUMMARY_NUMBER: parse_summary_entry(p); break;
  default: parse_keyword_entity(p); break;
  }
}

typedef struct ModuleProgress {
  Parser *p;
  const char *entity; // where the one being parsed starts
  const char *data_layout;
  bool has_failed;
  const char *limit; // no entity from here on is parsed
  NodesAhead *ahead; // if its nodes can be adopted
} ModuleProgress;

static void parse_header_lines(void *context) {
  ModuleProgress *const progress = context;
  while (at_header_line(progress->p)) {
    progress->entity = token(progress->p)->start;
    parse_header_line(progress->p);
  }
}

static void end_header(ModuleProgress *progress) {
  Module *const module = progress->p->file->module;
  if (progress->data_layout) {
    module->data_layout = arena_str(&module->arena, str_of(progress->data_layout));
    module->data_layout_pos = POS_NONE;
  }
  parser_take_layout(progress->p);
}

static void parse_entities(void *context) {
  ModuleProgress *const progress = context;
  Parser *const p = progress->p;
  while (!at(p, TOKEN_END) && token(p)->start < progress->limit) {
    progress->entity = token(p)->start;
    if (!progress->ahead || !at(p, TOKEN_METADATA_NUMBER) || !adopt_nodes(progress->ahead))
      parse_entity(p);
  }
}

// Spares the users of a name whose definition failed an error each.
static void mark_failed(Parser *p, const char *entity, const char *error) {
  TextFile *const file = p->file;
  lexer_seek(&p->lexer, entity);
  if (at_word(p, "define") || at_word(p, "declare")) {
    while (!at(p, TOKEN_GLOBAL) && !at(p, TOKEN_GLOBAL_NUMBER) && !at(p, TOKEN_END) &&
           token(p)->start < error)
      advance(p);
  }
  Namespace *const names = at(p, TOKEN_GLOBAL) || at(p, TOKEN_GLOBAL_NUMBER) ? &file->globals
                           : at(p, TOKEN_LOCAL) || at(p, TOKEN_LOCAL_NUMBER) ? &file->types
                           : at(p, TOKEN_METADATA_NUMBER)                    ? &file->nodes
                           : at(p, TOKEN_COMDAT)                             ? &file->comdats
                                                                             : NULL;
  if (!names)
    return;
  Symbol *const symbol = symbol_mention(p, names, token(p));
  if (symbol->state == NAME_USED || symbol->pos == here(p))
    symbol->state = NAME_FAILED;
  if (at(p, TOKEN_GLOBAL_NUMBER))
    file->next_global_number = max_u32(file->next_global_number, (uint32_t)token(p)->number + 1);
}

// Whether a line looks like the start of a top-level entity. Lines of a body may be unindented too.
static bool starts_entity(Parser *p, const char *line) {
  if (!*line || !strchr("@$!%^adm", *line))
    return false;
  lexer_seek(&p->lexer, line);
  if (at(p, TOKEN_WORD))
    return at_word(p, "define") || at_word(p, "declare") || at_word(p, "attributes") || at_word(p, "module");
  advance(p);
  return accept(p, '=') && (*line != '%' || at_word(p, "type"));
}

static const char *next_entity(Parser *p, const char *from) {
  const char *const end = p->module->input.data + p->module->input.size;
  for (const char *line = from; (line = memchr(line, '\n', (size_t)(end - line)));) {
    if (starts_entity(p, ++line))
      return line;
  }
  return end;
}

static void parse_past_errors(ModuleProgress *progress, Job *parse) {
  Parser *const p = progress->p;
  while (!guard_try(parse, progress)) {
    // What showed the error may be the first token of the next entity.
    const char *const error = token(p)->start;
    if (progress->ahead)
      finish_nodes_ahead(progress->ahead, false);
    progress->ahead = NULL;
    progress->has_failed = true;
    const char *const next = next_entity(p, error > progress->entity + 1 ? error - 1 : progress->entity);
    mark_failed(p, progress->entity, next);
    parser_restart(p, next);
  }
}

static void parse_to_limit(void *progress) { parse_past_errors(progress, parse_entities); }

void parse_module_level(Parser *p, const char *data_layout) {
  ModuleProgress progress = {.p = p, .data_layout = data_layout};
  parser_restart(p, p->module->input.data);
  parse_past_errors(&progress, parse_header_lines);
  end_header(&progress);
  NodesAhead *const ahead = find_nodes_ahead(p);
  if (ahead) {
    progress.limit = nodes_ahead_start(ahead);
    parse_nodes_ahead(ahead, parse_to_limit, &progress);
    progress.ahead = progress.has_failed ? NULL : ahead;
  }
  progress.limit = p->module->input.data + p->module->input.size;
  parse_to_limit(&progress);
  if (progress.ahead)
    finish_nodes_ahead(ahead, true);
  apply_attribute_groups(p);
  report_undefined_symbols(p);
  finish_summary(p);
}
