// Looking at metadata nodes, and the wording that the findings about them have in common.
#include "analysis/pointer_base.h"
#include "verify/metadata/metadata.h"

enum { COMPARISON_DEPTH = 64, COMPARISON_BUDGET = 4096 };

Site site_of_md(const Checker *checker, MdId md, Site fallback) {
  const Node *const node = node_of(checker, md);
  if (!node || !module_was_parsed(checker->module) || node->pos == POS_NONE)
    return fallback;
  // Equal nodes that are written in place are one node, which has the position of the first.
  const bool is_earlier =
      md_kind(md) == VALUE_MD_BODY_NODE && node->pos < fallback.pos && fallback.pos != POS_NONE;
  return is_earlier ? fallback : site_at(node->pos);
}

Tuple tuple_of(const Checker *checker, MdId md, Site fallback) {
  const Node *const node = node_of(checker, md);
  return (Tuple){md, node, node ? node_operand_count(node) : 0, site_of_md(checker, md, fallback)};
}

const Constant *md_integer(const Checker *checker, MdId md) {
  const ValueId value = md_unwrap(md);
  const Constant *const number =
      constant_kind(checker->module, value) == CONSTANT_INT ? constant_at(checker->module, value) : NULL;
  return number && !type_is_byte(checker->module, number->type) ? number : NULL;
}

uint64_t md_number(const Checker *checker, MdId md) {
  uint64_t number = 0;
  return constant_as_unsigned(checker->module, md_unwrap(md), &number) ? number : UINT64_MAX;
}

// The limits end the comparison of cycles, which LLVM does not merge either.
static bool same_within(const Checker *checker, MdId a, MdId b, uint32_t depth, uint32_t *budget) {
  if (a == b)
    return true;
  const Node *const left = node_of(checker, a);
  const Node *const right = node_of(checker, b);
  if (!left || !right || left->distinct || right->distinct || left->kind != right->kind ||
      left->tag != right->tag || left->size != right->size || !depth || !*budget)
    return false;
  --*budget;
  findings_spend(checker->findings, left->size);
  for (uint32_t i = left->size; i-- > 0;) {
    if (left->words[i] != right->words[i] &&
        (i >= node_operand_count(left) ||
         !same_within(checker, node_operand(left, i), node_operand(right, i), depth - 1, budget)))
      return false;
  }
  return true;
}

bool md_same(const Checker *checker, MdId a, MdId b) {
  uint32_t budget = COMPARISON_BUDGET;
  return same_within(checker, a, b, COMPARISON_DEPTH, &budget);
}

// 0 for the rarer roles.
static uint8_t bit_of_role(Role role) {
  switch ((uint32_t)role) {
  case ROLE_FREE_OF_LOCATIONS: return 1 << 0;
  case ROLE_SCOPE: return 1 << 1;
  case ROLE_ATTACHMENT + (uint32_t)STR_MD_TBAA: return 1 << 2;
  case ROLE_ATTACHMENT + (uint32_t)STR_MD_ALIAS_SCOPE: return 1 << 3;
  case ROLE_ATTACHMENT + (uint32_t)STR_MD_NOALIAS: return 1 << 4;
  case ROLE_ATTACHMENT + (uint32_t)STR_MD_NOUNDEF: return 1 << 5;
  default: return 0;
  }
}

static uint8_t *roles_of(Checker *checker, MdId md) {
  const bool is_own = md_kind(md) == VALUE_MD_BODY_NODE;
  VisitedRoles *const roles = is_own ? &checker->metadata->body_roles : &checker->metadata->module_roles;
  if (UNLIKELY(!roles->count)) {
    const uint32_t count = (is_own ? &checker->body->nodes : &checker->module->nodes)->offsets.count;
    ARRAY_RESERVE(checker->arena, roles, count);
    memset(roles->items, 0, roles->count = count);
  }
  return &roles->items[md_index(md)];
}

bool first_visit(Checker *checker, Role role, MdId md) {
  const uint8_t bit = bit_of_role(role);
  if (LIKELY(bit && md_is_node(md) && !checker->metadata->era)) {
    uint8_t *const roles = roles_of(checker, md);
    const bool first = !(*roles & bit);
    *roles |= bit;
    return first;
  }
  const uint32_t stamp =
      md_kind(md) == VALUE_MD_BODY_NODE ? checker->body->function : checker->metadata->era + 1;
  uint32_t *const slot = hash_map_slot(checker->arena, &checker->metadata->visits, (uint64_t)role << 32 | md);
  const bool first = *slot != stamp;
  *slot = stamp;
  return first;
}

const char *describe_md(const Checker *checker, MdId md) {
  const char *const name = findings_format(checker->findings, "%M", md);
  const Node *const node = node_of(checker, md);
  if (!node || !is_digit(name[1]))
    return name;
  if (node->kind == NODE_TUPLE)
    return findings_format(checker->findings, "the tuple %s", name);
  return findings_format(checker->findings, "the %s %s", node_info[node->kind].keyword, name);
}

void note_definition(const Checker *checker, MdId md) {
  const Site site = site_of_md(checker, md, site_at(POS_NONE));
  const bool is_numbered = site.pos != POS_NONE && is_digit(checker->module->input.data[site.pos + 1]);
  if (is_numbered && site.pos != ARRAY_LAST(&checker->findings->list).site.pos)
    report_note(checker->findings, site, "%M is defined here", md);
}

static const char *describe_count(Findings *findings, uint32_t least, uint32_t most) {
  if (least == most)
    return least ? findings_format(findings, "%u", least) : "none";
  if (most == ANY_NUMBER)
    return findings_format(findings, "at least %u", least);
  return findings_format(findings, most == least + 1 ? "%u or %u" : "%u to %u", least, most);
}

bool expect_count(const Checker *checker, TupleShape shape, const Tuple *tuple, uint32_t least,
                  uint32_t most) {
  if (md_is_undefined(checker, tuple->id))
    return false;
  if (tuple->node && tuple->count >= least && tuple->count <= most)
    return true;
  if (!tuple->node)
    report(checker->findings, shape.rule, shape.releases, tuple->site, "found %M; expected a node as %s",
           tuple->id, shape.name);
  else
    report(checker->findings, shape.rule, shape.releases, tuple->site,
           "%M has %u operand%s; as %s it must have %s", tuple->id, tuple->count,
           tuple->count == 1 ? "" : "s", shape.name, describe_count(checker->findings, least, most));
  return false;
}

bool expect_operand(const Checker *checker, TupleShape shape, const Tuple *tuple, uint32_t index, bool holds,
                    const char *expected) {
  const MdId operand = tuple_at(tuple, index);
  if (md_is_undefined(checker, operand))
    return false;
  findings_spend(checker->findings, 1);
  if (holds)
    return true;
  report(checker->findings, shape.rule, shape.releases, tuple->site,
         "operand %u of %M is %s; in %s it must be %s", index + 1, tuple->id, describe_md(checker, operand),
         shape.name, expected);
  note_definition(checker, operand);
  return false;
}

bool md_is_function_or_null(const Checker *checker, MdId md) {
  const GlobalId global = value_global(strip_constant_casts(checker->module, md_unwrap(md), false));
  return !md || (global && global_at(checker->module, global)->kind == GLOBAL_FUNCTION);
}
