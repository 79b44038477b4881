// Named metadata, and what nodes have besides their fields.
#include "api/walk/lookups.h"

#include "load/load.h"

static void prepare(irk_module *handle, void *context) {
  (void)context;
  module_prepare(&handle->reading.module, &handle->reading.findings);
  lookups_of(handle)->has_metadata = true;
}

static bool load_metadata(irk_module *handle) {
  if (is_walkable(handle) && !(handle->reading.lookups && handle->reading.lookups->has_metadata))
    driver_run(handle, prepare, NULL);
  return is_walkable(handle);
}

uint32_t irk_named_metadata_count(irk_module *module) {
  return load_metadata(module) ? module_of(module)->named_metadata.count : 0;
}

static NamedMetadata named_at(irk_module *module, uint32_t index) {
  return index < irk_named_metadata_count(module) ? module_of(module)->named_metadata.items[index]
                                                  : (NamedMetadata){0};
}

irk_string irk_named_metadata_name(irk_module *module, uint32_t index) {
  return public_interned(module, named_at(module, index).name);
}

uint32_t irk_named_metadata_operand_count(irk_module *module, uint32_t index) {
  return named_at(module, index).nodes.count;
}

irk_value irk_named_metadata_operand(irk_module *module, uint32_t index, uint32_t operand) {
  const MdIdArray nodes = named_at(module, index).nodes;
  return public_constant(module, md_as_operand(operand < nodes.count ? nodes.items[operand] : MD_NONE));
}

irk_value irk_module_flag(irk_module *module, const char *key) {
  const MdId value = load_metadata(module) ? module_flag(module_of(module), str_of(key)) : MD_NONE;
  return public_constant(module, md_as_operand(value));
}

irk_node_kind irk_node_kind_of(const irk_module *module, irk_value node) {
  static const irk_node_kind public_kinds[NODE_KIND_COUNT] = {
#define NODE(id, keyword, operands, code, releases) [NODE_##id] = IRK_NODE_##id,
#include "lang/nodes.def"
  };
  return public_kinds[node_or_none(module, find(module, node))->kind];
}

bool irk_is_distinct(const irk_module *module, irk_value node) {
  return node_or_none(module, find(module, node))->distinct;
}

uint32_t irk_expression_length(const irk_module *module, irk_value node) {
  const Node *const found = node_or_none(module, find(module, node));
  return found->kind == NODE_EXPRESSION ? expression_length(found) : 0;
}

uint64_t irk_expression_element(const irk_module *module, irk_value node, uint32_t index) {
  const bool exists = index < irk_expression_length(module, node);
  return exists ? expression_element(as_node(module, find(module, node)), index) : 0;
}
