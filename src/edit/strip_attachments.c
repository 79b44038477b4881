#include "edit/strip_attachments.h"

void strip_attachments(const Module *module, StrId kind) {
  for (uint32_t i = 0; i < module->order.count; i++) {
    Body *const body = global_at(module, module->order.items[i])->body;
    if (!body)
      continue;
    uint32_t kept = 0;
    for (uint32_t k = 0; k < body->attachments.count; k++) {
      if (body->attachments.items[k].kind != kind)
        body->attachments.items[kept++] = body->attachments.items[k];
    }
    body->attachments.count = kept;
  }
}
