// Orders the kinds of attachment. LLVM prints the custom kinds in the order in which the
// module declares them, so that order must agree with every list of attachments.
#include "bitcode/write/enumerator.h"

typedef struct Kind {
  U32Array followers;
  uint32_t unplaced_leaders;
} Kind;

typedef struct KindGraph {
  Arena *arena;
  uint32_t fixed_count;
  IdTable names;
  ARRAY(Kind) kinds; // by place in `names`, less one
} KindGraph;

static void add_list(KindGraph *graph, const AttachmentArray *attachments) {
  for (uint32_t i = 0; i < attachments->count; i++) {
    const Attachment *const attachment = &attachments->items[i];
    if (id_table_add(graph->arena, &graph->names, attachment->kind))
      ARRAY_PUSH(graph->arena, &graph->kinds, (Kind){0});
    if (!i || attachment[-1].kind <= graph->fixed_count || attachment[-1].inst != attachment->inst ||
        attachment[-1].kind == attachment->kind)
      continue;
    const uint32_t follower = id_table_place(&graph->names, attachment->kind) - 1;
    Kind *const leader = &graph->kinds.items[id_table_place(&graph->names, attachment[-1].kind) - 1];
    ARRAY_PUSH(graph->arena, &leader->followers, follower);
    graph->kinds.items[follower].unplaced_leaders++;
  }
}

static void place_kinds(const KindGraph *graph, IdTable *order) {
  for (uint32_t i = 0; i < graph->kinds.count; i++) {
    if (!graph->kinds.items[i].unplaced_leaders)
      id_table_add(graph->arena, order, graph->names.ids.items[i]);
  }
  for (uint32_t i = 0; i < order->ids.count; i++) {
    const U32Array followers =
        graph->kinds.items[id_table_place(&graph->names, order->ids.items[i]) - 1].followers;
    for (uint32_t j = 0; j < followers.count; j++) {
      if (!--graph->kinds.items[followers.items[j]].unplaced_leaders)
        id_table_add(graph->arena, order, graph->names.ids.items[followers.items[j]]);
    }
  }
  for (uint32_t i = 0; i < graph->kinds.count; i++) // those on which the lists disagree
    id_table_add(graph->arena, order, graph->names.ids.items[i]);
}

void order_attachment_kinds(Enumerator *enumerator) {
  const Module *const module = enumerator->module;
  KindGraph graph = {.arena = enumerator->arena, .fixed_count = fixed_attachment_kind_count(module->release)};
  for (uint32_t i = 0; i < enumerator->globals.count; i++) {
    const Global *const global = global_at(module, enumerator->globals.items[i]);
    add_list(&graph, global->body ? &global->body->own_attachments : &global->attachments);
    if (global->body)
      add_list(&graph, &global->body->attachments);
  }
  if (graph.kinds.count)
    place_kinds(&graph, &enumerator->attachment_kinds);
  id_table_add(graph.arena, &enumerator->attachment_kinds, STR_MD_DBG); // for a !dbg that is no DILocation
}
