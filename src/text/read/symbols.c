// The names at module level: their definitions, their uses before that, and those that stay undefined.
#include "text/read/grammar.h"

static bool is_numbered(const Token *name) {
  return name->kind == TOKEN_LOCAL_NUMBER || name->kind == TOKEN_GLOBAL_NUMBER ||
         name->kind == TOKEN_METADATA_NUMBER || name->kind == TOKEN_HASH_NUMBER;
}

// A file cannot define more numbers than it has bytes, so this keeps the dense table in proportion.
static bool is_small(const Parser *p, uint32_t number) { return number <= p->module->input.size / 4; }

static Symbol *symbol_at(const Namespace *names, uint32_t place) {
  return place ? &names->symbols.items[place - 1] : NULL;
}

Symbol *symbol_numbered(const Namespace *names, uint32_t number) {
  const uint32_t place = dense_get(&names->by_small_number, number);
  return symbol_at(names, LIKELY(place) ? place : hash_map_get(&names->by_large_number, number));
}

Symbol *symbol_find(const Parser *p, const Namespace *names, const Token *name) {
  if (is_numbered(name))
    return symbol_numbered(names, (uint32_t)name->number);
  const StrId text = module_find_string(p->module, name->text);
  return text || !name->text.size ? symbol_at(names, dense_get(&names->by_name, text)) : NULL;
}

static Symbol *symbol_in_slot(Parser *p, Namespace *names, uint32_t *slot, Pos pos) {
  if (!*slot) {
    ARRAY_PUSH(p->file->arena, &names->symbols, (Symbol){.pos = pos, .state = NAME_USED});
    *slot = names->symbols.count;
  }
  return symbol_at(names, *slot);
}

static Symbol *mention_number(Parser *p, Namespace *names, uint32_t number, Pos pos) {
  Arena *const arena = p->file->arena;
  uint32_t *const slot = is_small(p, number) ? dense_slot(arena, &names->by_small_number, number)
                                             : hash_map_slot(arena, &names->by_large_number, number);
  return symbol_in_slot(p, names, slot, pos);
}

Symbol *symbol_mention(Parser *p, Namespace *names, const Token *name) {
  const Pos pos = pos_of(p, name->start);
  if (is_numbered(name))
    return mention_number(p, names, (uint32_t)name->number, pos);
  const StrId text = module_intern(p->module, name->text);
  return symbol_in_slot(p, names, dense_slot(p->file->arena, &names->by_name, text), pos);
}

Symbol *symbol_define(Parser *p, Namespace *names, const Token *name) {
  Symbol *const symbol = symbol_mention(p, names, name);
  if (symbol->state != NAME_USED) {
    complain(p, RULE_REDEFINITION, pos_of(p, name->start), "%S is defined twice", token_source(name));
    report_note(p->findings, site_at(symbol->pos), "the first definition is here");
    guard_fail();
  }
  symbol->state = NAME_DEFINED;
  symbol->pos = pos_of(p, name->start);
  return symbol;
}

static void suggest_name(Parser *p, const Namespace *names, const Token *name) {
  if (is_numbered(name) || p->findings->list.count > MOST_HINTS)
    return;
  Guess guess = guess_for(name->text);
  for (uint32_t text = 0; text < names->by_name.capacity; text++) {
    const Symbol *const symbol = symbol_at(names, names->by_name.values[text]);
    if (symbol && symbol->state == NAME_DEFINED)
      guess_offer(&guess, module_string(p->module, (StrId)text));
  }
  report_guess(p->findings, &guess, (char[]){*name->start, '\0'}, "");
}

static void complain_undefined(Parser *p, const Namespace *names, const Token *name) {
  const char *const what = names == &p->file->types     ? "the type "
                           : names == &p->file->comdats ? "the comdat "
                                                        : "";
  complain(p, RULE_UNDEFINED_NAME, pos_of(p, name->start), "%s%S is never defined", what, token_source(name));
  suggest_name(p, names, name);
}

// The id of a symbol that is new is 0.
static Symbol *use_symbol(Parser *p, Namespace *names, const Token *name) {
  Symbol *const symbol =
      p->mode == MODE_MODULE ? symbol_mention(p, names, name) : symbol_find(p, names, name);
  if (LIKELY(symbol &&
             (symbol->state == NAME_DEFINED || (symbol->state == NAME_USED && p->mode == MODE_MODULE))))
    return symbol;
  if (!symbol)
    complain_undefined(p, names, name);
  guard_fail();
}

