// Orders the kinds of attachment. LLVM prints those that it does not know by heart in the order in which the
// module declares them, so that order must agree with every list of attachments.
#include "bitcode/numbering.h"

typedef struct Kind {
  U32Array followers;
  uint32_t unplaced_leaders;
} Kind;

typedef struct KindGraph {
  Arena *arena;
  uint32_t fixed_count;
  Roster names;
  ARRAY(Kind) kinds; // by place in `names`, less one
} KindGraph;

static void add_list(KindGraph *graph, const AttachmentArray *attachments) {
  for (uint32_t i = 0; i < attachments->count; i++) {
    const Attachment *const attachment = &attachments->items[i];
    if (roster_add(graph->arena, &graph->names, attachment->kind))
      ARRAY_PUSH(graph->arena, &graph->kinds, (Kind){0});
    if (!i || attachment[-1].kind <= graph->fixed_count || attachment[-1].inst != attachment->inst ||
        attachment[-1].kind == attachment->kind)
      continue;
    const uint32_t follower = roster_place(&graph->names, attachment->kind) - 1;
    Kind *const leader = &graph->kinds.items[roster_place(&graph->names, attachment[-1].kind) - 1];
    ARRAY_PUSH(graph->arena, &leader->followers, follower);
    graph->kinds.items[follower].unplaced_leaders++;
  }
}

static void place_kinds(const KindGraph *graph, Roster *order) {
  for (uint32_t i = 0; i < graph->kinds.count; i++) {
    if (!graph->kinds.items[i].unplaced_leaders)
      roster_add(graph->arena, order, graph->names.ids.items[i]);
  }
  for (uint32_t i = 0; i < order->ids.count; i++) {
    const U32Array followers =
        graph->kinds.items[roster_place(&graph->names, order->ids.items[i]) - 1].followers;
    for (uint32_t j = 0; j < followers.count; j++) {
      if (!--graph->kinds.items[followers.items[j]].unplaced_leaders)
        roster_add(graph->arena, order, graph->names.ids.items[followers.items[j]]);
    }
  }
  for (uint32_t i = 0; i < graph->kinds.count; i++) // those on which the lists disagree
    roster_add(graph->arena, order, graph->names.ids.items[i]);
}

void order_attachment_kinds(Numbering *numbering) {
  const Module *const module = numbering->module;
  KindGraph graph = {.arena = numbering->arena, .fixed_count = fixed_attachment_kind_count(module->release)};
  for (uint32_t i = 0; i < numbering->globals.count; i++) {
    const Global *const global = global_at(module, numbering->globals.items[i]);
    add_list(&graph, global->body ? &global->body->own_attachments : &global->attachments);
    if (global->body)
      add_list(&graph, &global->body->attachments);
  }
  if (graph.kinds.count)
    place_kinds(&graph, &numbering->attachment_kinds);
  roster_add(graph.arena, &numbering->attachment_kinds, STR_MD_DBG); // for a !dbg that is no DILocation
}
