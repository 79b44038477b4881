// Attachments that a release lacks, or spells otherwise.
#include "convert/steps.h"

#include "convert/fate.h"
#include "edit/strip_attachments.h"

static const struct {
  Releases releases;
  Fate fate;
} kinds[STR_SINGLETHREAD] = {
#define ATTACHMENT_KIND(id, name, releases, fate) [STR_MD_##id] = {releases, fate},
#include "lang/attachment_kinds.def"
};

static bool has_string_at(const Module *module, const Node *node, uint32_t index, const char *text) {
  return node && node->kind == NODE_TUPLE && str_is(md_text(module, node_operand(node, index)), text);
}

// False if the profile has to go. Weights only lose the note of their origin, such as `llvm.expect`.
static bool convert_profile(Conversion *conversion, const Body *body, MdId md) {
  const Module *const module = conversion->module;
  Node *const node = convert_node_at(conversion, body, md);
  if (!target_in(conversion, WITH_EXPECTED_WEIGHTS) && has_string_at(module, node, 0, "branch_weights") &&
      md_is_string(node_operand(node, 1))) {
    convert_drop(conversion, "the origin of branch weights", NULL);
    node->size--;
    memmove(node->words + 1, node->words + 2, (node->size - 1) * sizeof(uint32_t));
  }
  return target_in(conversion, WITH_UNKNOWN_PROFILES) || !has_string_at(module, node, 0, "unknown");
}

static bool holds_node(const Node *node) {
  for (uint32_t i = 0; node && i < node_operand_count(node); i++) {
    if (md_is_node(node_operand(node, i)))
      return true;
  }
  return false;
}

// A block of a memory profile is a call stack, tags, and then the sizes, which are the only part to go.
static void drop_context_sizes(Conversion *conversion, const Body *body, const Node *profile) {
  for (uint32_t i = 0; profile && i < node_operand_count(profile); i++) {
    Node *const block = convert_node_at(conversion, body, node_operand(profile, i));
    while (block && block->kind == NODE_TUPLE && block->size > 2 &&
           md_is_node(node_operand(block, block->size - 1))) {
      convert_drop(conversion, "the sizes in a memory profile", NULL);
      block->size--;
    }
  }
}

// To an older optimiser, a value that breaks one of these is undefined behaviour even if nothing uses it.
static bool promises_too_much(const Conversion *conversion, const Body *body, const Inst *carrier) {
  if (!carrier || !optimiser_lacks(conversion, WITH_POISONING_ATTACHMENTS))
    return false;
  if (opcode_is_call((Opcode)carrier->opcode))
    return !attr_set_has(attrs_in(conversion->module, carrier->call.attrs, SLOT_RESULT), ATTR_NOUNDEF);
  return !attachment_of_kind(inst_attachments(body, carrier), STR_MD_NOUNDEF);
}

static bool is_huge_alignment(const Module *module, const Body *body, MdId md) {
  const Node *const node = md_node(module, body, md);
  uint64_t bytes = 0;
  return node && constant_as_unsigned(module, md_unwrap(node_operand(node, 0)), &bytes) &&
         bytes >> OLD_ALIGNMENT_LOG2_LIMIT > 1;
}

