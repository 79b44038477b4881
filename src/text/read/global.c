// Global variables, aliases, ifuncs and comdats, and what functions have in common with them.
#include "text/read/grammar.h"

bool parse_global_prefix(Parser *p, Global *global) {
  uint32_t linkage = LINKAGE_EXTERNAL;
  const bool has_linkage = accept_in(p, GROUP_LINKAGE, &linkage);
  global->linkage = (uint8_t)linkage;
  const bool dso_local = accept_word(p, "dso_local");
  if (!dso_local)
    accept_word(p, "dso_preemptable");
  global->visibility = optional_in(p, GROUP_VISIBILITY);
  global->dll_storage = optional_in(p, GROUP_DLL);
  if (dso_local || global_implies_dso_local(global))
    global->flags |= GLOBAL_DSO_LOCAL;
  return has_linkage;
}

// `comdat` by itself names the comdat after the global.
static ComdatId parse_comdat_use(Parser *p, const Token *global_name) {
  Token name = *token(p);
  advance(p);
  if (!accept(p, '(')) {
    if (global_name->kind != TOKEN_GLOBAL || !global_name->text.size)
      fail(p, RULE_SYNTAX, pos_of(p, name.start), "a global without a name must say which comdat it is in");
    name.text = global_name->text;
    return use_comdat(p, &name);
  }
  if (!at(p, TOKEN_COMDAT))
    fail_expected(p, "the name of a comdat, such as $name");
  const ComdatId comdat = use_comdat(p, token(p));
  advance(p);
  expect(p, ')');
  return comdat;
}

bool accept_object_property(Parser *p, Global *global, const Token *name) {
  if (accept_word(p, "align"))
    global->align = parse_alignment(p);
  else if (at_word(p, "comdat"))
    global->comdat = parse_comdat_use(p, name);
  else if (accept_word(p, "section"))
    global->section = parse_interned_string(p);
  else if (accept_word(p, "partition"))
    global->partition = parse_interned_string(p);
  else
    return false;
  return true;
}

// One without a name takes the next number.
static Token claim_global_name(Parser *p, const Token *written) {
  Token name = *written;
  uint32_t *const next = &p->file->next_global_number;
  if (name.kind == TOKEN_GLOBAL && name.text.size)
    return name;
  if (name.kind != TOKEN_GLOBAL_NUMBER)
    name.number = *next;
  name.kind = TOKEN_GLOBAL_NUMBER;
  if (name.number < *next)
    fail(p, RULE_NUMBERING, pos_of(p, name.start), "%S comes too late: the next free number is @%u",
         token_source(&name), *next);
  if (name.number > *next)
    report_construct(p->findings, pos_of(p, name.start), SINCE(19), "a gap in the numbering of globals");
  *next = (uint32_t)name.number + 1;
  return name;
}

static void check_earlier_use(Parser *p, const Token *name, const Global *used, TypeId type) {
  if (!used->type || used->type == type)
    return;
  report(p->findings, RULE_WRITTEN_TYPE, findings_compare_types(p->findings, used->type, type),
         site_at(pos_of(p, name->start)), "%S has the type %T, but was used as %T", token_source(name), type,
         used->type);
  report_note(p->findings, site_at(used->pos), "that use is here");
  p->file->unusable = true;
}

GlobalId define_global(Parser *p, const Token *written, const Global *global) {
  Module *const module = p->file->module;
  const Token name = claim_global_name(p, written);
  const StrId text = name.kind == TOKEN_GLOBAL ? module_intern(module, name.text) : STR_EMPTY;
  Symbol *const symbol = symbol_define(p, &p->file->globals, &name);
  if (!symbol->id)
    symbol->id = module_reserve_global(module, text);
  const GlobalId id = (GlobalId)symbol->id;
  Global *const defined = global_at(module, id);
  check_earlier_use(p, &name, defined, global->type);
  *defined = *global;
  defined->name = text;
  const Attachments attachments = pop_attachments(p);
  ARRAY_APPEND(&module->arena, &defined->attachments, attachments.items, attachments.count);
  ARRAY_PUSH(&module->arena, &module->order, id);
  for (uint32_t i = 0; i < p->group_numbers.count; i++)
    ARRAY_PUSH(p->file->arena, &p->file->group_uses, (GroupUse){id, p->group_numbers.items[i]});
  p->group_numbers.count = 0;
  return id;
}

static uint8_t parse_tls_model(Parser *p) {
  if (!accept_word(p, "thread_local"))
    return TLS_NONE;
  if (!accept(p, '('))
    return TLS_GENERAL_DYNAMIC;
  const uint32_t model = expect_in(p, GROUP_TLS, "`localdynamic`, `initialexec` or `localexec`");
  expect(p, ')');
  return (uint8_t)model;
}

