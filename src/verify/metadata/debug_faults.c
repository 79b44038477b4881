// Reports what is wrong with a debug-info node, at the field concerned.
#include "ir/spell.h"
#include "verify/metadata/debug_info.h"

// The position of a field's name in the text of the node that starts at `pos`, or `pos` if it is not given.
static Pos find_field(Str input, Pos pos, Field field) {
  const Str name = {field_names[field].text, field_names[field].length};
  uint32_t depth = 0;
  bool quoted = false;
  for (Pos at = pos; at < input.size; at++) {
    const char c = input.data[at];
    quoted ^= c == '"';
    if (quoted)
      continue;
    if (c == ')' && depth <= 1)
      break;
    depth += (uint32_t)((c == '(') - (c == ')'));
    if (depth == 1 && !char_is(c, CHAR_KEYWORD) && str_starts_with(str_after(input, at + 1), name) &&
        input.data[at + 1 + name.size] == ':')
      return at + 1;
  }
  return pos;
}

static Site site_of_field(const NodeCheck *check, Field field) {
  const Checker *const checker = check->checker;
  const Site fallback =
      checker->body ? site_of_global(checker->module, checker->body->function) : site_at(check->node->pos);
  Site site = site_of_md(checker, check->id, fallback);
  if (field && module_was_parsed(checker->module) && site.pos == check->node->pos)
    site.pos = find_field(checker->module->input, site.pos, field);
  return site;
}

bool node_fault(NodeCheck *check, Rule rule, Releases releases, Field field, const char *format, ...) {
  releases &= node_info[check->node->kind].releases;
  check->refusing |= releases;
  if (!check->reach || !releases)
    return false;
  Findings *const findings = check->checker->findings;
  const bool is_kept = rule_effect(rule) == EFFECT_DEBUG_INFO && check->reach & MARKS_STAYING;
  va_list arguments;
  va_start(arguments, format);
  report_with(findings, is_kept ? RULE_DEBUG_FATAL : rule, releases, site_of_field(check, field), format,
              arguments);
  va_end(arguments);
  const char *const message = findings_format(findings, "%s %s", describe_md(check->checker, check->id),
                                              ARRAY_LAST(&findings->list).message);
  ARRAY_LAST(&findings->list).message = message;
  return true;
}

void wrong_field(NodeCheck *check, Releases releases, Field field, MdId found, const char *expected) {
  const char *const description = check->reach ? describe_md(check->checker, found) : "";
  const bool is_whole = found == node_ref(check->node, field);
  if (node_fault(check, RULE_DEBUG_FIELD, releases, field, "has %s %s its `%s`; expected %s", description,
                 is_whole ? "as" : "among", field_names[field].text, expected))
    note_definition(check->checker, found);
}
