// What bitcode can hold and text cannot: the printer would print it as LLVM does, and no parser would take
// it.
#include "text/numbering.h"
#include "text/text.h"

static void refuse(Findings *findings, Pos pos, const char *what) {
  report(findings, RULE_INEXPRESSIBLE, ALL_RELEASES, site_at(pos), "text cannot express %s", what);
}

static void check_name(Findings *findings, Pos pos, StrId name) {
  if (str_has(module_string(findings->module, name), '\0'))
    refuse(findings, pos, findings_format(findings, "the name \"%N\", which has a NUL byte in it", name));
}

static void check_kinds(Findings *findings, Pos pos, const AttachmentArray *attachments) {
  for (uint32_t i = 0; i < attachments->count; i++) {
    if (!attachments->items[i].kind)
      refuse(findings, pos, "an attachment whose kind has no name");
  }
}

static void check_global(Findings *findings, const Global *global) {
  check_name(findings, global->pos, global->name);
  if (global->comdat)
    check_name(findings, global->pos, findings->module->comdats.items[global->comdat].name);
  check_kinds(findings, global->pos, global->body ? &global->body->own_attachments : &global->attachments);
  if (global->body)
    check_kinds(findings, global->pos, &global->body->attachments);
}

// Null if there is nothing wrong with it.
static const char *node_flaw(const Module *module, const Node *node) {
  int64_t count = 0;
  const bool is_unique = node->kind == NODE_COMPILE_UNIT || node->kind == NODE_ASSIGN_ID ||
                         node_number(node, FIELD_SP_FLAGS) & SP_FLAG_DEFINITION;
  if (is_unique && !node->distinct)
    return "that is not `distinct`";
  if (node_number(node, FIELD_SOURCE_LANGUAGE_VERSION) && !node_number(node, FIELD_SOURCE_LANGUAGE_NAME))
    return "with a `sourceLanguageVersion` but no `sourceLanguageName`";
  if (node->kind == NODE_SUBRANGE &&
      constant_as_signed(module, md_unwrap(node_ref(node, FIELD_COUNT)), &count) && count < -1)
    return "whose `count` is below -1";
  return NULL;
}

static const FieldInfo *unspellable_field(const Node *node) {
  for (const FieldInfo *field = fields_begin((NodeKind)node->kind); field < fields_end((NodeKind)node->kind);
       field++) {
    const uint64_t value = node_get(node, field);
    const bool is_shown = value || field->traits & (ALWAYS_SHOWN | SHOWN_SPECIALLY);
    if (is_shown ? !value && field->traits & NOT_NULL : field->traits & REQUIRED)
      return field;
    if (field->name == FIELD_PTR_AUTH_KEY && value > LARGEST_PTR_AUTH_KEY)
      return field;
  }
  return NULL;
}

static void check_node(Findings *findings, const Node *node) {
  const char *const keyword = node_info[node->kind].keyword;
  const FieldInfo *const field = unspellable_field(node);
  const char *const flaw = field ? findings_format(findings, "whose `%s` is missing or out of range",
                                                   field_names[field->name].text)
                                 : node_flaw(findings->module, node);
  if (flaw)
    refuse(findings, node->pos, findings_format(findings, "a !%s %s", keyword, flaw));
}

bool text_can_express(const Module *module, Findings *findings) {
  const uint32_t before = findings->list.count;
  Scratch scratch;
  Numbering numbering = {0};
  number_for_printing(&numbering, module, scratch_open(&scratch), NULL, NULL);
  for (uint32_t i = 0; i < numbering.named_structs.count; i++)
    check_name(findings, POS_NONE, type_at(module, numbering.named_structs.items[i])->name);
  for (uint32_t i = 0; i < module->order.count; i++)
    check_global(findings, global_at(module, module->order.items[i]));
  for (uint32_t i = 0; i < numbering.nodes.count; i++) {
    const NumberedNode place = numbering.nodes.items[i];
    check_node(findings, md_node(module, global_at(module, place.function)->body, place.md));
  }
  scratch_close(&scratch);
  return findings->list.count == before;
}
