// The forms of debug info that a release before LLVM 14 lacks, where dropping a field is not enough.
#include "convert/steps.h"

static MdId count_of(const Module *module, int64_t number) {
  return md_wrap(constant_int(module, TY_I64, number));
}

// It has a count, which is -1 if it is not known, and a lower bound that is a number.
static void fit_bounds(Conversion *conversion, const Body *body, const Node *node, NodeDraft *draft) {
  const Module *const module = conversion->module;
  const Node *const computed = md_node(module, body, node_ref(node, FIELD_COUNT));
  if (computed && computed->kind == NODE_EXPRESSION && !target_in(conversion, WITH_COMPUTED_COUNTS)) {
    convert_drop(conversion, "the computed length of an array", NULL);
    draft_set(draft, FIELD_COUNT, count_of(module, -1));
  }
  if (target_in(conversion, WITH_COMPUTED_BOUNDS))
    return;
  int64_t lower = 0;
  int64_t upper = 0;
  const bool has_lower = constant_as_signed(module, md_unwrap(node_ref(node, FIELD_LOWER_BOUND)), &lower);
  if (!lower)
    draft_set(draft, FIELD_LOWER_BOUND, MD_NONE);
  if (node_ref(node, FIELD_COUNT))
    return;
  const bool is_known = has_lower &&
                        constant_as_signed(module, md_unwrap(node_ref(node, FIELD_UPPER_BOUND)), &upper) &&
                        upper >= lower && (uint64_t)upper - (uint64_t)lower < INT64_MAX;
  draft_set(draft, FIELD_COUNT, count_of(module, is_known ? upper - lower + 1 : -1));
}

static void fit_checksum(Conversion *conversion, const Node *node, NodeDraft *draft) {
  const uint64_t kind = node_number(node, FIELD_CHECKSUMKIND);
  if (!kind || keyword_for(GROUP_CHECKSUM, kind, ONLY(conversion->target)))
    return;
  convert_drop(conversion, "a checksum of the kind", keyword_text(GROUP_CHECKSUM, kind));
  draft_set(draft, FIELD_CHECKSUMKIND, 0);
  draft_set(draft, FIELD_CHECKSUM, MD_NONE);
}

// LLVM 7 has one field for the two flags, and a pure virtual function is virtual too.
static void fit_virtuality(const Conversion *conversion, const Node *node, NodeDraft *draft) {
  const uint64_t flags = node_number(node, FIELD_SP_FLAGS);
  if (flags & SP_FLAG_PURE_VIRTUAL && !target_in(conversion, WITH_SP_FLAGS))
    draft_set(draft, FIELD_SP_FLAGS, flags & ~(uint64_t)SP_FLAG_VIRTUAL);
}

static MdId any_file(const Module *module) {
  const NamedMetadata *const units = module_find_named_metadata(module, STR("llvm.dbg.cu"));
  const Node *const unit = units && units->nodes.count ? md_node(module, NULL, units->nodes.items[0]) : NULL;
  return unit ? node_ref(unit, FIELD_FILE) : MD_NONE;
}

void fit_old_node(Conversion *conversion, const Body *body, const Node *node, NodeDraft *draft) {
  switch (node->kind) {
  case NODE_SUBRANGE: fit_bounds(conversion, body, node, draft); break;
  case NODE_FILE: fit_checksum(conversion, node, draft); break;
  case NODE_SUBPROGRAM: fit_virtuality(conversion, node, draft); break;
  case NODE_COMPOSITE_TYPE:
    if ((node->tag == DW_TAG_class_type || node->tag == DW_TAG_union_type) && !node_ref(node, FIELD_FILE) &&
        !target_in(conversion, WITH_FILELESS_CLASSES))
      draft_set(draft, FIELD_FILE, any_file(conversion->module));
    break;
  case NODE_DERIVED_TYPE:
    if (node->tag == DW_TAG_rvalue_reference_type && !target_in(conversion, WITH_RVALUE_SPACES))
      draft_set(draft, FIELD_DWARF_ADDRESS_SPACE, 0);
    break;
  case NODE_COMPILE_UNIT:
    if (node_number(node, FIELD_EMISSION_KIND) == EMISSION_DIRECTIVES &&
        !keyword_for(GROUP_EMISSION, EMISSION_DIRECTIVES, ONLY(conversion->target)))
      draft_set(draft, FIELD_EMISSION_KIND, EMISSION_LINE_TABLES);
    break;
  default: break;
  }
}
