// Metadata attachments. LLVM prints the fixed metadata kinds first, and the rest in the order in
// which the file declares them. Until a list is sorted, its Attachment.kind holds that rank.
#include "bitcode/read/decoder.h"

#include "lift/lift.h"
#include "support/sort.h"

void decode_attachment_kind(Decoder *d, Module *module, ModuleTables *tables) {
  if (d->in.code != METADATA_CODE_KIND)
    fail_unknown_record(d);
  const uint32_t fixed =
      fixed_attachment_kind_count(module->origin.release ? module->origin.release : RELEASE_BASE);
  while (tables->kinds.count <= fixed)
    ARRAY_PUSH(&module->arena, &tables->kinds, (StrId)tables->kinds.count);
  const uint64_t number = take(d);
  const StrId name = module_intern(module, take_text(d));
  uint32_t *const rank = hash_map_slot(&module->arena, &tables->kind_ranks, number);
  if (*rank || !name)
    bits_fail(&d->in, "attachment kind %U has %s", number, name ? "two names" : "an empty name");
  *rank = name <= fixed ? name : tables->kinds.count;
  if (name > fixed)
    ARRAY_PUSH(&module->arena, &tables->kinds, name);
}

static StrId take_rank(Decoder *d) {
  const uint64_t number = take(d);
  const uint32_t rank = hash_map_get(&d->tables->kind_ranks, number);
  if (UNLIKELY(!rank))
    fail_undefined(d, "attachment kind", number);
  return (StrId)rank;
}

static void take_attachments(Decoder *d, Arena *arena, AttachmentArray *list, uint32_t inst) {
  while (fields_left(d)) {
    const StrId rank = take_rank(d);
    const MdId node = take_node(d);
    ARRAY_PUSH(arena, list, (Attachment){inst, rank, node});
  }
}

static int compare_attachments(const void *left, const void *right, const void *context) {
  (void)context;
  const Attachment *const a = left;
  const Attachment *const b = right;
  return a->inst != b->inst ? (int)a->inst - (int)b->inst : (int)a->kind - (int)b->kind;
}

static void sort_attachments(const Decoder *d, AttachmentArray *list) {
  sort_stable(list->items, list->count, sizeof(Attachment), compare_attachments, NULL);
  for (uint32_t i = 0; i < list->count; i++)
    list->items[i].kind = d->tables->kinds.items[list->items[i].kind];
}

void decode_global_attachments(Decoder *d, Module *module) {
  const uint64_t number = take(d);
  const GlobalId id = value_global(defined_value(d, number).id);
  Global *const global = global_at(module, id);
  if (!id || global->kind == GLOBAL_ALIAS || (global->flags & GLOBAL_HAS_BODY))
    bits_fail(&d->in, "value %U cannot have attachments here", number);
  AttachmentArray list = {0};
  take_attachments(d, &module->arena, &list, 0);
  sort_attachments(d, &list);
  if (global->attachments.count)
    ARRAY_APPEND(&module->arena, &global->attachments, list.items, list.count);
  else
    global->attachments = list;
}

// Every release drops these. They were no fault when old bitcode was written.
static bool drops_weights(const Decoder *d, const Attachment *item) {
  if (item->kind != STR_MD_PROF || !lift_has_wrong_weights(d->module, d->body, item))
    return false;
  const Inst *const inst = &d->body->insts.items[item->inst];
  if (!is_old(d))
    report(d->in.findings, RULE_WEIGHTS_DROPPED, ALL_RELEASES, site_of_inst(d->body, inst),
           "this `%s` has the wrong number of branch weights, so they are dropped",
           opcode_info[inst->opcode].keyword);
  return true;
}

// Of two of one kind, an instruction keeps the later.
static void attach_all(const Decoder *d) {
  Body *const body = d->body;
  const uint32_t count = body->attachments.count;
  body->attachments.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    const Attachment *const item = &body->attachments.items[i];
    if ((i + 1 == count || compare_attachments(item, item + 1, NULL)) && !drops_weights(d, item))
      body_attach(body, item->inst, item->kind, item->node);
  }
}

// Old files may attach a function's own value, which has no modern form and which LLVM drops.
static void drop_local_values(Decoder *d) {
  uint64_t *kept = d->in.next;
  for (const uint64_t *pair = d->in.next; pair < d->in.end; pair += 2) {
    if (!metadata_is_local(metadata_numbered(d, pair[1]))) {
      *kept++ = pair[0];
      *kept++ = pair[1];
    }
  }
  d->in.end = kept;
}

BlockFrame begin_attachments(Decoder *d, BlockSpan block) {
  if (d->body->attachments.count || d->body->own_attachments.count)
    bits_fail(&d->in, "there is a second block of attachments");
  return bits_enter(&d->in, block);
}

void decode_inst_attachments(Decoder *d, uint64_t number) {
  const uint32_t inst = d->insts.items[check_index(d, number, d->insts.count, "instruction")];
  if (UNLIKELY(is_old(d)))
    drop_local_values(d);
  take_attachments(d, d->body->arena, &d->body->attachments, inst);
}

void finish_attachments(Decoder *d, const BlockFrame *outer) {
  sort_attachments(d, &d->body->own_attachments);
  sort_attachments(d, &d->body->attachments);
  attach_all(d);
  bits_leave(&d->in, outer);
}

void decode_attachments(Decoder *d, BlockSpan block) {
  const BlockFrame outer = begin_attachments(d, block);
  while (bits_next_record(&d->in)) {
    if (d->in.code != METADATA_CODE_ATTACHMENT)
      fail_unknown_record(d);
    if (fields_left(d) % 2)
      decode_inst_attachments(d, take(d));
    else
      take_attachments(d, d->body->arena, &d->body->own_attachments, 0);
  }
  finish_attachments(d, &outer);
}
