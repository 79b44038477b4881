// Debug info for a later release, which would drop all of it for one field that earlier ones did not miss.
#include "convert/debug/pool_edit.h"
#include "convert/steps.h"

static bool lacks_type(const Node *node) {
  return node->kind == NODE_SUBPROGRAM && !node_ref(node, FIELD_TYPE);
}

static bool lacks_file(const Node *node) {
  return node_is_placed_type(node) && node_number(node, FIELD_LINE) && !node_ref(node, FIELD_FILE);
}

static MdId make_unknown_signature(Module *module) {
  const Node no_types = {.kind = NODE_TUPLE, .pos = POS_NONE};
  NodeDraft draft = node_draft(NODE_SUBROUTINE_TYPE, POS_NONE);
  draft_set(&draft, FIELD_TYPES,
            md_make(VALUE_MD_NODE, pool_add(&module->arena, &module->nodes, &no_types, NULL)));
  return md_make(VALUE_MD_NODE, pool_add_draft(&module->arena, &module->nodes, &draft));
}

static bool complete_pool(PoolEdit *edit) {
  Conversion *const conversion = edit->conversion;
  MdId *const signature = edit->context;
  for (uint32_t i = 0; i < edit->pool->offsets.count; i++) {
    const Node *const node = pool_node(edit->pool, i);
    if (!lacks_type(node) && !lacks_file(node))
      continue;
    NodeDraft draft = node_draft_from(node);
    conversion->site = site_at(node->pos);
    if (lacks_file(node)) {
      convert_drop(conversion, "the line of a type that has no file", NULL);
      draft_set(&draft, FIELD_LINE, 0);
    } else {
      if (!*signature && conversion->is_shared)
        return false;
      if (!*signature)
        *signature = make_unknown_signature(conversion->module);
      draft_set(&draft, FIELD_TYPE, *signature);
    }
    redefine_node(edit, i, &draft);
  }
  return true;
}

void complete_debug_fields(Conversion *conversion) {
  convert_each_pool(conversion, complete_pool, &(MdId){MD_NONE});
}
