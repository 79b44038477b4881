// Types as they were before LLVM 3.0: any type could have a name, be used before its definition, or contain
// itself, and types of the same structure were the same type.
#include "text/old/old_text.h"

enum { BEFORE_ELEMENT = 3 }; // `[` or `<`, the length and `x`

typedef enum Progress { UNTOUCHED, UNDER_WAY, WRITTEN } Progress;

// A definition in the text, or one that a struct needs because an up-reference leads to it.
typedef struct TypeDefinition {
  uint32_t name;   // its token, if it has one
  uint32_t number; // otherwise its number, unless it is made up
  bool is_made_up;
  Progress progress;
  TokenSpan body;
  TokenSpan resolved; // the body, or what the name that is its body stands for
} TypeDefinition;

static uint64_t type_key(TokenKind kind, uint32_t number) { return (uint64_t)kind << 32 | number; }

static TypeDefinition *type_in(const OldText *old, const HashMap *map, uint64_t key) {
  const uint32_t place = hash_map_get(map, key);
  return place ? &old->types.items[place - 1] : NULL;
}

static TypeDefinition *type_named_at(const OldText *old, uint32_t at) {
  return type_in(old, &old->type_definitions, type_key(kind_at(old, at), token_at(old, at)->number));
}

// Empty unless a struct starts there.
static TokenSpan struct_at(const OldText *old, uint32_t at) {
  const bool is_packed = kind_at(old, at) == '<' && kind_at(old, at + 1) == '{';
  const bool is_plain = kind_at(old, at) == '{' && kind_at(old, at - 1) != '<' && kind_at(old, at - 1) != '!';
  return (TokenSpan){at, (is_packed || is_plain) && token_at(old, at)->partner ? after_group(old, at) : at};
}

static bool is_struct(const OldText *old, const TypeDefinition *type) {
  return struct_at(old, type->body.first).end == type->body.end ||
         (word_at(old, type->body.first, "opaque") && type->body.end == type->body.first + 1);
}

static uint64_t span_key(const OldText *old, TokenSpan span) {
  const uint32_t length = span.end - span.first;
  const uint32_t before = token_at(old, span.first - 1)->hash * old->hash_powers.items[length];
  return (uint64_t)length << 32 | (uint32_t)(token_at(old, span.end - 1)->hash - before);
}

// The definition whose body has the same tokens, if that goes by its name everywhere.
static TypeDefinition *named_struct(const OldText *old, TokenSpan span) {
  TypeDefinition *const type =
      span_is_empty(span) ? NULL : type_in(old, &old->named_structs, span_key(old, span));
  if (type)
    spend_on(old, span);
  for (uint32_t i = 0; type && i < span.end - span.first; i++) {
    if (!str_equal(source_at(old, span.first + i), source_at(old, type->body.first + i)))
      return NULL;
  }
  return type;
}

static void go_by_name(OldText *old, uint32_t index) {
  uint32_t *const slot =
      hash_map_slot(old->arena, &old->named_structs, span_key(old, old->types.items[index].body));
  *slot = *slot ? *slot : index + 1;
}

static void make_up_name(OldText *old, TokenSpan body) {
  ARRAY_PUSH(old->arena, &old->types, (TypeDefinition){.is_made_up = true, .body = body});
  go_by_name(old, old->types.count - 1);
}

uint32_t end_of_type_definition(const OldText *old, uint32_t at) {
  const uint32_t keyword = local_at(old, at) && kind_at(old, at + 1) == '=' ? at + 2 : at;
  if (token_at(old, at)->parent || !word_at(old, keyword, "type"))
    return at;
  const uint32_t end = end_of_type(old, keyword + 1);
  return end > keyword + 1 ? end : at;
}

static void add_definition(OldText *old, uint32_t at, uint32_t end, uint32_t *next_number) {
  const bool is_named = local_at(old, at);
  const TokenSpan body = {is_named ? at + 3 : at + 1, end};
  const TokenKind kind = is_named ? kind_at(old, at) : TOKEN_LOCAL_NUMBER;
  const uint32_t number = is_named ? token_at(old, at)->number : *next_number;
  if (!is_named)
    old_uses(old, OLD_UNNAMED_TYPE, at);
  if (kind == TOKEN_LOCAL_NUMBER)
    *next_number = number + 1;
  ARRAY_PUSH(old->arena, &old->types,
             (TypeDefinition){.name = is_named ? at : 0, .number = number, .body = body, .resolved = body});
  uint32_t *const slot = hash_map_slot(old->arena, &old->type_definitions, type_key(kind, number));
  *slot = *slot ? *slot : old->types.count;
  if (old->merges_structs && is_struct(old, &ARRAY_LAST(&old->types)) && body.end - body.first > 2)
    go_by_name(old, old->types.count - 1);
}

