// Copying metadata. A node that is not distinct is one with any equal node of the result, so its operands are
// copied first. A distinct one gets its index at once and its contents later, which breaks nearly all cycles.
#include "link/linker.h"

static MdId reserve_node(const Import *import) {
  Module *const module = import->linker->module;
  return md_make(VALUE_MD_NODE, pool_reserve_one(&module->arena, &module->nodes));
}

static MdId unique_node(Linker *linker, const Node *head, const uint32_t *words) {
  Module *const module = linker->module;
  Node *const node = pool_next(&module->arena, &module->nodes, head->size);
  *node = *head;
  copy_bytes(node->words, words, head->size * sizeof(uint32_t));
  for (uint64_t key = node_hash(node);; key = hash_map_next_key(key)) {
    uint32_t *const known = hash_map_slot(linker->arena, &linker->nodes, key);
    if (!*known) {
      *known = md_make(VALUE_MD_NODE, module->nodes.offsets.count);
      pool_commit(&module->arena, &module->nodes);
      return (MdId)*known;
    }
    if (nodes_equal(node, md_node(module, NULL, (MdId)*known)))
      return (MdId)*known;
  }
}

MdId make_tuple(Linker *linker, const MdId *operands, uint32_t count) {
  return unique_node(linker, &(Node){.kind = NODE_TUPLE, .pos = POS_NONE, .size = count},
                     (const uint32_t *)operands);
}

// Every node among its operands has been given an index.
static void define_copy(Import *import, uint32_t index) {
  Module *const module = import->linker->module;
  const Node *const node = pool_node(&import->source->nodes, index);
  U32Array *const words = &import->node_words;
  words->count = 0;
  ARRAY_APPEND(import->arena, words, node->words, node->size);
  for (uint32_t i = 0; i < node_operand_count(node); i++) {
    const MdId operand = node_operand(node, i);
    words->items[i] = md_kind(operand) == VALUE_MD_NODE
                          ? import->nodes[md_index(operand)]
                          : operand_as_md(remap_value(&import->remap, md_as_operand(operand)));
  }
  Node head = *node;
  head.pos = POS_NONE;
  if (import->nodes[index])
    pool_define(&module->arena, &module->nodes, md_index(import->nodes[index]), &head, words->items);
  else
    import->nodes[index] = unique_node(import->linker, &head, words->items);
}

static void meet_node(Import *import, uint32_t index) {
  if (import->nodes[index])
    return;
  if (import->open_nodes[index]) {
    import->nodes[index] = reserve_node(import);
  } else if (pool_node(&import->source->nodes, index)->distinct) {
    import->nodes[index] = reserve_node(import);
    ARRAY_PUSH(import->arena, &import->distinct_nodes, index);
  } else {
    import->open_nodes[index] = true;
    ARRAY_PUSH(import->arena, &import->visits, (NodeVisit){index, 0});
  }
}

static void advance_visit(Import *import) {
  NodeVisit *const visit = &ARRAY_LAST(&import->visits);
  const Node *const node = pool_node(&import->source->nodes, visit->index);
  while (visit->next_operand < node_operand_count(node)) {
    const MdId operand = node_operand(node, visit->next_operand++);
    if (md_kind(operand) == VALUE_MD_NODE && !import->nodes[md_index(operand)]) {
      meet_node(import, md_index(operand));
      return;
    }
  }
  define_copy(import, ARRAY_POP(&import->visits).index);
}

MdId import_node(void *context, MdId md) {
  Import *const import = context;
  meet_node(import, md_index(md));
  while (import->visits.count || import->distinct_nodes.count) {
    if (import->visits.count)
      advance_visit(import);
    else
      ARRAY_PUSH(import->arena, &import->visits, (NodeVisit){ARRAY_POP(&import->distinct_nodes), 0});
  }
  return import->nodes[md_index(md)];
}

bool is_new_in_list(Linker *linker, MdId list, MdId md) {
  uint32_t *const is_listed = hash_map_slot(linker->arena, &linker->listed, (uint64_t)list << 32 | md);
  const bool is_new = !*is_listed;
  *is_listed = true;
  return is_new;
}

void link_named_metadata(Import *import) {
  Module *const module = import->linker->module;
  for (uint32_t i = 0; i < import->source->named_metadata.count; i++) {
    const NamedMetadata *const theirs = &import->source->named_metadata.items[i];
    const StrId name = remap_string(&import->remap, theirs->name);
    NamedMetadata *const ours = module_named_metadata(module, name, POS_NONE);
    for (uint32_t k = 0; k < theirs->nodes.count && !str_equal(module_string(module, name), MODULE_FLAGS);
         k++) {
      const MdId node = import_node(import, theirs->nodes.items[k]);
      if (is_new_in_list(import->linker, (MdId)name, node))
        ARRAY_PUSH(&module->arena, &ours->nodes, node);
    }
  }
}
