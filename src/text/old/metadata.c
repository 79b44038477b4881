// Metadata as it was up to LLVM 3.5, when it was a kind of value, and the debug info of the years after.
#include "lift/old_code.h"
#include "text/old/old_text.h"

static bool starts_metadata(const OldText *old, uint32_t at) {
  return kind_at(old, at) == '!' || kind_at(old, at) == TOKEN_METADATA_NUMBER;
}

static bool is_tuple(const OldText *old, uint32_t open) {
  return kind_at(old, open) == '{' && kind_at(old, open - 1) == '!';
}

static bool is_retired_field(const OldText *old, uint32_t at) {
  static const char fields[][16] = {"subprograms:", "function:", "variable:", "variables:"};
  const uint32_t open = token_at(old, at)->parent;
  if (kind_at(old, open) != '(' || kind_at(old, open - 1) != TOKEN_METADATA)
    return false;
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    if (word_at(old, at, fields[i]))
      return true;
  }
  return word_at(old, at, "DW_TAG_auto_variable") || word_at(old, at, "DW_TAG_arg_variable") ||
         word_at(old, at, "DW_OP_bit_piece");
}

uint32_t find_old_debug_info(OldText *old) {
  for (uint32_t at = 1; at < old->tokens.count; at++) {
    const bool is_first_name = kind_at(old, at) == TOKEN_METADATA && kind_at(old, at + 1) == '(' &&
                               str_is(name_at(old, at), "MDLocation");
    if ((is_first_name || is_retired_field(old, at)) && old_uses(old, OLD_DEBUG_FIELD, at))
      return at;
  }
  // Before LLVM 3.6 it was all tuples, which no later release takes as debug info.
  for (uint32_t at = 1; at < old->tokens.count && old_allows(old, OLD_TYPED_METADATA); at++) {
    if (str_starts_with(name_at(old, at), STR("llvm.dbg.")) || word_at(old, at, "!dbg") ||
        word_at(old, at, "dbg"))
      return at;
  }
  return 0;
}

// The calls and declarations go. A stop point stays for now, since it gives a line and a column.
uint32_t respell_debug_call(OldText *old, uint32_t at) {
  const uint32_t opcode = opcode_position(old, at);
  if (!old->drops_debug_info || (token_at(old, opcode)->opcode != OP_CALL && !word_at(old, at, "declare")))
    return at;
  const uint32_t callee = end_of_type(old, opcode + 1);
  const Str name = kind_at(old, callee) == TOKEN_GLOBAL && kind_at(old, callee + 1) == '('
                       ? name_at(old, callee)
                       : STR("");
  return str_starts_with(name, STR("llvm.dbg.")) && !str_is(name, "llvm.dbg.stoppoint")
             ? end_of_statement(old, callee)
             : at;
}

static void insert_field(OldText *old, uint32_t open, const char *before, const char *label, Str otherwise) {
  uint32_t at = open + 1;
  while (at < token_at(old, open)->partner && !word_at(old, at, label))
    at = after_group(old, at);
  insert_text(old, open, before);
  put_str(&old->out, word_at(old, at, label) ? source_at(old, at + 1) : otherwise);
}

// Locations and files become the tuples that they once were, and any other node an empty one.
static uint32_t respell_debug_node(OldText *old, uint32_t at) {
  replace_token(old, at, "!{");
  if (str_ends_with(name_at(old, at), STR("Location"))) {
    insert_field(old, at + 1, "i32 ", "line:", STR("0"));
    insert_field(old, at + 1, ", i32 ", "column:", STR("0"));
  } else if (str_is(name_at(old, at), "DIFile")) {
    insert_text(old, at, "i32 ");
    put_unsigned(&old->out, OLD_TAG_LIMIT + DW_TAG_compile_unit);
    insert_field(old, at + 1, ", null, null, !", "filename:", STR("\"\""));
    insert_field(old, at + 1, ", !", "directory:", STR("\"\""));
  }
  insert_text(old, at, "}");
  return after_group(old, at + 1);
}

