#include "ir/ident.h"

// The N of "clang version N", or 0. Apple's clang has numbers of its own.
static uint32_t release_in_ident(Str ident) {
  if (str_starts_with(ident, STR("Apple")))
    return 0;
  while (ident.size && !str_consume(&ident, STR("clang version ")))
    ident = str_after(ident, 1);
  uint64_t major = 0;
  return str_to_u64(str_split(&ident, '.'), &major) && major <= RELEASE_NEWEST ? (uint32_t)major : 0;
}

uint32_t module_clang_version(const Module *module) {
  const NamedMetadata *const idents = module_find_named_metadata(module, STR("llvm.ident"));
  uint32_t newest = 0;
  for (uint32_t i = 0; idents && i < idents->nodes.count; i++) {
    const Node *const node = md_node(module, NULL, idents->nodes.items[i]);
    if (node && node->kind == NODE_TUPLE)
      newest = max_u32(newest, release_in_ident(md_text(module, node_operand(node, 0))));
  }
  return newest;
}

Release module_clang_release(const Module *module) {
  const uint32_t version = module_clang_version(module);
  return version >= RELEASE_BASE ? (Release)version : RELEASE_NONE;
}
