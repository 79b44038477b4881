// The walk over old text, and the old forms of function headers.
#include "text/old/old_text.h"

static bool is_header_line(const OldText *old, uint32_t at) {
  return word_at(old, at, "target") || word_at(old, at, "source_filename");
}

static bool is_debug_name(const OldText *old, uint32_t at) {
  return kind_at(old, at) == TOKEN_METADATA && str_starts_with(name_at(old, at), STR("llvm.dbg."));
}

// The name in the header that starts there; 0 if it has none.
static uint32_t function_name(const OldText *old, uint32_t at) {
  for (at++; kind_at(old, at) != TOKEN_END && !word_at(old, at, "define") && !word_at(old, at, "declare");
       at = after_group(old, at)) {
    if (kind_at(old, at) == TOKEN_GLOBAL || kind_at(old, at) == TOKEN_GLOBAL_NUMBER)
      return at;
  }
  return 0;
}

static void find_globals(OldText *old) {
  for (uint32_t at = 1; kind_at(old, at) != TOKEN_END; at = after_group(old, at)) {
    const bool is_definition = word_at(old, at, "define");
    const uint32_t name = is_definition || word_at(old, at, "declare") ? function_name(old, at)
                          : kind_at(old, at + 1) == '='                ? at
                                                                       : 0;
    if (kind_at(old, name) != TOKEN_GLOBAL)
      continue;
    uint32_t *const chosen = hash_map_slot(old->arena, &old->globals, token_at(old, name)->number);
    if (!*chosen || is_definition)
      *chosen = at;
  }
}

static uint32_t respell_declaration(OldText *old, uint32_t at) {
  const uint32_t name = function_name(old, at);
  const bool is_repeat = global_definition(old, name) && global_definition(old, name) != at &&
                         kind_at(old, global_definition(old, name)) == TOKEN_WORD;
  return is_repeat && old_uses(old, OLD_REDECLARATION, at) ? end_of_statement(old, name) : at;
}

static void note_result_type(OldText *old, uint32_t at) {
  const uint32_t name = function_name(old, at);
  while (at < name && end_of_type(old, at) != name)
    at = max_u32(after_group(old, at), end_of_type(old, at));
  old->result_type = (TokenSpan){at, name};
}

// Each landing pad once named the personality, which now ends the header.
static void insert_personality(OldText *old, uint32_t brace) {
  for (uint32_t at = brace + 1; at < token_at(old, brace)->partner; at = after_group(old, at)) {
    if (!word_at(old, at, "personality") || !old_uses(old, OLD_PAD_PERSONALITY, at))
      continue;
    insert_text(old, at, " personality ");
    respell_span(old, (TokenSpan){at + 1, end_of_personality(old, at)});
    return;
  }
}

static uint32_t respell_top_level(OldText *old, uint32_t at) {
  const OldToken *const token = token_at(old, at);
  if (end_of_type_definition(old, at) > at)
    return end_of_type_definition(old, at);
  if (is_header_line(old, at) || (word_at(old, at, "deplibs") && old_uses(old, OLD_DEPLIBS, at)) ||
      (old->drops_debug_info && is_debug_name(old, at) && kind_at(old, at + 1) == '='))
    return end_of_statement(old, at);
  if (word_at(old, at, "declare"))
    return respell_declaration(old, at);
  if (word_at(old, at, "define"))
    note_result_type(old, at);
  if (token->kind == '{')
    insert_personality(old, at);
  return respell_global(old, at);
}

static uint32_t respell_anywhere(OldText *old, uint32_t at) {
  if (kind_at(old, at) == TOKEN_UP_REFERENCE) {
    respell_type(old, (TokenSpan){at, at + 1});
    return at + 1;
  }
  if (word_at(old, at, "union") && kind_at(old, at + 1) == '{' && old_uses(old, OLD_UNION, at))
    return at + 1;
  if (kind_at(old, at) == ',' && word_at(old, at + 1, "align") && word_at(old, at + 2, "0") &&
      old_uses(old, OLD_ZERO_ALIGNMENT, at + 1))
    return at + 3;
  if (word_at(old, at, "noduplicates") && old_uses(old, OLD_NO_DUPLICATES, at))
    return replace_token(old, at, "nodeduplicate");
  return respell_named_struct(old, at);
}

void respell_span(OldText *old, TokenSpan span) {
  static Respeller *const respellers[] = {respell_metadata,    respell_debug_call, respell_debug_field,
                                          respell_instruction, respell_attribute,  respell_global_name,
                                          respell_anywhere};
  limit_nesting(++old->depth);
  for (uint32_t at = span.first; at < span.end;) {
    budget_spend(old->steps, 1);
    uint32_t next = token_at(old, at)->parent ? at : respell_top_level(old, at);
    for (size_t i = 0; next == at && i < COUNT_OF(respellers); i++)
      next = respellers[i](old, at);
    at = next > at ? next : keep_token(old, at);
  }
  old->depth--;
}

// The target, which could once stand anywhere, and the types go first.
void respell_text(OldText *old) {
  find_bare_names(old);
  find_old_types(old);
  find_globals(old);
  old->drops_debug_info = find_old_debug_info(old);
  for (uint32_t at = 1; kind_at(old, at) != TOKEN_END; at = after_group(old, at)) {
    for (uint32_t i = at, end = is_header_line(old, at) ? end_of_statement(old, at) : at; i < end;)
      i = keep_token(old, i);
  }
  respell_type_definitions(old);
  respell_span(old, (TokenSpan){1, old->tokens.count - 1});
  insert_text(old, old->tokens.count - 1, old->has_stand_in_type ? "\n%recursive = type opaque\n" : "\n");
}
