#include "ir/ident.h"

// The N of "clang version N". Apple's clang has numbers of its own.
static Release release_in_ident(Str ident) {
  if (str_starts_with(ident, STR("Apple")))
    return RELEASE_NONE;
  while (ident.size && !str_consume(&ident, STR("clang version ")))
    ident = str_after(ident, 1);
  uint64_t major = 0;
  const bool known =
      str_to_u64(str_split(&ident, '.'), &major) && major >= RELEASE_BASE && major <= RELEASE_NEWEST;
  return known ? (Release)major : RELEASE_NONE;
}

Release module_clang_release(const Module *module) {
  const NamedMetadata *const idents = module_find_named_metadata(module, STR("llvm.ident"));
  Release newest = RELEASE_NONE;
  for (uint32_t i = 0; idents && i < idents->nodes.count; i++) {
    const Node *const node = md_node(module, NULL, idents->nodes.items[i]);
    if (node && node->kind == NODE_TUPLE)
      newest = (Release)max_u32(newest, release_in_ident(md_text(module, node_operand(node, 0))));
  }
  return newest;
}
