// Debug info for an older release, where nodes depend on each other: what may stand in which list.
#include "convert/debug/pool_edit.h"
#include "convert/steps.h"

typedef bool Keeps(Conversion *conversion, const Body *body, const Node *item);

static bool keeps_global(Conversion *conversion, const Body *body, const Node *item) {
  if (target_in(conversion, WITH_NAMELESS_VARIABLES))
    return true;
  const Node *const variable = md_node(conversion->module, body, node_ref(item, FIELD_VAR));
  const bool has_name = !variable || node_ref(variable, FIELD_NAME);
  if (has_name &&
      (!variable || node_ref(variable, FIELD_TYPE) || target_in(conversion, WITH_UNTYPED_DECLARATIONS)))
    return true;
  convert_drop(conversion,
               has_name ? "the debug info of a global variable without a type"
                        : "the debug info of a global variable without a name",
               NULL);
  return false;
}

static bool keeps_enumerator(Conversion *conversion, const Body *body, const Node *item) {
  (void)body;
  if (item->kind != NODE_ENUMERATOR || enumerator_bits(conversion->module, item, &(uint64_t){0}))
    return true;
  convert_drop(conversion, "an enumerator of more than 64 bits", NULL);
  return false;
}

static bool keeps_retained(Conversion *conversion, const Body *body, const Node *item) {
  (void)body;
  if (item->kind != NODE_LOCAL_VARIABLE && item->kind != NODE_LABEL && item->kind != NODE_IMPORTED_ENTITY &&
      conversion_leaves(conversion, WITH_RETAINED_STATICS)) {
    convert_drop(conversion, "a subprogram's own list of its types and static variables", NULL);
    return false;
  }
  if (item->kind != NODE_IMPORTED_ENTITY || target_in(conversion, WITH_RETAINED_IMPORTS))
    return true;
  convert_drop(conversion, "the debug info of a `using` inside a function", NULL);
  return false;
}

// A thread may change only the nodes of its body. These return false if they would have to change others.
static bool may_change(const Conversion *conversion, MdId md) {
  return !conversion->is_shared || md_kind(md) == VALUE_MD_BODY_NODE;
}

static bool filter_list(Conversion *conversion, const Body *body, MdId md, Keeps *keeps) {
  Node *const list = convert_node_at(conversion, body, md);
  if (!list || list->kind != NODE_TUPLE)
    return true;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < list->size; i++) {
    const Node *const item = md_node(conversion->module, body, node_operand(list, i));
    if (item && !keeps(conversion, body, item)) {
      if (!may_change(conversion, md))
        return false;
    } else if (kept++ < i) {
      list->words[kept - 1] = list->words[i];
    }
  }
  if (kept < list->size)
    list->size = kept;
  return true;
}

// A subrange type has no use for its tag, so that can tell fields.c which ones bound an array.
static bool mark_dimensions(Conversion *conversion, const Body *body, MdId md) {
  const Node *const list = convert_node_at(conversion, body, md);
  for (uint32_t i = 0; list && i < node_operand_count(list); i++) {
    Node *const item = convert_node_at(conversion, body, node_operand(list, i));
    if (!item || item->kind != NODE_SUBRANGE_TYPE || target_in(conversion, node_info[item->kind].releases))
      continue;
    if (!may_change(conversion, node_operand(list, i)))
      return false;
    item->tag = DW_TAG_array_type;
  }
  return true;
}

// Older code generators look for a type or a static variable in the subprogram, and not in its blocks.
static void lift_out_of_block(const Conversion *conversion, const Body *body, Node *node) {
  if (node->kind != NODE_GLOBAL_VARIABLE && node->kind != NODE_DERIVED_TYPE &&
      node->kind != NODE_COMPOSITE_TYPE)
    return;
  const MdId subprogram = enclosing_subprogram(conversion->module, body, node);
  if (subprogram)
    node->words[field_of((NodeKind)node->kind, FIELD_SCOPE)->slot] = subprogram;
}

static bool convert_lists_of(Conversion *conversion, const Body *body, Node *node) {
  conversion->site = site_at(node->pos);
  if (conversion_leaves(conversion, WITH_RETAINED_STATICS))
    lift_out_of_block(conversion, body, node);
  if (node->kind == NODE_COMPILE_UNIT)
    return filter_list(conversion, body, node_ref(node, FIELD_GLOBALS), keeps_global);
  if (node->kind == NODE_SUBPROGRAM)
    return filter_list(conversion, body, node_ref(node, FIELD_RETAINED_NODES), keeps_retained);
  if (node->kind == NODE_COMPOSITE_TYPE && node->tag == DW_TAG_array_type)
    return mark_dimensions(conversion, body, node_ref(node, FIELD_ELEMENTS));
  return node->tag != DW_TAG_enumeration_type || target_in(conversion, WITH_WIDE_ENUMERATORS) ||
         filter_list(conversion, body, node_ref(node, FIELD_ELEMENTS), keeps_enumerator);
}

// Which sorts of DIFile have been met.
typedef struct Sources {
  _Atomic bool with, without;
} Sources;

// It does no harm to go through a pool twice.
static bool convert_lists(PoolEdit *edit) {
  Sources *const sources = edit->context;
  for (uint32_t i = 0; i < edit->pool->offsets.count; i++) {
    Node *const node = pool_node(edit->pool, i);
    if (node->kind == NODE_FILE)
      *(node_ref(node, FIELD_SOURCE) ? &sources->with : &sources->without) = true;
    else if (node->kind != NODE_LOCATION && !convert_lists_of(edit->conversion, edit->body, node))
      return false;
  }
  return true;
}

static bool stays_attached(Conversion *conversion, const Body *body, const Attachment *attachment) {
  const Node *const node = md_node(conversion->module, body, attachment->node);
  if (!body && node && node->kind == NODE_SUBPROGRAM && !target_in(conversion, WITH_DECLARED_SUBPROGRAMS)) {
    convert_drop(conversion, "the debug info of a function that is only declared", NULL);
    return false;
  }
  return !node || keeps_global(conversion, body, node);
}

static bool drop_sources(PoolEdit *edit) {
  for (uint32_t i = 0; i < edit->pool->offsets.count; i++) {
    Node *const file = pool_node(edit->pool, i);
    if (file->kind == NODE_FILE && node_ref(file, FIELD_SOURCE)) {
      edit->conversion->site = site_at(file->pos);
      convert_drop(edit->conversion, "the debug-info field", field_names[FIELD_SOURCE].text);
      file->words[field_of(NODE_FILE, FIELD_SOURCE)->slot] = MD_NONE;
    }
  }
  return true;
}

void convert_debug_lists(Conversion *conversion) {
  Sources sources = {0};
  convert_filter_attachments(conversion, stays_attached);
  convert_each_pool(conversion, convert_lists, &sources);
  // Up to LLVM 17, either all the files of a unit hold their source or none does.
  if (sources.with && sources.without && conversion_leaves(conversion, WITH_PARTIAL_SOURCES))
    convert_each_pool(conversion, drop_sources, NULL);
}