// For a kind that the target has: whether it takes this use of it.
static bool fits(Conversion *conversion, const Body *body, const Attachment *attachment) {
  const Module *const module = conversion->module;
  const Inst *const carrier = conversion->site.local ? value_inst(body, conversion->site.local) : NULL;
  switch (attachment->kind) {
  case STR_MD_MEMPROF:
    if (!target_in(conversion, WITH_CONTEXT_SIZES))
      drop_context_sizes(conversion, body, convert_node_at(conversion, body, attachment->node));
    return !carrier || target_in(conversion, UNTIL(22)) ||
           attachment_of_kind(inst_attachments(body, carrier), STR_MD_CALLSITE);
  case STR_MD_NOUNDEF:
  case STR_MD_INVARIANT_LOAD: // they mean nothing elsewhere, which LLVM 23 is the first to check
    return !carrier || carrier->opcode == OP_LOAD || !conversion_enters(conversion, SINCE(23));
  case STR_MD_CALLEE_TYPE:
    return !conversion_enters(conversion, WITH_CALL_GRAPH_NODES) &&
           !conversion_leaves(conversion, WITH_CALL_GRAPH_NODES);
  case STR_MD_PROF:
    return !(carrier && carrier->opcode == OP_BR && carrier->operand_count == 1 &&
             conversion_leaves(conversion, WITH_WEIGHED_JUMPS)) &&
           convert_profile(conversion, body, attachment->node);
  case STR_MD_FPMATH:
    return !carrier || !type_is_aggregate(module, carrier->type) ||
           target_in(conversion, WITH_AGGREGATE_ACCURACY);
  case STR_MD_RANGE:
    return !promises_too_much(conversion, body, carrier) &&
           (target_in(conversion, WITH_VECTOR_RANGES) || !carrier || !type_is_vector(module, carrier->type));
  case STR_MD_NONNULL: return !promises_too_much(conversion, body, carrier);
  case STR_MD_ALIGN:
    return !promises_too_much(conversion, body, carrier) &&
           (target_in(conversion, WITH_HUGE_ALIGNMENTS) ||
            !is_huge_alignment(module, body, attachment->node));
  case STR_MD_DEREFERENCEABLE:
  case STR_MD_DEREFERENCEABLE_OR_NULL:
    return target_in(conversion, WITH_DEREFERENCEABLE_CASTS) || !carrier || carrier->opcode == OP_LOAD;
  case STR_MD_ANNOTATION:
    return target_in(conversion, WITH_NESTED_ANNOTATIONS) ||
           !holds_node(convert_node_at(conversion, body, attachment->node));
  default: return true;
  }
}

// Before `nosanitize` had a fixed number, it was known by its name. The last four are the commonest.
static bool stays_as_it_is(const Conversion *conversion, StrId kind) {
  return kind >= STR_SINGLETHREAD || kind == STR_MD_NOSANITIZE ||
         ((kind == STR_MD_TBAA || kind == STR_MD_NOALIAS || kind == STR_MD_ALIAS_SCOPE ||
           kind == STR_MD_DBG) &&
          target_in(conversion, kinds[kind].releases));
}

static bool is_kept(Conversion *conversion, const Body *body, const Attachment *attachment) {
  const StrId kind = attachment->kind;
  if (stays_as_it_is(conversion, kind))
    return true;
  if (!back_end_lacks(conversion, kinds[kind].releases) && fits(conversion, body, attachment))
    return true;
  convert_lose(conversion, (Loss){kinds[kind].fate, kinds[kind].releases, "the attachment",
                                  module_string(conversion->module, kind), STR("")});
  return false;
}

// They go only at the end, since one may be kept for the sake of another.
static void convert_inst_attachments(Conversion *conversion, Body *body) {
  AttachmentArray *const all = &body->attachments;
  bool loses_any = false;
  for (Attachment *attachment = all->items; attachment < all->items + all->count; attachment++) {
    if (stays_as_it_is(conversion, attachment->kind))
      continue;
    conversion->site = site_of_inst(body, &body->insts.items[attachment->inst]);
    if (!is_kept(conversion, body, attachment)) {
      attachment->node = MD_NONE;
      loses_any = true;
    }
  }
  if (loses_any)
    sweep_attachments(body);
}

static bool is_kept_on_global(Conversion *conversion, const Body *body, const Attachment *attachment) {
  if (global_at(conversion->module, conversion->site.global)->kind != GLOBAL_IFUNC ||
      target_in(conversion, WITH_IFUNC_ATTACHMENTS))
    return is_kept(conversion, body, attachment);
  convert_drop(conversion, "an attachment on an ifunc", NULL);
  return false;
}

void convert_attachments(Conversion *conversion) {
  convert_filter_attachments(conversion, is_kept_on_global);
  const Module *const module = conversion->module;
  for (uint32_t i = 0; i < module->order.count; i++) {
    Body *const body = global_at(module, module->order.items[i])->body;
    if (body)
      convert_inst_attachments(conversion, body);
  }
}
