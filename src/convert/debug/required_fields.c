// Debug info for a later release, which would drop all of it for one field that earlier ones did not miss.
#include "convert/steps.h"

static bool lacks_type(const Node *node) {
  return node->kind == NODE_SUBPROGRAM && !node_ref(node, FIELD_TYPE);
}

static bool lacks_file(const Node *node) {
  return node_is_placed_type(node) && node_number(node, FIELD_LINE) && !node_ref(node, FIELD_FILE);
}

static bool needs_completing(const NodePool *pool) {
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    if (lacks_type(pool_node(pool, i)) || lacks_file(pool_node(pool, i)))
      return true;
  }
  return false;
}

static MdId make_unknown_signature(Module *module) {
  const Node no_types = {.kind = NODE_TUPLE, .pos = POS_NONE};
  NodeDraft draft = node_draft(NODE_SUBROUTINE_TYPE, POS_NONE);
  draft_set(&draft, FIELD_TYPES,
            md_make(VALUE_MD_NODE, pool_add(&module->arena, &module->nodes, &no_types, NULL)));
  return md_make(VALUE_MD_NODE, pool_add_draft(&module->arena, &module->nodes, &draft));
}

static void complete_pool(Conversion *conversion, Arena *arena, NodePool *pool, MdId *signature) {
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    const Node *const node = pool_node(pool, i);
    if (!lacks_type(node) && !lacks_file(node))
      continue;
    NodeDraft draft = node_draft_from(node);
    conversion->site = site_at(node->pos);
    if (lacks_file(node)) {
      convert_drop(conversion, "the line of a type that has no file", NULL);
      draft_set(&draft, FIELD_LINE, 0);
    } else {
      *signature = *signature ? *signature : make_unknown_signature(conversion->module);
      draft_set(&draft, FIELD_TYPE, *signature);
    }
    pool_define_draft(arena, pool, i, &draft);
  }
}

void complete_debug_fields(Conversion *conversion) {
  Module *const module = conversion->module;
  Rewriter *const rewriter = &conversion->rewriter;
  MdId signature = MD_NONE;
  complete_pool(conversion, &module->arena, &module->nodes, &signature);
  for (uint32_t i = 0; i < module->order.count; i++) {
    const Body *const body = global_at(module, module->order.items[i])->body;
    if (body && needs_completing(&body->nodes)) {
      rewrite_begin(rewriter, body);
      complete_pool(conversion, rewriter->arena, &rewriter->work.nodes, &signature);
      rewrite_finish(rewriter);
    }
  }
}
