// What a valid module can hold and text cannot: the printer would print it as LLVM does, and no parser would
// take it.
#include "text/summary_text.h"
#include "text/text.h"
#include "text/write/slot_tracker.h"

static void refuse(Findings *findings, Pos pos, const char *what) {
  report(findings, RULE_INEXPRESSIBLE, ALL_RELEASES, site_at(pos), "text cannot express %s", what);
}

static void check_name(Findings *findings, Pos pos, StrId name) {
  if (str_has(module_string(findings->module, name), '\0'))
    refuse(findings, pos, findings_format(findings, "the name \"%N\", which has a NUL byte in it", name));
}

static bool is_arg_list(const Module *module, const Body *body, MdId md) {
  const Node *const node = md_node(module, body, md);
  return node && node->kind == NODE_ARG_LIST;
}

static void check_reference(Findings *findings, Pos pos, const Body *body, MdId md) {
  if (is_arg_list(findings->module, body, md) &&
      !releases_have(WITH_ARG_LISTS_AS_NODES, findings->module->release))
    refuse(findings, pos, "a !DIArgList that is no operand of an instruction");
}

static void check_named_metadata(Findings *findings, const NamedMetadata *list) {
  for (uint32_t i = 0; i < list->nodes.count; i++) {
    if (is_arg_list(findings->module, NULL, list->nodes.items[i]))
      refuse(findings, list->pos, "a !DIArgList in named metadata");
  }
}

static void check_attachments(Findings *findings, const Global *global, const AttachmentArray *attachments) {
  for (uint32_t i = 0; i < attachments->count; i++) {
    check_reference(findings, global->pos, global->body, attachments->items[i].node);
    if (!attachments->items[i].kind)
      refuse(findings, global->pos, "an attachment whose kind has no name");
  }
}

static void check_phis(Findings *findings, const Body *body) {
  for (const Inst *inst = body->insts.items; inst < body->insts.items + body->insts.count; inst++) {
    if (inst->opcode == OP_PHI && !inst->operand_count)
      refuse(findings, inst->pos, "a `phi` without entries in this release");
  }
}

// The verifier has rules for these only on functions and calls.
static bool has_senseless_allocation(const Module *module, const Global *variable) {
  const AttrSet *const set =
      attr_set_at(module, attr_list_slot(attr_list_at(module, variable->attrs), SLOT_FUNCTION));
  const Attr *const size = attr_set_find(set, ATTR_ALLOCSIZE);
  const Attr *const kind = attr_set_find(set, ATTR_ALLOCKIND);
  return (size && size->number >> 32 == (uint32_t)size->number && size->number != UINT64_MAX) ||
         (kind && !kind->number);
}

// Null if there is nothing wrong with it.
static const char *global_flaw(const Module *module, const Global *global) {
  if (global->kind == GLOBAL_VARIABLE && global->initializer && global->linkage == LINKAGE_EXTERN_WEAK)
    return "an `extern_weak` variable with an initialiser";
  if (global->kind == GLOBAL_VARIABLE && has_senseless_allocation(module, global))
    return "the `allocsize` or `allockind` of this variable";
  if (global->comdat && !global->name && !module->comdats.items[global->comdat].name)
    return "a comdat without a name on a global without one";
  if (global->kind == GLOBAL_IFUNC && global->attachments.count &&
      !releases_have(WITH_IFUNC_ATTACHMENTS, module->release))
    return "an attachment on an ifunc in this release";
  return NULL;
}

static void check_global(Findings *findings, const Global *global) {
  const char *const flaw = global_flaw(findings->module, global);
  if (flaw)
    refuse(findings, global->pos, flaw);
  check_name(findings, global->pos, global->name);
  if (global->comdat)
    check_name(findings, global->pos, findings->module->comdats.items[global->comdat].name);
  check_attachments(findings, global, global->body ? &global->body->own_attachments : &global->attachments);
  if (global->body)
    check_attachments(findings, global, &global->body->attachments);
  if (global->body && !releases_have(WITH_EMPTY_PHIS, findings->module->release))
    check_phis(findings, global->body);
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
  if (node->kind == NODE_GLOBAL_VARIABLE && !node_ref(node, FIELD_NAME) &&
      !releases_have(WITH_NAMELESS_VARIABLES, module->release))
    return "without a name";
  if (node->kind == NODE_SUBRANGE &&
      constant_as_signed(module, md_unwrap(node_ref(node, FIELD_COUNT)), &count) && count < -1)
    return "whose `count` is below -1";
  return NULL;
}

