#include "convert/conversion.h"

#include "diag/message.h"
#include "intrinsics/intrinsic.h"

void convert_refuse(Conversion *conversion, Releases accepted, const char *format, ...) {
  Buffer what = {.arena = conversion->arena};
  va_list arguments;
  va_start(arguments, format);
  message_format(&what, conversion->findings, format, arguments);
  va_end(arguments);
  report(conversion->findings, RULE_INEXPRESSIBLE, ALL_RELEASES, conversion->site,
         accepted ? "LLVM %u cannot express %s, which needs %R" : "LLVM %u cannot express %s",
         (uint32_t)conversion->target, buffer_text(&what), accepted);
  conversion->failed = true;
}

void convert_drop(Conversion *conversion, const char *kind, const char *name) {
  const uint64_t key = (uint64_t)(uintptr_t)kind << 32 ^ (uintptr_t)name;
  uint32_t *const seen = hash_map_slot(conversion->arena, &conversion->dropped, key);
  if (*seen)
    return;
  *seen = true;
  report(conversion->findings, RULE_DROPPED, ALL_RELEASES, conversion->site,
         name ? "dropped for LLVM %u: %s `%s`" : "dropped for LLVM %u: %s", (uint32_t)conversion->target,
         kind, name);
}

void convert_each_inst(Conversion *conversion, InstVisitor *visit, void *context) {
  const Module *const module = conversion->module;
  for (uint32_t i = 0; i < module->order.count; i++) {
    Body *const body = global_at(module, module->order.items[i])->body;
    conversion->findings->body = body;
    for (uint32_t k = 0; body && k < body->insts.count; k++) {
      conversion->site = site_of_inst(body, &body->insts.items[k]);
      visit(conversion, body, &body->insts.items[k], context);
    }
    if (conversion->rewriter.original)
      rewrite_finish(&conversion->rewriter);
  }
  conversion->findings->body = NULL;
}

Rewriter *convert_edit(Conversion *conversion, const Body *body, const Inst *inst) {
  if (!conversion->rewriter.original)
    rewrite_begin(&conversion->rewriter, body);
  rewrite_before(&conversion->rewriter, inst_index(body, inst));
  return &conversion->rewriter;
}

void convert_filter_attachments(Conversion *conversion, AttachmentTest *keeps) {
  const Module *const module = conversion->module;
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    AttachmentArray *const attachments = global->body ? &global->body->own_attachments : &global->attachments;
    conversion->site = site_of_global(module, module->order.items[i]);
    uint32_t kept = 0;
    for (uint32_t k = 0; k < attachments->count; k++) {
      if (keeps(conversion, global->body, &attachments->items[k]))
        attachments->items[kept++] = attachments->items[k];
    }
    attachments->count = kept;
  }
}

void convert_name_freely(const Conversion *conversion, GlobalId id, Str name) {
  Module *const module = conversion->module;
  Buffer numbered = {.arena = conversion->arena};
  put_str(&numbered, name);
  for (uint32_t number = id; module_global_named(module, module_intern(module, buffer_str(&numbered)));
       number++) {
    put_char(&numbered, '.');
    put_unsigned(&numbered, number);
  }
  findings_spend(conversion->findings, numbered.size);
  module_rename_global(module, id, module_intern(module, buffer_str(&numbered)));
}

GlobalId convert_declare_intrinsic(Conversion *conversion, Str name, TypeId type) {
  Module *const module = conversion->module;
  Buffer full = {.arena = conversion->arena};
  if (intrinsic_full_name(&full, module, name, type, ONLY(conversion->target)))
    name = buffer_str(&full);
  findings_spend(conversion->findings, name.size);
  const GlobalId id = module_declare_function(module, name, type, ATTR_LIST_EMPTY);
  const Global *const function = global_at(module, id);
  if (function->kind == GLOBAL_FUNCTION && function->value_type == type)
    return id;
  convert_refuse(conversion, NO_RELEASE, "this, because it needs the name %G for an intrinsic", id);
  return GLOBAL_NONE;
}
