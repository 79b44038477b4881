// LLVM numbers the custom kinds of attachment as its parser first meets them, and lists attachments by those
// numbers. Bodies are parsed apart from each other, so their lists are put into that order afterwards.
#include "text/read/grammar.h"

#include "support/sort.h"

typedef struct KindRanks {
  Arena *arena;
  DenseMap ranks; // by StrId, from 1; 0 for the kinds that LLVM knows, which are in order already
  uint32_t count;
} KindRanks;

static void rank_kinds(KindRanks *kinds, const AttachmentArray *list) {
  for (uint32_t i = 0; i < list->count; i++) {
    const StrId kind = list->items[i].kind;
    if (kind >= STR_SINGLETHREAD && !dense_get(&kinds->ranks, kind))
      *dense_slot(kinds->arena, &kinds->ranks, kind) = ++kinds->count;
  }
}

static int compare_ranks(const void *left, const void *right, const void *context) {
  const Attachment *const a = left;
  const Attachment *const b = right;
  return (int)dense_get(context, a->kind) - (int)dense_get(context, b->kind);
}

static void sort_list(const KindRanks *kinds, Attachment *items, uint32_t count) {
  if (count > 1)
    sort_stable(items, count, sizeof *items, compare_ranks, &kinds->ranks);
}

static void sort_body(const KindRanks *kinds, const Body *body) {
  sort_list(kinds, body->own_attachments.items, body->own_attachments.count);
  for (uint32_t i = 0; body->attachments.count && i < body->insts.count; i++) {
    const Attachments list = inst_attachments(body, &body->insts.items[i]);
    if (list.count)
      sort_list(kinds, body->attachments.items + (list.items - body->attachments.items), list.count);
  }
}

void order_custom_attachments(const Module *module, Arena *arena) {
  KindRanks kinds = {.arena = arena};
  for (uint32_t i = 0; i < module->order.count; i++) {
    const Global *const global = global_at(module, module->order.items[i]);
    rank_kinds(&kinds, global->body ? &global->body->own_attachments : &global->attachments);
    if (global->body)
      rank_kinds(&kinds, &global->body->attachments);
    if (kinds.count < 2)
      continue;
    if (global->body)
      sort_body(&kinds, global->body);
    else
      sort_list(&kinds, global->attachments.items, global->attachments.count);
  }
}
