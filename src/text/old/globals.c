// The old forms of global variables and aliases, and of the words that introduce any global.
#include "text/old/old_text.h"

static bool is_linker_private(const OldText *old, uint32_t at) {
  return kind_at(old, at) == TOKEN_WORD && str_starts_with(source_at(old, at), STR("linker_private"));
}

// The modern word for a linkage that is retired; otherwise null.
static const char *retired_linkage(const OldText *old, uint32_t at) {
  if (is_linker_private(old, at))
    return "private";
  return word_at(old, at, "linkonce_odr_auto_hide") ? "linkonce_odr" : NULL;
}

static bool is_prefix(const OldText *old, uint32_t at) {
  return token_at(old, at)->is_global_prefix || retired_linkage(old, at);
}

static bool follows_local_linkage(const OldText *old, uint32_t at) {
  return word_at(old, at - 1, "internal") || word_at(old, at - 1, "private") ||
         is_linker_private(old, at - 1);
}

static uint32_t respell_prefix(OldText *old, uint32_t at) {
  if (retired_linkage(old, at) && old_uses(old, OLD_LINKAGE, at))
    return replace_token(old, at, retired_linkage(old, at));
  if ((word_at(old, at, "hidden") || word_at(old, at, "protected")) && follows_local_linkage(old, at) &&
      old_uses(old, OLD_LOCAL_VISIBILITY, at))
    return at + 1;
  if (word_at(old, at, "dllimport") && kind_at(old, at - 1) == '=' && old_uses(old, OLD_DLL_LINKAGE, at))
    return replace_token(old, at, "external dllimport");
  const uint32_t after_space = word_at(old, at, "addrspace") ? after_group(old, at + 1) : 0;
  if (!after_space || !word_at(old, after_space, "unnamed_addr") || !old_uses(old, OLD_PREFIX_ORDER, at))
    return at;
  replace_token(old, after_space, "unnamed_addr");
  for (uint32_t i = at; i < after_space; i++)
    keep_token(old, i);
  return after_space + 1;
}

static TokenSpan indexed_type(const OldText *old, uint32_t open) {
  TokenSpan type = pointee_span(old, type_from(old, open + 1));
  const uint32_t first_index = end_of_item(old, open + 1);
  if (kind_at(old, first_index) != ',')
    return type;
  for (uint32_t at = end_of_item(old, first_index + 1); kind_at(old, at) == ',';
       at = end_of_item(old, at + 1))
    type = element_span(old, type, token_at(old, at + 2)->number);
  return type;
}

// What the aliasee points to; empty if the alias states that itself. An expression has no type before it.
static TokenSpan aliased_type(const OldText *old, uint32_t at) {
  const uint32_t open = at + 1 + word_at(old, at + 1, "inbounds");
  if (!token_at(old, at)->opcode)
    return kind_at(old, end_of_type(old, at)) == ',' ? (TokenSpan){0, 0}
                                                     : pointee_span(old, type_from(old, at));
  if (token_at(old, at)->opcode == OP_GETELEMENTPTR)
    return indexed_type(old, open);
  uint32_t to = open + 1;
  while (to < token_at(old, open)->partner && !word_at(old, to, "to"))
    to = after_group(old, to);
  return pointee_span(old, type_from(old, to + 1));
}

static uint32_t respell_alias(OldText *old, uint32_t at) {
  const uint32_t aliasee = at + 1 + is_prefix(old, at + 1);
  const TokenSpan type = aliased_type(old, aliasee);
  if (span_is_empty(type) || !old_uses(old, OLD_UNTYPED_ALIAS, at))
    return at;
  if (aliasee > at + 1) {
    // The linkage came after `alias`, and a visibility before it.
    const uint32_t visibility = is_prefix(old, at - 1) && take_back_token(old, at - 1) ? at - 1 : 0;
    respell_span(old, (TokenSpan){at + 1, aliasee});
    if (visibility && !follows_local_linkage(old, aliasee))
      keep_token(old, visibility);
  }
  replace_token(old, at, " alias");
  respell_type(old, type);
  insert_text(old, at, ", ");
  return aliasee;
}