static uint8_t parse_code_model(Parser *p) {
  const Pos pos = here(p);
  const Str name = parse_string(p);
  const Keyword *const model = keyword_named(GROUP_CODE_MODEL, name);
  if (!model)
    fail(p, RULE_SYNTAX, pos, "expected a code model, such as \"small\" or \"large\", found \"%S\"", name);
  report_construct(p->findings, pos, model->releases, "code_model");
  return (uint8_t)model->value;
}

static void parse_variable_property(Parser *p, Global *global, const Token *name) {
  uint32_t sanitizer = 0;
  if (accept_object_property(p, global, name))
    return;
  if (at(p, TOKEN_METADATA))
    parse_global_attachment(p);
  else if (accept_in(p, GROUP_SANITIZER, &sanitizer))
    global->sanitizers |= (uint8_t)sanitizer;
  else if (accept_word(p, "code_model"))
    global->code_model = parse_code_model(p);
  else
    fail_expected(p, "a property of the variable, such as `align` or `section`");
}

static void parse_variable(Parser *p, Global *global, const Token *name, bool is_declaration) {
  global->kind = GLOBAL_VARIABLE;
  const uint32_t space = parse_address_space(p, 0);
  if (accept_word(p, "externally_initialized"))
    global->flags |= GLOBAL_EXTERNALLY_INITIALIZED;
  if (accept_word(p, "constant"))
    global->flags |= GLOBAL_CONSTANT;
  else if (!accept_word(p, "global"))
    fail_expected(p, "`global` or `constant`");
  const Pos pos = here(p);
  global->value_type = parse_type(p);
  if (type_kind(p->module, global->value_type) == TYPE_FUNCTION ||
      !type_can_hold(p->module, TYPE_POINTER, global->value_type))
    fail(p, RULE_MALFORMED_TYPE, pos, "a variable cannot have the type %T", global->value_type);
  global->type = type_pointer(p->module, global->value_type, space);
  if (!is_declaration)
    global->initializer = parse_constant(p, global->value_type);
  while (accept(p, ','))
    parse_variable_property(p, global, name);
  set_function_attributes(p->module, global, parse_function_attributes(p, &p->group_numbers));
}

// These four may stand without a type before them.
static ValueId parse_aliasee(Parser *p) {
  const Opcode opcode = (Opcode)token(p)->meaning->opcode;
  if (opcode == OP_BITCAST || opcode == OP_GETELEMENTPTR || opcode == OP_ADDRSPACECAST ||
      opcode == OP_INTTOPTR)
    return parse_constant_expression(p);
  return parse_constant(p, parse_type(p));
}

static void parse_alias(Parser *p, Global *global) {
  global->kind = at_word(p, "alias") ? GLOBAL_ALIAS : GLOBAL_IFUNC;
  advance(p);
  global->value_type = parse_type(p);
  expect(p, ',');
  const Pos pos = here(p);
  global->initializer = parse_aliasee(p);
  const TypeId target = value_type(p->module, NULL, global->initializer);
  if (!type_is_pointer(p->module, target))
    fail(p, RULE_WRITTEN_TYPE, pos, "an alias or ifunc stands for a pointer, but this is %T", target);
  global->type = type_pointer(p->module, global->value_type, type_address_space(p->module, target));
  while (accept(p, ',')) {
    if (global->kind == GLOBAL_IFUNC && at(p, TOKEN_METADATA)) {
      needs(p, WITH_IFUNC_ATTACHMENTS, "an attachment on an ifunc");
      parse_global_attachment(p);
    } else {
      expect_word(p, "partition");
      global->partition = parse_interned_string(p);
    }
  }
}

void parse_global(Parser *p) {
  const Token name = *token(p);
  Global global = {.pos = here(p)};
  advance(p);
  expect(p, '=');
  const bool has_linkage = parse_global_prefix(p, &global);
  global.tls_model = parse_tls_model(p);
  global.unnamed_addr = optional_in(p, GROUP_UNNAMED_ADDR);
  if (at_word(p, "alias") || at_word(p, "ifunc"))
    parse_alias(p, &global);
  else
    parse_variable(p, &global, &name,
                   has_linkage &&
                       (global.linkage == LINKAGE_EXTERNAL || global.linkage == LINKAGE_EXTERN_WEAK));
  define_global(p, &name, &global);
}

void parse_comdat_definition(Parser *p) {
  const Token name = *token(p);
  advance(p);
  expect(p, '=');
  expect_word(p, "comdat");
  const uint32_t selection = expect_in(p, GROUP_SELECTION, "how the linker selects, such as `any`");
  const StrId text = module_intern(p->module, name.text);
  Symbol *const symbol = symbol_define(p, &p->file->comdats, &name);
  const Comdat comdat = {text, (uint8_t)selection, symbol->pos};
  if (symbol->id)
    p->file->module->comdats.items[symbol->id] = comdat;
  else
    symbol->id = module_add_comdat(p->file->module, comdat);
}