static const FieldInfo *unspellable_field(const Module *module, const Node *node) {
  for (const FieldInfo *field = fields_begin((NodeKind)node->kind); field < fields_end((NodeKind)node->kind);
       field++) {
    const uint64_t value = node_get(node, field);
    const bool is_shown = value || field->traits & (ALWAYS_SHOWN | SHOWN_SPECIALLY);
    if (node->kind == NODE_LABEL && field->name == FIELD_LINE &&
        releases_have(WITH_LINELESS_LABELS, module->release))
      continue;
    if (is_shown ? !value && field->traits & NOT_NULL : field->traits & REQUIRED)
      return field;
    if (field->name == FIELD_PTR_AUTH_KEY && value > LARGEST_PTR_AUTH_KEY)
      return field;
  }
  return NULL;
}

static void check_node(Findings *findings, const Body *body, const Node *node) {
  for (uint32_t i = 0; i < node_operand_count(node); i++)
    check_reference(findings, node->pos, body, node_operand(node, i));
  const char *const keyword = node_info[node->kind].keyword;
  const FieldInfo *const field = unspellable_field(findings->module, node);
  const char *const flaw = field ? findings_format(findings, "whose `%s` is missing or out of range",
                                                   field_names[field->name].text)
                                 : node_flaw(findings->module, node);
  if (flaw)
    refuse(findings, node->pos, findings_format(findings, "a !%s %s", keyword, flaw));
}

// Text has `void` only as the result of a function.
static bool names_void(const Module *module) {
  bool found = false;
  for (uint32_t id = 0; id < interner_count(&module->tables->attr_sets); id++) {
    const AttrSet *const set = attr_set_at(module, (AttrSetId)id);
    for (const Attr *attr = set->attrs; attr < set->attrs + set->count && attr->kind != ATTR_STRING; attr++)
      found |= attr_info[attr->kind].form == ATTR_FORM_TYPE && attr->type == TY_VOID;
  }
  for (uint32_t id = 0; id < constant_count(module); id++)
    found |= constant_at(module, (ValueId)id)->element_type == TY_VOID;
  for (uint32_t i = 0; i < module->order.count; i++)
    found |= global_at(module, module->order.items[i])->value_type == TY_VOID;
  return found;
}

static void check_summary(Findings *findings, const Module *module, Arena *arena) {
  const Budget bound = text_limit(module_share(module));
  const SummaryPlan plan = plan_summary(module, arena);
  Buffer text = {.arena = arena, .bound = &bound};
  const char *list = NULL;
  for (uint32_t i = 0; i < summary_piece_count(&plan) && !list; i++)
    list = print_summary_piece(&plan, i, &text);
  if (list)
    refuse(findings, POS_NONE, findings_format(findings, "a summary whose list `%s` is empty", list));
}

bool text_can_express(const Module *module, Findings *findings) {
  const uint32_t before = findings->list.count;
  if (names_void(module))
    refuse(findings, POS_NONE, "`void` as the type of an attribute, an alias or a `getelementptr`");
  Scratch scratch;
  SlotTracker numbering = {0};
  number_for_printing(&numbering, module, scratch_open(&scratch), NULL, NULL);
  for (uint32_t i = 0; i < numbering.named_structs.count; i++)
    check_name(findings, POS_NONE, type_at(module, numbering.named_structs.items[i])->name);
  for (uint32_t i = 0; i < module->order.count; i++)
    check_global(findings, global_at(module, module->order.items[i]));
  for (uint32_t i = 0; i < module->named_metadata.count; i++)
    check_named_metadata(findings, &module->named_metadata.items[i]);
  for (uint32_t i = 0; i < numbering.nodes.count; i++) {
    const NumberedNode place = numbering.nodes.items[i];
    const Body *const body = global_at(module, place.function)->body;
    check_node(findings, body, md_node(module, body, place.md));
  }
  if (module->summary)
    check_summary(findings, module, &scratch.arena);
  scratch_close(&scratch);
  return findings->list.count == before;
}
