#include "ir/summary.h"

#include "ir/body.h"
#include "support/digest.h"

Summary *module_summary(Module *module) {
  if (!module->summary) {
    module->summary = ARENA_NEW(&module->arena, Summary, 1);
    summary_add_value(module, GLOBAL_NONE, 0);
  }
  return module->summary;
}

SummaryValueId summary_add_value(Module *module, GlobalId global, Guid guid) {
  ARRAY_PUSH(&module->arena, &module->summary->values, (SummaryValue){.global = global, .guid = guid});
  return module->summary->values.count - 1;
}

static Guid finish_guid(Digest *md5, Str name) {
  digest_add(md5, name);
  digest_finish(md5);
  return (uint64_t)md5->state[1] << 32 | md5->state[0];
}

Guid guid_of_name(Str name) {
  Digest md5 = md5_begin();
  return finish_guid(&md5, name);
}

Guid guid_with_separator(const Module *module, GlobalId global, bool semicolon) {
  Digest md5 = md5_begin();
  if (global_is_local(global_at(module, global))) {
    digest_add(&md5, module->source_filename.size ? module->source_filename : STR("<unknown>"));
    digest_add(&md5, semicolon ? STR(";") : STR(":"));
  }
  Str name = global_name(module, global);
  str_consume(&name, STR("\1")); // it only tells the back end not to mangle the name
  return finish_guid(&md5, name);
}

Guid guid_of_global(const Module *module, GlobalId global) {
  const Global *const owner = global_at(module, global);
  const Node *const stated =
      md_node(module, owner->body, attachment_of_kind(global_attachments(owner), STR_MD_GUID));
  Guid guid = 0;
  if (stated && releases_have(WITH_STATED_GUIDS, module->release) && node_operand_count(stated) &&
      constant_as_unsigned(module, md_unwrap(node_operand(stated, 0)), &guid))
    return guid;
  return guid_with_separator(module, global, releases_have(WITH_SEMICOLON_IN_GUIDS, module->release));
}

Guid guid_of_value(const Module *module, SummaryValueId value) {
  const SummaryValue *const entry = &module->summary->values.items[value];
  return entry->global ? guid_of_global(module, entry->global) : entry->guid;
}

Guid guid_of_type(const Module *module, SummaryType type) {
  if (!type.entry)
    return type.guid;
  return guid_of_name(module_string(module, (StrId)module->summary->type_ids.items[type.entry - 1].name));
}
