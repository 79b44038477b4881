#include "convert/debug/pool_edit.h"

// A node seldom grows, and only then must its body be rewritten.
void redefine_node(PoolEdit *edit, uint32_t index, const NodeDraft *draft) {
  Node *const node = pool_node(edit->pool, index);
  Rewriter *const rewriter = &edit->conversion->rewriter;
  if (draft_size(draft) <= node->size) {
    *node = (Node){(uint8_t)draft->kind, draft->distinct, draft->tag, draft->pos, draft_size(draft)};
    memcpy(node->words, draft->words, node->size * sizeof(uint32_t));
    return;
  }
  if (edit->body && !rewriter->original) {
    rewrite_begin(rewriter, edit->body);
    edit->pool = &rewriter->work.nodes;
  }
  pool_define_draft(edit->body ? rewriter->arena : &edit->conversion->module->arena, edit->pool, index,
                    draft);
}

typedef struct PoolTour {
  PoolVisitor *visit;
  void *context;
} PoolTour;

static bool visit_pool_of_body(Conversion *conversion, Body *body, void *context) {
  const PoolTour *const tour = context;
  const bool is_done = tour->visit(&(PoolEdit){conversion, tour->context, &body->nodes, body});
  if (conversion->rewriter.original)
    rewrite_finish(&conversion->rewriter);
  return is_done;
}

void convert_each_pool(Conversion *conversion, PoolVisitor *visit, void *context) {
  visit(&(PoolEdit){conversion, context, &conversion->module->nodes, NULL});
  convert_each_body(conversion, visit_pool_of_body, &(PoolTour){visit, context});
}
