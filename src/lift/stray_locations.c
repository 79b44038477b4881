// Up to LLVM 10 any attachment could lead to a DILocation, as the pragmas of Vitis HLS do. Now only those of
// the kinds `!dbg` and `!llvm.loop` may.
#include "lift/old_code.h"

typedef struct StraySearch {
  const Module *module;
  Findings *findings;
  Arena *arena;
  Budget work;
  HashMap visits;      // from a tuple to the last walk that met it, counting from 1
  ARRAY(bool) strayed; // by walk; what a walk met without finding one is free of them
  MdIdArray stack;
  DenseMap reported; // kinds
  Pos first;
} StraySearch;

static bool leads_to_location(StraySearch *search, const Body *body, MdId root) {
  ARRAY_PUSH(search->arena, &search->strayed, false);
  search->stack.count = 0;
  ARRAY_PUSH(search->arena, &search->stack, root);
  while (search->stack.count) {
    const MdId md = ARRAY_POP(&search->stack);
    const Node *const node = md_node(search->module, body, md);
    if (node && node->kind == NODE_LOCATION && md != root)
      return ARRAY_LAST(&search->strayed) = true;
    if (!node || node->kind != NODE_TUPLE)
      continue;
    const uint64_t owner = md_kind(md) == VALUE_MD_BODY_NODE ? body->function : GLOBAL_NONE;
    uint32_t *const visit = hash_map_slot(search->arena, &search->visits, owner << 32 | md);
    if (*visit && !search->strayed.items[*visit - 1])
      continue;
    *visit = search->strayed.count;
    budget_spend(&search->work, node->size);
    for (uint32_t i = 0; i < node->size; i++)
      ARRAY_PUSH(search->arena, &search->stack, node_operand(node, i));
  }
  return false;
}

static bool is_dropped(StraySearch *search, const Body *body, const Attachment *attachment, Pos pos) {
  if (attachment->kind < STR_KNOWN_COUNT || !leads_to_location(search, body, attachment->node))
    return false;
  search->first = min_u32(search->first, pos);
  if (search->findings && !(*dense_slot(search->arena, &search->reported, attachment->kind))++)
    report(search->findings, RULE_LIFTED, ALL_RELEASES, (Site){.pos = pos, .global = body->function},
           "`!%N` leads to a DILocation, which LLVM no longer allows, so each such attachment is dropped",
           attachment->kind);
  return search->findings;
}

static void search_list(StraySearch *search, Body *body, AttachmentArray *list) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < list->count; i++) {
    const Attachment attachment = list->items[i];
    const Pos pos = list == &body->attachments ? body->insts.items[attachment.inst].pos
                                               : global_at(search->module, body->function)->pos;
    if (!is_dropped(search, body, &attachment, pos))
      list->items[kept++] = attachment;
  }
  list->count = kept;
}

Pos lift_stray_locations(const Module *module, Findings *findings) {
  Scratch scratch;
  StraySearch search = {.module = module,
                        .findings = findings,
                        .arena = scratch_open(&scratch),
                        .work = work_limit(module_share(module)),
                        .first = POS_NONE};
  for (uint32_t i = 0; i < module->order.count; i++) {
    Body *const body = global_at(module, module->order.items[i])->body;
    if (!body)
      continue;
    search_list(&search, body, &body->own_attachments);
    search_list(&search, body, &body->attachments);
  }
  scratch_close(&scratch);
  return search.first;
}