// `\1` is the type that holds the reference, `\2` the one that holds that, and so on. A `*` or a list of
// parameters after a type holds it as much as brackets do. Gives the struct that it leads to, or 0.
static uint32_t up_reference_target(const OldText *old, uint32_t at) {
  uint32_t levels = token_at(old, at)->number;
  for (uint32_t next = at + 1; levels;) {
    for (; levels && (kind_at(old, next) == '*' || kind_at(old, next) == '('); levels--)
      next = after_group(old, next);
    uint32_t open = token_at(old, at)->parent;
    if (!levels || !open)
      return 0;
    open -= kind_at(old, open) == '{' && kind_at(old, open - 1) == '<';
    if (!--levels)
      return span_is_empty(struct_at(old, open)) ? 0 : open;
    at = open;
    next = after_group(old, open);
  }
  return 0;
}

static void find_up_references(OldText *old) {
  HashMap owners = {0}; // of the bodies that are structs
  for (uint32_t i = 0; i < old->types.count; i++) {
    if (is_struct(old, &old->types.items[i]))
      *hash_map_slot(old->arena, &owners, old->types.items[i].body.first) = i + 1;
  }
  for (uint32_t at = 1; at < old->tokens.count; at++) {
    if (kind_at(old, at) != TOKEN_UP_REFERENCE || !old_uses(old, OLD_UP_REFERENCE, at))
      continue;
    const uint32_t target = up_reference_target(old, at);
    old->tokens.items[at].partner = target;
    if (!target || named_struct(old, struct_at(old, target)))
      continue;
    if (hash_map_get(&owners, target))
      go_by_name(old, hash_map_get(&owners, target) - 1);
    else
      make_up_name(old, struct_at(old, target));
  }
}

static void find_other_names(OldText *old) {
  for (uint32_t at = 1; at < old->tokens.count; at++) {
    const TypeDefinition *const named = local_at(old, at) ? type_named_at(old, at) : NULL;
    if (named && !is_struct(old, named) && named->body.first > at && named->name != at)
      old_uses(old, OLD_LATE_TYPE_NAME, at);
  }
  // A definition that starts with a struct now ends with it too.
  for (uint32_t i = 0; i < old->types.count; i++) {
    const TokenSpan start = struct_at(old, old->types.items[i].body.first);
    if (!span_is_empty(start) && !is_struct(old, &old->types.items[i]) && !named_struct(old, start) &&
        old_uses(old, OLD_STRUCT_SUFFIX, start.end))
      make_up_name(old, start);
  }
}

void find_old_types(OldText *old) {
  uint32_t next_number = 0;
  for (uint32_t at = 1; kind_at(old, at) != TOKEN_END;) {
    const uint32_t end = end_of_type_definition(old, at);
    if (end > at)
      add_definition(old, at, end, &next_number);
    at = end > at ? end : after_group(old, at);
  }
  find_up_references(old);
  if (old_allows(old, OLD_LATE_TYPE_NAME))
    find_other_names(old);
}

static void insert_type_name(OldText *old, uint32_t at, const TypeDefinition *type) {
  insert_text(old, at, "");
  if (type->name) {
    put_token(old, type->name);
  } else {
    put_text(&old->out, type->is_made_up ? "%literal." : "%");
    put_unsigned(&old->out, type->is_made_up ? type->body.first : type->number);
  }
  put_char(&old->out, ' ');
}

uint32_t respell_named_struct(OldText *old, uint32_t at) {
  const TokenSpan span = struct_at(old, at);
  const TypeDefinition *const type = named_struct(old, span);
  if (!type)
    return at;
  put_char(&old->out, ' ');
  insert_type_name(old, at, type);
  return span.end;
}

static uint32_t insert_stand_in(OldText *old, uint32_t at) {
  old->has_stand_in_type = old->tokens.items[at].is_cut = true;
  return replace_token(old, at, " %recursive");
}

