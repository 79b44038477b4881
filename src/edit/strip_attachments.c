#include "edit/strip_attachments.h"

void sweep_attachments(Body *body) {
  AttachmentArray *const all = &body->attachments;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < all->count; i++) {
    const Attachment attachment = all->items[i];
    if (attachment.node) {
      body->insts.items[attachment.inst].flags |= FLAG_ATTACHED;
      all->items[kept++] = attachment;
    } else if (!kept || all->items[kept - 1].inst != attachment.inst) {
      body->insts.items[attachment.inst].flags &= ~(uint32_t)FLAG_ATTACHED;
    }
  }
  all->count = kept;
}

void strip_attachments(const Module *module, StrId kind) {
  for (uint32_t i = 0; i < module->order.count; i++) {
    Body *const body = global_at(module, module->order.items[i])->body;
    if (!body)
      continue;
    for (uint32_t k = 0; k < body->attachments.count; k++) {
      if (body->attachments.items[k].kind == kind)
        body->attachments.items[k].node = MD_NONE;
    }
    sweep_attachments(body);
  }
}