// The one global that an aliasee mentions; 0 if it is not so simple.
static uint32_t aliased_global(const OldText *old, TokenSpan aliasee) {
  uint32_t found = 0;
  spend_on(old, aliasee);
  for (uint32_t at = aliasee.first; at < aliasee.end; at++) {
    if (kind_at(old, at) == TOKEN_GLOBAL && found)
      return 0;
    found = kind_at(old, at) == TOKEN_GLOBAL ? at : found;
  }
  return found;
}

// The value of the alias that the token names; empty if it names something else.
static TokenSpan aliasee_of(const OldText *old, uint32_t name) {
  uint32_t at = global_definition(old, name) + 2;
  while (is_prefix(old, at))
    at = after_group(old, at);
  if (!global_definition(old, name) || !word_at(old, at, "alias"))
    return (TokenSpan){0, 0};
  at += 1 + is_prefix(old, at + 1);
  return span_is_empty(aliased_type(old, at)) ? (TokenSpan){0, 0}
                                              : (TokenSpan){end_of_type(old, at), end_of_item(old, at)};
}

// Such an alias gave its target another name within the file and nothing more, since no object file can
// export a name for what it does not define.
static bool is_alias_of_declaration(const OldText *old, uint32_t name) {
  enum { LONGEST_CHAIN = 16 };
  uint32_t steps = 0;
  for (; steps < LONGEST_CHAIN && !span_is_empty(aliasee_of(old, name)); steps++)
    name = aliased_global(old, aliasee_of(old, name));
  const uint32_t target = global_definition(old, name);
  return steps && target &&
         (word_at(old, target, "declare") || word_at(old, target + 2, "external") ||
          word_at(old, target + 2, "extern_weak"));
}

uint32_t respell_global_name(OldText *old, uint32_t at) {
  if (kind_at(old, at) != TOKEN_GLOBAL || !old_allows(old, OLD_UNDEFINED_ALIASEE) ||
      !is_alias_of_declaration(old, at))
    return at;
  if (global_definition(old, at) == at) {
    old_uses(old, OLD_UNDEFINED_ALIASEE, at);
    old_uses(old, OLD_UNTYPED_ALIAS, at);
    return end_of_statement(old, at);
  }
  put_char(&old->out, ' ');
  respell_span(old, aliasee_of(old, at));
  return at + 1;
}

// `global i32 7 addrspace(3)` becomes `addrspace(3) global i32 7`.
static uint32_t respell_late_address_space(OldText *old, uint32_t at) {
  const uint32_t end = end_of_item(old, at);
  const uint32_t space = before_group(old, end) - 1;
  if (space <= at + 1 || !word_at(old, space, "addrspace") || !old_uses(old, OLD_LATE_ADDRESS_SPACE, space))
    return at;
  for (uint32_t i = space; i < end; i++)
    keep_token(old, i);
  put_char(&old->out, ' ');
  respell_span(old, (TokenSpan){keep_token(old, at), space});
  return end;
}

uint32_t respell_global(OldText *old, uint32_t at) {
  if (word_at(old, at, "alias"))
    return respell_alias(old, at);
  if (!is_prefix(old, at))
    return at;
  if (token_at(old, at)->starts_line && kind_at(old, at - 1) != '=' && !word_at(old, at - 1, "define") &&
      !is_prefix(old, at - 1) && old_uses(old, OLD_UNNAMED_GLOBAL, at)) {
    put_char(&old->out, '\n');
    insert_text(old, at, "@\"\" = ");
  }
  return word_at(old, at, "global") || word_at(old, at, "constant") ? respell_late_address_space(old, at)
                                                                    : respell_prefix(old, at);
}
