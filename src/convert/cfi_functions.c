// The list of functions that control-flow integrity keeps for LTO.
#include "convert/steps.h"

#include "ir/summary.h"

// An entry has a name, a linkage, from LLVM 23 on a GUID, and then types.
static void convert_cfi_function(Conversion *conversion, MdId md) {
  enum { GUID_OPERAND = 2 };
  Module *const module = conversion->module;
  const Node *const entry = convert_node_at(conversion, NULL, md);
  if (!entry || entry->kind != NODE_TUPLE || entry->size < GUID_OPERAND)
    return;
  const bool has_guid = md_is_constant(node_operand(entry, GUID_OPERAND));
  if (has_guid == target_in(conversion, WITH_STATED_GUIDS))
    return;
  U32Array words = {0};
  ARRAY_APPEND(conversion->arena, &words, entry->words, GUID_OPERAND);
  const Guid guid = guid_of_name(md_text(module, node_operand(entry, 0)));
  if (!has_guid)
    ARRAY_PUSH(conversion->arena, &words, md_wrap(constant_int(module, TY_I64, (int64_t)guid)));
  const uint32_t types = GUID_OPERAND + has_guid;
  ARRAY_APPEND(conversion->arena, &words, entry->words + types, entry->size - types);
  Node head = *entry;
  head.size = words.count;
  pool_define(&module->arena, &module->nodes, md_index(md), &head, words.items);
}

void convert_cfi_functions(Conversion *conversion) {
  const NamedMetadata *const list = module_find_named_metadata(conversion->module, STR("cfi.functions"));
  for (uint32_t i = 0; list && i < list->nodes.count; i++)
    convert_cfi_function(conversion, list->nodes.items[i]);
}
