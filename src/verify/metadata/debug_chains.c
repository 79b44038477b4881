// Chains of debug-info nodes: from a scope to its subprogram, and from a variable to its size.
#include "ir/di_expression.h"
#include "verify/metadata/debug_info.h"

enum { SHORT_CHAIN = 12, CHAIN_IS_CYCLE = UINT32_MAX >> 1 };

static uint64_t own_size(const Checker *checker, const Node *type) {
  const MdId size = node_ref(type, FIELD_SIZE);
  return md_integer(checker, size) ? md_number(checker, size) : 0;
}

// MD_NONE at the end of a chain.
static inline MdId chain_next(const Checker *checker, MdId md) {
  const Node *const node = node_of(checker, md);
  switch (node ? node->kind : NODE_UNDEFINED) {
  case NODE_LOCATION: return location_parent(node);
  case NODE_LEXICAL_BLOCK: return node_operand(node, SLOT_OF_LEXICAL_BLOCK_SCOPE);
  case NODE_LEXICAL_BLOCK_FILE: return node_operand(node, SLOT_OF_LEXICAL_BLOCK_FILE_SCOPE);
  case NODE_DERIVED_TYPE: return own_size(checker, node) ? MD_NONE : node_ref(node, FIELD_BASE_TYPE);
  default: return MD_NONE;
  }
}

// Remembers the answer for every link. A chain that meets itself finds its own provisional answer.
static NOINLINE MdId long_chain_end(Checker *checker, MdId md) {
  HashMap *const ends = &checker->metadata->chain_ends;
  MdIdArray *const links = &checker->metadata->stack;
  uint32_t end = 0;
  while (!(end = hash_map_get(ends, md_key(checker, md)))) {
    const MdId next = chain_next(checker, md);
    *hash_map_slot(checker->arena, ends, md_key(checker, md)) = next ? CHAIN_IS_CYCLE : md;
    ARRAY_PUSH(checker->arena, links, md);
    md = next ? next : md;
  }
  while (links->count)
    *hash_map_slot(checker->arena, ends, md_key(checker, ARRAY_POP(links))) = end;
  return end == CHAIN_IS_CYCLE ? MD_NONE : (MdId)end;
}

MdId find_chain_end(Checker *checker, MdId md) {
  for (uint32_t steps = 0; steps < SHORT_CHAIN; steps++) {
    const MdId next = chain_next(checker, md);
    if (!next)
      return md;
    md = next;
  }
  return long_chain_end(checker, md);
}

MdId subprogram_of(Checker *checker, MdId scope) {
  const MdId end = node_of_kind(checker, scope, NODE_LOCATION) ? MD_NONE : chain_end(checker, scope);
  return node_of_kind(checker, end, NODE_SUBPROGRAM) ? end : MD_NONE;
}

// In bits; 0 if it is not known.
static uint64_t variable_size(Checker *checker, const Node *variable) {
  const Node *const type = node_of(checker, chain_end(checker, node_ref(variable, FIELD_TYPE)));
  return type ? own_size(checker, type) : 0;
}

bool is_bad_fragment(Checker *checker, const Node *variable, const Node *expression) {
  Fragment fragment;
  findings_spend(checker->findings, expression->size);
  if (!expression_fragment(expression, &fragment) || !expression_judge(expression).valid)
    return false;
  const uint64_t size = variable_size(checker, variable);
  // LLVM does this sum in 32 bits.
  return size && ((uint32_t)((uint32_t)fragment.offset + (uint32_t)fragment.size) > size ||
                  (uint32_t)fragment.size == size);
}

const char *describe_bad_fragment(Checker *checker, MdId variable, const Node *expression) {
  Fragment fragment = {0};
  expression_fragment(expression, &fragment);
  return findings_format(
      checker->findings, "a fragment of %U bits at offset %U; expected a proper part of the %U bits of %M",
      fragment.size, fragment.offset, variable_size(checker, node_of(checker, variable)), variable);
}
