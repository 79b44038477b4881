// The old forms of attributes.
#include "text/old/old_text.h"

static uint32_t respell_typed_attribute(OldText *old, uint32_t at) {
  const uint32_t list = token_at(old, at)->parent;
  uint32_t first = at;
  while (first > list + 1 && kind_at(old, first - 1) != ',')
    first = before_group(old, first);
  const TokenSpan pointee = pointee_span(old, type_from(old, first));
  if (kind_at(old, at + 1) == '(' || span_is_empty(pointee) ||
      !old_uses(old, word_at(old, at, "inalloca") ? OLD_UNTYPED_INALLOCA : OLD_UNTYPED_ATTRIBUTE, at))
    return at;
  keep_token(old, at);
  insert_text(old, at, "(");
  respell_type(old, pointee);
  insert_text(old, at, ") ");
  return at + 1;
}

// The modern word, if the token is an attribute that extends an integer; otherwise null.
static const char *extension_at(const OldText *old, uint32_t at) {
  const bool is_cast = kind_at(old, at + 1) == '(' ||
                       (end_of_type(old, at + 1) > at + 1 && !token_at(old, at + 1)->starts_line &&
                        kind_at(old, at + 1) != '{' && !local_at(old, at + 1));
  if (word_at(old, at, "signext") || (word_at(old, at, "sext") && !is_cast && kind_at(old, at - 1) != '='))
    return "signext";
  if (word_at(old, at, "zeroext") || (word_at(old, at, "zext") && !is_cast && kind_at(old, at - 1) != '='))
    return "zeroext";
  return NULL;
}

// `i8 1 signext` becomes `i8 signext 1`.
static uint32_t respell_argument(OldText *old, uint32_t at) {
  const TokenSpan type = type_from(old, at);
  const uint32_t value_end = after_group(old, type.end);
  if (span_is_empty(type) || token_at(old, type.end)->is_attribute || kind_at(old, type.end) == ',' ||
      kind_at(old, type.end) == ')' || extension_at(old, type.end) ||
      !(token_at(old, value_end)->is_attribute || extension_at(old, value_end)) ||
      !old_uses(old, OLD_TRAILING_ATTRIBUTE, value_end))
    return at;
  const uint32_t end = end_of_item(old, value_end);
  respell_type(old, type);
  respell_span(old, (TokenSpan){value_end, end});
  put_char(&old->out, ' ');
  respell_span(old, (TokenSpan){type.end, value_end});
  return end;
}

static bool leads_to_star(const OldText *old, uint32_t at) {
  while (may_be_attribute(old, at))
    at = after_group(old, at);
  return kind_at(old, at) == '*';
}

// Among the parameters of a pointer to a function, or after them.
static bool is_in_function_type(const OldText *old, uint32_t at) {
  const uint32_t list = token_at(old, at)->parent;
  return leads_to_star(old, at) || (kind_at(old, list) == '(' && leads_to_star(old, after_group(old, list)));
}

uint32_t respell_attribute(OldText *old, uint32_t at) {
  if (may_be_attribute(old, at) && is_in_function_type(old, at) && old_uses(old, OLD_ATTRIBUTE_IN_TYPE, at))
    return at + 1;
  if (word_at(old, at, "hotpatch") && old_uses(old, OLD_HOTPATCH, at))
    return at + 1;
  const uint32_t list = token_at(old, at)->parent;
  if (word_at(old, at, "byval") || word_at(old, at, "sret") || word_at(old, at, "inalloca"))
    return respell_typed_attribute(old, at);
  if (token_at(old, at)->opcode && extension_at(old, at) && old_uses(old, OLD_EXTENSION_ATTRIBUTE, at))
    return replace_token(old, at, extension_at(old, at));
  return kind_at(old, list) == '(' && (at == list + 1 || kind_at(old, at - 1) == ',')
             ? respell_argument(old, at)
             : at;
}