// `metadata !{i32 %x}` as an argument is now `metadata i32 %x`. No other node can hold a local value.
static uint32_t respell_local_node(OldText *old, uint32_t at) {
  const uint32_t close = token_at(old, at + 1)->partner;
  const bool is_argument = word_at(old, at - 1, "metadata") && kind_at(old, token_at(old, at)->parent) == '(';
  if (!is_argument || !close || end_of_type(old, at + 2) != close - 1 || !local_at(old, close - 1) ||
      !old_uses(old, OLD_LOCAL_NODE, at))
    return at;
  respell_type(old, (TokenSpan){at + 2, close - 1});
  put_char(&old->out, ' ');
  return keep_token(old, close - 1) + 1;
}

static uint32_t respell_element(OldText *old, uint32_t at) {
  const uint32_t value = end_of_type(old, at);
  if (value == at || !local_at(old, value) || !old_uses(old, OLD_LOCAL_NODE, value))
    return at;
  if (!old->first_lost_local)
    old->first_lost_local = value;
  replace_token(old, at, "null");
  return value + 1;
}

// A `null` stood for a node that had been deleted. It goes with one of the commas beside it.
static uint32_t respell_named_entry(OldText *old, uint32_t at) {
  const uint32_t entry = at + (kind_at(old, at) == ',');
  if (!word_at(old, entry, "null") || !old_uses(old, OLD_NULL_ENTRY, entry))
    return at;
  return entry == at && kind_at(old, at + 1) == ',' ? at + 2 : entry + 1;
}

// The end of the `, !kind !node` or `, kind !node` that starts there; `at` if none does.
static uint32_t end_of_attachment(const OldText *old, uint32_t at) {
  const bool is_bare = kind_at(old, at + 1) == TOKEN_WORD && !word_at(old, at + 1, "metadata");
  if (kind_at(old, at) != ',' || (kind_at(old, at + 1) != TOKEN_METADATA && !is_bare) ||
      !starts_metadata(old, at + 2))
    return at;
  return kind_at(old, at + 2) == '!' ? after_group(old, at + 3) : at + 3;
}

static uint32_t respell_attachments(OldText *old, uint32_t at) {
  uint32_t end = at;
  while (end_of_attachment(old, end) > end)
    end = end_of_attachment(old, end);
  const bool precedes_align = end > at && kind_at(old, end) == ',' && word_at(old, end + 1, "align") &&
                              old_uses(old, OLD_EARLY_ATTACHMENT, at + 1);
  if (precedes_align)
    respell_span(old, (TokenSpan){end, end + 3});
  for (; at < end; at = end_of_attachment(old, at)) {
    keep_token(old, at);
    const bool is_bare = kind_at(old, at + 1) == TOKEN_WORD && old_uses(old, OLD_BARE_ATTACHMENT, at + 1);
    insert_text(old, at + 1, is_bare ? "!" : "");
    put_str(&old->out, source_at(old, at + 1));
    respell_span(old, (TokenSpan){at + 2, end_of_attachment(old, at)});
  }
  return precedes_align ? end + 3 : end;
}

uint32_t respell_metadata(OldText *old, uint32_t at) {
  const bool in_tuple = is_tuple(old, token_at(old, at)->parent);
  const bool starts_item = kind_at(old, at - 1) == ',' || at - 1 == token_at(old, at)->parent;
  if (word_at(old, at, "metadata") && starts_metadata(old, at + 1) &&
      (in_tuple || kind_at(old, at - 1) == '=') && old_uses(old, OLD_TYPED_METADATA, at))
    return at + 1;
  if (old->drops_debug_info && kind_at(old, at) == TOKEN_METADATA && kind_at(old, at + 1) == '(')
    return respell_debug_node(old, at);
  if (is_tuple(old, at + 1))
    return respell_local_node(old, at);
  if (in_tuple && kind_at(old, token_at(old, at)->parent - 3) == TOKEN_METADATA &&
      kind_at(old, token_at(old, at)->parent - 2) == '=')
    return respell_named_entry(old, at);
  if (in_tuple)
    return starts_item ? respell_element(old, at) : at;
  return respell_attachments(old, at);
}