TypeId use_type_name(Parser *p, const Token *name) {
  Symbol *const symbol = use_symbol(p, &p->file->types, name);
  if (!symbol->id && is_numbered(name))
    symbol->id = type_new_identified(p->module, STR_EMPTY, (uint32_t)name->number);
  else if (!symbol->id)
    symbol->id = type_new_identified(p->module, module_intern(p->module, name->text), 0);
  return (TypeId)symbol->id;
}

ValueId use_global(Parser *p, const Token *name, TypeId type) {
  const Pos pos = pos_of(p, name->start);
  if (type && !type_is_pointer(p->module, type))
    fail(p, RULE_WRITTEN_TYPE, pos, "%S is an address, and so has a pointer type, but is used as %T",
         token_source(name), type);
  Symbol *const symbol = use_symbol(p, &p->file->globals, name);
  if (!symbol->id) {
    const StrId text = is_numbered(name) ? STR_EMPTY : module_intern(p->module, name->text);
    symbol->id = module_reserve_global(p->file->module, text);
  }
  Global *const global = global_at(p->module, (GlobalId)symbol->id);
  if (!global->type) {
    global->type = type;
    global->pos = pos;
  } else if (UNLIKELY(type && global->type != type)) {
    complain_of_type(p, pos, token_source(name), type, global->type,
                     symbol->state == NAME_DEFINED ? symbol->pos : POS_NONE);
  }
  return global_value((GlobalId)symbol->id);
}

ComdatId use_comdat(Parser *p, const Token *name) {
  Symbol *const symbol = symbol_mention(p, &p->file->comdats, name);
  if (!symbol->id)
    symbol->id = module_add_comdat(
        p->file->module, (Comdat){module_intern(p->module, name->text), SELECTION_ANY, symbol->pos});
  return (ComdatId)symbol->id;
}

MdId use_node_slowly(Parser *p, uint32_t number, Pos pos) {
  if (p->mode == MODE_AHEAD)
    guard_fail();
  Symbol *symbol = symbol_numbered(&p->file->nodes, number);
  if (LIKELY(symbol && symbol->id))
    return (MdId)symbol->id;
  if (p->mode != MODE_MODULE) {
    if (symbol)
      guard_fail();
    complain(p, RULE_UNDEFINED_NAME, pos, "!%u is never defined", number);
    return MD_NONE;
  }
  Module *const module = p->file->module;
  symbol = mention_number(p, &p->file->nodes, number, pos);
  symbol->id =
      md_make(VALUE_MD_NODE,
              number < p->file->self_numbered ? number : pool_reserve(&module->arena, &module->nodes, 1));
  return (MdId)symbol->id;
}

void symbol_for_node(Parser *p, uint32_t number) {
  const Pos pos = pool_node(&p->module->nodes, number)->pos;
  *mention_number(p, &p->file->nodes, number, pos) =
      (Symbol){md_make(VALUE_MD_NODE, number), pos, NAME_DEFINED};
}

static bool is_use_of(const Parser *p, const Symbol *node) {
  return at(p, TOKEN_METADATA_NUMBER) && symbol_numbered(&p->file->nodes, (uint32_t)token(p)->number) == node;
}

static void report_undefined_in(Parser *p, const Namespace *names, bool makes_unfit) {
  for (uint32_t i = 0; i < names->symbols.count; i++) {
    const Symbol *const symbol = &names->symbols.items[i];
    if (LIKELY(symbol->state == NAME_DEFINED) || !symbol->id)
      continue;
    p->file->unusable |= makes_unfit;
    if (symbol->state == NAME_FAILED)
      continue;
    lexer_seek(&p->lexer, p->module->input.data + symbol->pos);
    // For a node that was parsed ahead, the position is only that of its user.
    const bool at_user = names == &p->file->nodes && at(p, TOKEN_METADATA_NUMBER);
    while (at_user && !at(p, TOKEN_END) && !is_use_of(p, symbol))
      advance(p);
    if (names == &p->file->comdats && !at(p, TOKEN_COMDAT))
      complain(p, RULE_UNDEFINED_NAME, symbol->pos, "the comdat $%N is never defined",
               p->module->comdats.items[symbol->id].name);
    else
      complain_undefined(p, names, token(p));
  }
}

void report_undefined_symbols(Parser *p) {
  report_undefined_in(p, &p->file->types, true);
  report_undefined_in(p, &p->file->globals, true);
  report_undefined_in(p, &p->file->comdats, false);
  report_undefined_in(p, &p->file->nodes, false);
}