static uint32_t respell_type_token(OldText *old, uint32_t at) {
  const OldToken *const token = token_at(old, at);
  const TypeDefinition *const named = local_at(old, at) ? type_named_at(old, at) : NULL;
  if (token->kind == TOKEN_UP_REFERENCE && old_allows(old, OLD_UP_REFERENCE)) {
    if (token->partner && respell_named_struct(old, token->partner) != token->partner)
      return at + 1;
    old_uses(old, OLD_RECURSIVE_TYPE, at);
    return insert_stand_in(old, at);
  }
  if (named && named->progress == UNDER_WAY && !is_struct(old, named) &&
      old_uses(old, OLD_RECURSIVE_TYPE, at))
    return insert_stand_in(old, at);
  if (may_be_attribute(old, at) && old_uses(old, OLD_ATTRIBUTE_IN_TYPE, at))
    return at + 1;
  const uint32_t next = respell_named_struct(old, at);
  return next > at ? next : keep_token(old, at);
}

void respell_type(OldText *old, TokenSpan type) {
  spend_on(old, type);
  put_char(&old->out, ' ');
  for (uint32_t at = type.first; at < type.end;)
    at = respell_type_token(old, at);
}

// A struct may be used before its definition, but no other type.
static void respell_definition(OldText *old, TypeDefinition *type, uint32_t depth) {
  limit_nesting(depth);
  type->progress = UNDER_WAY;
  for (uint32_t at = type->body.first; at < type->body.end; at++) {
    TypeDefinition *const used = local_at(old, at) ? type_named_at(old, at) : NULL;
    if (used && !is_struct(old, used) && used->progress == UNTOUCHED && old_allows(old, OLD_LATE_TYPE_NAME))
      respell_definition(old, used, depth + 1);
  }
  const uint32_t start = type->name ? type->name : type->body.first - !type->is_made_up;
  const bool owns_body = named_struct(old, type->body) == type;
  put_char(&old->out, '\n');
  insert_type_name(old, start, type);
  insert_text(old, start, "= type ");
  respell_type(old,
               (TokenSpan){owns_body ? keep_token(old, type->body.first) : type->body.first, type->body.end});
  type->resolved = resolved_type(old, type->body);
  type->progress = WRITTEN;
}

// The names of other types come first, so that a cycle is broken at a struct wherever it has one.
void respell_type_definitions(OldText *old) {
  for (uint32_t pass = 0; pass < 2; pass++) {
    for (uint32_t i = 0; i < old->types.count; i++) {
      TypeDefinition *const type = &old->types.items[i];
      if (type->progress == UNTOUCHED && (pass || !is_struct(old, type)))
        respell_definition(old, type, 0);
    }
  }
}

TokenSpan resolved_type(const OldText *old, TokenSpan type) {
  const TypeDefinition *const named =
      type.end == type.first + 1 && local_at(old, type.first) ? type_named_at(old, type.first) : NULL;
  return named && !is_struct(old, named) ? named->resolved : type;
}

TokenSpan element_span(const OldText *old, TokenSpan type, uint32_t index) {
  type = resolved_type(old, type);
  if (type.end == type.first + 1 && local_at(old, type.first) && type_named_at(old, type.first))
    type = type_named_at(old, type.first)->body;
  if (span_is_empty(struct_at(old, type.first)))
    return span_is_empty(type) ? type : type_from(old, type.first + BEFORE_ELEMENT);
  TokenSpan member = type_from(old, type.first + 1 + (kind_at(old, type.first) == '<'));
  for (; index && kind_at(old, member.end) == ','; index--)
    member = type_from(old, member.end + 1);
  return member;
}

TokenSpan pointee_span(const OldText *old, TokenSpan type) {
  type = resolved_type(old, type);
  if (kind_at(old, type.first) == '<' && after_group(old, type.first) == type.end)
    type = resolved_type(old, (TokenSpan){type.first + BEFORE_ELEMENT, type.end - 1});
  if (span_is_empty(type) || kind_at(old, type.end - 1) != '*')
    return (TokenSpan){0, 0};
  const uint32_t star = type.end - 1;
  const uint32_t space = kind_at(old, star - 1) == ')' ? token_at(old, star - 1)->partner : 0;
  return (TokenSpan){type.first, space && word_at(old, space - 1, "addrspace") ? space - 1 : star};
}
