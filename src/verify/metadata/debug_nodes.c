// The rules for single nodes that the table in debug_fields.c cannot state: those between fields.
#include "ir/di_expression.h"
#include "ir/spell.h"
#include "verify/metadata/debug_info.h"

static inline bool has(const NodeCheck *check, Field field) {
  return node_get(check->node, field_of((NodeKind)check->node->kind, field));
}

static void require(NodeCheck *check, Releases releases, Field field, const char *condition) {
  if (!has(check, field))
    node_fault(check, RULE_DEBUG_NODE, releases, field, "has no `%s`; it needs one%s",
               field_names[field].text, condition);
}

static void forbid(NodeCheck *check, Rule rule, Releases releases, Field field, const char *owner) {
  if (has(check, field))
    node_fault(check, rule, releases, field, "has `%s`, which only %s may have", field_names[field].text,
               owner);
}

// For what only a release before LLVM 14 lacks, and compilers emit too often for a finding each time.
static void note_old_limit_of(NodeCheck *check, Releases accepted, const char *name) {
  if (!check->checker->module->heeds_old_releases)
    return;
  check->refusing |= EXCEPT(accepted);
  if (check->reach)
    report_construct(check->checker->findings, check->node->pos, accepted, name);
}

static void check_flag_pair(NodeCheck *check, uint32_t one, uint32_t other) {
  const uint64_t flags = node_number(check->node, FIELD_FLAGS);
  if (flags & one && flags & other)
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_FLAGS, "has both %s and %s; expected at most one",
               keyword_text(GROUP_DI_FLAG, one), keyword_text(GROUP_DI_FLAG, other));
}

static void check_reference_flags(NodeCheck *check) {
  check_flag_pair(check, DI_FLAG_LVALUE_REFERENCE, DI_FLAG_RVALUE_REFERENCE);
  check_flag_pair(check, DI_FLAG_TYPE_PASS_BY_VALUE, DI_FLAG_TYPE_PASS_BY_REFERENCE);
}

static void check_tuple(NodeCheck *check) {
  const Checker *const checker = check->checker;
  const Node *const node = check->node;
  for (uint32_t i = 0; checker->body && i < node->size; i++) {
    const MdId operand = node_operand(node, i);
    if (md_is_value(operand) && !md_is_constant(operand))
      node_fault(check, RULE_LOCAL_METADATA, ALL_RELEASES, FIELD_NONE,
                 "holds %M; a node may hold only constants, strings and nodes", operand);
  }
  if (!checker->facts->metadata->trip_count_name ||
      node_operand(node, 0) != checker->facts->metadata->trip_count_name)
    return;
  const Constant *const count = md_integer(checker, node_operand(node, 1));
  if (node->size != 2 || !count || type_at(checker->module, count->type)->size > 32)
    node_fault(check, RULE_ATTACHMENT_SHAPE, SINCE(22), FIELD_NONE,
               "is an estimated trip count; expected one integer of at most 32 bits after its name");
}

static void check_expression(NodeCheck *check) {
  static const char flaws[][64] = {
      [FLAW_UNKNOWN_OPERATION] = "is not an operation that IR allows",
      [FLAW_MISSING_OPERAND] = "lacks an operand",
      [FLAW_FRAGMENT_NOT_LAST] = "must come last",
      [FLAW_STACK_VALUE_NOT_LAST] = "must come last, or just before a fragment",
      [FLAW_LONE_SWAP] = "needs two values",
      [FLAW_ENTRY_VALUE_NOT_FIRST] = "must come first",
      [FLAW_ENTRY_VALUE_SIZE] = "must have the operand 1",
  };
  const ExpressionVerdict verdict = expression_judge(check->node);
  if (!(SINCE_BASE & ~verdict.valid)) {
    note_old_limit_of(check, verdict.valid, "an operation of this !DIExpression");
    return;
  }
  const uint64_t operation = expression_element(check->node, verdict.element);
  const char *name = keyword_text(GROUP_DW_OP, operation);
  if (!*name && check->reach)
    name = findings_format(check->checker->findings, "%U", operation);
  node_fault(check, RULE_DEBUG_EXPRESSION, EXCEPT(verdict.valid), FIELD_NONE,
             "has %s as element %u, which %s", name, verdict.element + 1, flaws[verdict.flaw]);
}

static void check_old_bounds(NodeCheck *check) {
  const MdId count = node_ref(check->node, FIELD_COUNT);
  if (!count || md_is_node(node_ref(check->node, FIELD_LOWER_BOUND)))
    note_old_limit_of(check, WITH_COMPUTED_BOUNDS, "a !DISubrange with these bounds");
  if (node_of_kind(check->checker, count, NODE_EXPRESSION))
    note_old_limit_of(check, WITH_COMPUTED_COUNTS, "an expression as a `count`");
}

static void check_enumerator(NodeCheck *check) {
  if (!enumerator_bits(check->checker->module, check->node, &(uint64_t){0}))
    note_old_limit_of(check, WITH_WIDE_ENUMERATORS, "an enumerator of more than 64 bits");
}

static void check_subrange(NodeCheck *check) {
  check_old_bounds(check);
  const bool may_be_open = check->node->kind == NODE_SUBRANGE && check->checker->facts->metadata->has_fortran;
  if (has(check, FIELD_COUNT) && has(check, FIELD_UPPER_BOUND))
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_UPPER_BOUND,
               "has both `count` and `upperBound`; expected only one");
  if (!has(check, FIELD_UPPER_BOUND) && !may_be_open)
    require(check, EXCEPT(WITH_UNBOUNDED_SUBRANGES), FIELD_COUNT, ", or an `upperBound`");
  int64_t count = 0;
  if (constant_as_signed(check->checker->module, md_unwrap(node_ref(check->node, FIELD_COUNT)), &count) &&
      count < -1)
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_COUNT, "has the count %D; expected at least -1",
               count);
}

static bool is_nonzero(const NodeCheck *check, Field field) {
  const MdId number = node_ref(check->node, field);
  return number && md_number(check->checker, number);
}

static void check_fixed_point(NodeCheck *check) {
  const uint64_t encoding = node_number(check->node, FIELD_ENCODING);
  const uint64_t kind = node_number(check->node, FIELD_KIND);
  if (encoding != DW_ATE_signed_fixed && encoding != DW_ATE_unsigned_fixed)
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_ENCODING,
               "needs the encoding DW_ATE_signed_fixed or DW_ATE_unsigned_fixed");
  if (kind > FIXED_POINT_RATIONAL)
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_KIND, "has the unknown kind %U", kind);
  else if (kind == FIXED_POINT_RATIONAL)
    forbid(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_FACTOR, "a Binary or Decimal type");
  else if (is_nonzero(check, FIELD_NUMERATOR) || is_nonzero(check, FIELD_DENOMINATOR))
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_NUMERATOR,
               "has a numerator or denominator, which only a Rational type may have");
}

static Releases releases_refusing_set_of(const Node *base) {
  if (base->kind == NODE_UNDEFINED ||
      (base->kind == NODE_COMPOSITE_TYPE && base->tag == DW_TAG_enumeration_type))
    return NO_RELEASE;
  if (base->kind == NODE_SUBRANGE_TYPE)
    return UNTIL(21);
  const uint64_t encoding = node_number(base, FIELD_ENCODING);
  const bool is_discrete =
      encoding == DW_ATE_boolean || (encoding >= DW_ATE_signed && encoding <= DW_ATE_unsigned_char);
  return is_discrete && (base->kind == NODE_BASIC_TYPE || base->kind == NODE_FIXED_POINT_TYPE) ? NO_RELEASE
                                                                                               : ALL_RELEASES;
}

static bool is_member_data(const Checker *checker, MdId data) {
  const Node *const node = node_of(checker, data);
  if (node && node->kind == NODE_TUPLE)
    return node->size == 1 && md_is_constant(node_operand(node, 0));
  return !node || node->kind == NODE_OBJC_PROPERTY || node->kind == NODE_UNDEFINED;
}

static void check_extra_data(NodeCheck *check, MdId data) {
  const Checker *const checker = check->checker;
  const uint16_t tag = check->node->tag;
  if (tag == DW_TAG_ptr_to_member_type && !md_is_type(checker, data))
    wrong_field(check, ALL_RELEASES, FIELD_EXTRA_DATA, data, "the type that has the member");
  if (tag == DW_TAG_template_alias && !node_of_kind(checker, data, NODE_TUPLE) &&
      !md_is_undefined(checker, data))
    wrong_field(check, SINCE(22), FIELD_EXTRA_DATA, data, "a tuple of template parameters");
  if ((tag == DW_TAG_member || tag == DW_TAG_variable || tag == DW_TAG_inheritance) &&
      !is_member_data(checker, data))
    wrong_field(check, SINCE(22), FIELD_EXTRA_DATA, data,
                "a constant, a tuple of one constant, a string or a DIObjCProperty");
}

static void check_derived_type(NodeCheck *check) {
  const Node *const node = check->node;
  if (has(check, FIELD_EXTRA_DATA))
    check_extra_data(check, node_ref(node, FIELD_EXTRA_DATA));
  if (node->tag == DW_TAG_variable && !(node_number(node, FIELD_FLAGS) & DI_FLAG_STATIC_MEMBER))
    node_fault(check, RULE_DEBUG_TAG, WITH_VARIABLE_MEMBERS, FIELD_TAG,
               "has the tag DW_TAG_variable, which needs DIFlagStaticMember");
  if (node->tag != DW_TAG_pointer_type && node->tag != DW_TAG_reference_type &&
      node->tag != DW_TAG_rvalue_reference_type)
    forbid(check, RULE_DEBUG_TAG, ALL_RELEASES, FIELD_DWARF_ADDRESS_SPACE, "a pointer or reference type");
  else if (node->tag == DW_TAG_rvalue_reference_type && has(check, FIELD_DWARF_ADDRESS_SPACE))
    note_old_limit_of(check, WITH_RVALUE_SPACES, "the address space of an rvalue reference");
  if (node->tag != DW_TAG_set_type)
    return;
  const MdId base = node_ref(node, FIELD_BASE_TYPE);
  if (md_is_node(base))
    wrong_field(check, releases_refusing_set_of(node_of(check->checker, base)), FIELD_BASE_TYPE, base,
                "an enumeration, or an integer, character or boolean type");
}

static void check_vector(NodeCheck *check) {
  const Checker *const checker = check->checker;
  const Tuple elements = tuple_of(checker, node_ref(check->node, FIELD_ELEMENTS), site_at(POS_NONE));
  const Node *const first = node_of(checker, tuple_at(&elements, 0));
  const bool is_subrange = first && (first->kind == NODE_SUBRANGE || first->kind == NODE_SUBRANGE_TYPE ||
                                     first->kind == NODE_UNDEFINED || first->tag == DW_TAG_subrange_type);
  if ((elements.count != 1 || !is_subrange) && !md_is_undefined(checker, elements.id))
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_ELEMENTS,
               "is a vector; expected one DISubrange as its `elements`");
}

static void check_composite_type(NodeCheck *check) {
  static const Field array_fields[] = {FIELD_DATA_LOCATION, FIELD_ASSOCIATED, FIELD_ALLOCATED, FIELD_RANK};
  const uint64_t flags = node_number(check->node, FIELD_FLAGS);
  check_reference_flags(check);
  if (flags & DI_FLAG_RESERVED_BIT4)
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_FLAGS, "has DIFlagReservedBit4, which is retired");
  if (flags & DI_FLAG_VECTOR)
    check_vector(check);
  if (UNLIKELY(!has(check, FIELD_FILE)) &&
      (check->node->tag == DW_TAG_class_type || check->node->tag == DW_TAG_union_type))
    note_old_limit_of(check, WITH_FILELESS_CLASSES, "a class or union without a `file`");
  if (check->node->tag != DW_TAG_variant_part)
    forbid(check, RULE_DEBUG_TAG, ALL_RELEASES, FIELD_DISCRIMINATOR, "a variant part");
  if (check->node->tag == DW_TAG_array_type)
    require(check, SINCE(18), FIELD_BASE_TYPE, " as an array type");
  for (size_t i = 0; check->node->tag != DW_TAG_array_type && i < COUNT_OF(array_fields); i++)
    forbid(check, RULE_DEBUG_TAG, ALL_RELEASES, array_fields[i], "an array type");
}

static void check_file(NodeCheck *check) {
  static const uint32_t lengths[] = {[CHECKSUM_MD5] = 32, [CHECKSUM_SHA1] = 40, [CHECKSUM_SHA256] = 64};
  const uint64_t kind = node_number(check->node, FIELD_CHECKSUMKIND);
  const Str checksum = md_text(check->checker->module, node_ref(check->node, FIELD_CHECKSUM));
  if (kind > CHECKSUM_SHA256)
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_CHECKSUMKIND, "has the unknown checksum kind %U",
               kind);
  if (!kind || kind > CHECKSUM_SHA256)
    return;
  size_t digits = 0;
  while (digits < min_u64(checksum.size, lengths[kind]) && char_is(checksum.data[digits], CHAR_HEX_DIGIT))
    digits++;
  if (digits != checksum.size || digits != lengths[kind])
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_CHECKSUM,
               "has the checksum \"%S\"; expected %u hexadecimal digits for %s", checksum, lengths[kind],
               keyword_text(GROUP_CHECKSUM, kind));
}

static void require_distinct(NodeCheck *check) {
  if (!check->node->distinct)
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_NONE, "must be `distinct`");
}

// What a list holds: of a DIGlobalVariableExpression, its variable.
static const Node *listed_entity(const Checker *checker, MdId md) {
  const Node *const node = node_of(checker, md);
  return node && node->kind == NODE_VARIABLE_EXPRESSION ? node_of(checker, node_ref(node, FIELD_VAR)) : node;
}

static void check_nothing_local(NodeCheck *check, Field field) {
  Checker *const checker = check->checker;
  const Node *const list = node_of_kind(checker, node_ref(check->node, field), NODE_TUPLE);
  findings_spend(checker->findings, list ? list->size : 0);
  for (uint32_t i = 0; list && i < list->size; i++) {
    const Node *const entity = listed_entity(checker, node_operand(list, i));
    if (entity && subprogram_of(checker, node_ref(entity, FIELD_SCOPE))) {
      node_fault(check, RULE_DEBUG_SCOPE, WITH_RETAINED_STATICS, field,
                 "lists %M, which is local to a subprogram and belongs in its `retainedNodes`",
                 node_operand(list, i));
      return;
    }
  }
}

static void check_compile_unit(NodeCheck *check) {
  const Checker *const checker = check->checker;
  const MetadataFacts *const facts = checker->facts->metadata;
  const MdId file = node_ref(check->node, FIELD_FILE);
  require_distinct(check);
  if (node_of_kind(checker, file, NODE_FILE) && !node_ref(node_of(checker, file), FIELD_FILENAME))
    wrong_field(check, ALL_RELEASES, FIELD_FILE, file, "a DIFile whose `filename` is not empty");
  if (node_number(check->node, FIELD_EMISSION_KIND) > EMISSION_DIRECTIVES)
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_EMISSION_KIND, "has an unknown `emissionKind`");
  // LLVM moves them as it reads bitcode.
  static const Field lists[] = {FIELD_ENUMS, FIELD_GLOBALS, FIELD_IMPORTS};
  for (size_t i = 0; module_was_parsed(checker->module) && i < COUNT_OF(lists); i++)
    check_nothing_local(check, lists[i]);
  if (!facts->debug_info_counts)
    node_fault(check, RULE_DEBUG_UNIT, ALL_RELEASES, FIELD_NONE,
               "is still in use after !llvm.dbg.cu is dropped for want of a \"Debug Info Version\" of 3");
  else if (!hash_map_get(&facts->listed_units, check->id) && !facts->units_in_doubt)
    node_fault(check, RULE_DEBUG_UNIT, ALL_RELEASES, FIELD_NONE,
               "is in use, but is not listed in !llvm.dbg.cu");
}

static void check_retained_nodes(NodeCheck *check) {
  Checker *const checker = check->checker;
  const Node *const list = node_of_kind(checker, node_ref(check->node, FIELD_RETAINED_NODES), NODE_TUPLE);
  findings_spend(checker->findings, list ? list->size : 0);
  for (uint32_t i = 0; list && i < list->size; i++) {
    const MdId retained = node_operand(list, i);
    const Node *const node = listed_entity(checker, retained);
    const MdId scope = node ? node_ref(node, FIELD_SCOPE) : MD_NONE;
    const MdId owner = subprogram_of(checker, scope);
    // A broken scope is a fault of the local variable or label itself, while the rest may have any.
    const bool is_foreign = owner ? !md_same(checker, owner, check->id)
                                  : node && node->kind != NODE_LOCAL_VARIABLE && node->kind != NODE_LABEL &&
                                        node->kind != NODE_UNDEFINED &&
                                        (scope || !md_is_type(checker, retained)) &&
                                        !md_is_undefined(checker, chain_end(checker, scope));
    if (!is_foreign)
      continue;
    if (node_fault(check, RULE_DEBUG_SCOPE, SINCE(22), FIELD_RETAINED_NODES,
                   "retains %M, whose scope %M lies outside it", retained, scope))
      note_definition(checker, retained);
    return;
  }
}

static void check_retained_arguments(NodeCheck *check) {
  Checker *const checker = check->checker;
  const Node *const list = node_of_kind(checker, node_ref(check->node, FIELD_RETAINED_NODES), NODE_TUPLE);
  uint64_t highest = 0;
  for (uint32_t i = 0; list && i < list->size; i++) {
    const Node *const variable = node_of_kind(checker, node_operand(list, i), NODE_LOCAL_VARIABLE);
    const uint64_t number = variable ? node_number(variable, FIELD_ARG) : 0;
    // They come in order as a rule, and then there is nothing to search.
    for (uint32_t k = 0; number && number <= highest && k < i; k++) {
      const Node *const other = node_of_kind(checker, node_operand(list, k), NODE_LOCAL_VARIABLE);
      findings_spend(checker->findings, 1);
      if (other && node_number(other, FIELD_ARG) == number &&
          !md_same(checker, node_operand(list, k), node_operand(list, i))) {
        node_fault(check, RULE_DEBUG_SCOPE, SINCE(23), FIELD_RETAINED_NODES,
                   "retains both %M and %M as argument %U", node_operand(list, k), node_operand(list, i),
                   number);
        return;
      }
    }
    highest = max_u64(highest, number);
  }
}

static bool has_source(const NodeCheck *check, const Node *file) {
  return md_text(check->checker->module, node_ref(file, FIELD_SOURCE)).size;
}

static void check_embedded_source(NodeCheck *check, const Node *unit) {
  const Node *const file = node_of_kind(check->checker, node_ref(check->node, FIELD_FILE), NODE_FILE);
  const Node *const unit_file = node_of_kind(check->checker, node_ref(unit, FIELD_FILE), NODE_FILE);
  if (file && unit_file && has_source(check, file) != has_source(check, unit_file))
    node_fault(check, RULE_DEBUG_NODE, EXCEPT(WITH_PARTIAL_SOURCES), FIELD_FILE,
               "has the file %M and its unit has %M; expected a `source` in both or in neither",
               node_ref(check->node, FIELD_FILE), node_ref(unit, FIELD_FILE));
}

static void check_subprogram(NodeCheck *check) {
  const MdId unit = node_ref(check->node, FIELD_UNIT);
  const Node *const unit_node = node_of_kind(check->checker, unit, NODE_COMPILE_UNIT);
  check_reference_flags(check);
  check_retained_nodes(check);
  check_retained_arguments(check);
  require(check, EXCEPT(WITH_TYPELESS_SUBPROGRAMS), FIELD_TYPE, "");
  if (has(check, FIELD_LINE))
    require(check, ALL_RELEASES, FIELD_FILE, " for its `line`");
  if (is_definition(check->node)) {
    require_distinct(check);
    if (unit_node)
      check_embedded_source(check, unit_node);
    else if (!md_is_undefined(check->checker, unit))
      wrong_field(check, ALL_RELEASES, FIELD_UNIT, unit, "a DICompileUnit, since it is a definition");
    return;
  }
  forbid(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_UNIT, "a definition");
  forbid(check, RULE_DEBUG_NODE, SINCE(17), FIELD_DECLARATION, "a definition");
  if (node_number(check->node, FIELD_FLAGS) & DI_FLAG_ALL_CALLS_DESCRIBED)
    node_fault(check, RULE_DEBUG_NODE, ALL_RELEASES, FIELD_FLAGS,
               "has DIFlagAllCallsDescribed, which only a definition may have");
}

static void check_macro(NodeCheck *check) {
  const uint64_t type = node_number(check->node, FIELD_TYPE);
  const bool is_file = check->node->kind == NODE_MACRO_FILE;
  if (is_file ? type != DW_MACINFO_start_file : type != DW_MACINFO_define && type != DW_MACINFO_undef)
    node_fault(check, RULE_DEBUG_TAG, ALL_RELEASES, FIELD_TYPE, "has the type %U; expected %s", type,
               is_file ? "DW_MACINFO_start_file" : "DW_MACINFO_define or DW_MACINFO_undef");
  if (!is_file)
    require(check, ALL_RELEASES, FIELD_NAME, "");
}

static void check_variable_expression(NodeCheck *check) {
  Checker *const checker = check->checker;
  const MdId variable = node_ref(check->node, FIELD_VAR);
  const Node *const expression = node_of_kind(checker, node_ref(check->node, FIELD_EXPR), NODE_EXPRESSION);
  if (expression && is_bad_fragment(checker, node_of(checker, variable), expression))
    node_fault(check, RULE_DEBUG_FRAGMENT, ALL_RELEASES, FIELD_EXPR, "has %s",
               check->reach ? describe_bad_fragment(checker, variable, expression) : "");
}

void check_node(NodeCheck *check) {
  if (!check_node_fields(check))
    return;
  if (node_is_placed_type(check->node) && has(check, FIELD_LINE))
    require(check, WITH_FILES_FOR_LINES, FIELD_FILE, " for its `line`");
  switch (check->node->kind) {
  case NODE_TUPLE: check_tuple(check); break;
  case NODE_EXPRESSION: check_expression(check); break;
  case NODE_ASSIGN_ID: require_distinct(check); break;
  case NODE_SUBRANGE:
  case NODE_GENERIC_SUBRANGE: check_subrange(check); break;
  case NODE_SUBRANGE_TYPE: // the kinds that stand for it in older releases have stricter rules
    check->checker->facts->reverify_for |= EXCEPT(node_info[NODE_SUBRANGE_TYPE].releases);
    break;
  case NODE_ENUMERATOR: check_enumerator(check); break;
  case NODE_FIXED_POINT_TYPE: check_fixed_point(check); break;
  case NODE_DERIVED_TYPE: check_derived_type(check); break;
  case NODE_COMPOSITE_TYPE: check_composite_type(check); break;
  case NODE_SUBROUTINE_TYPE: check_reference_flags(check); break;
  case NODE_FILE: check_file(check); break;
  case NODE_COMPILE_UNIT: check_compile_unit(check); break;
  case NODE_SUBPROGRAM: check_subprogram(check); break;
  case NODE_MACRO:
  case NODE_MACRO_FILE: check_macro(check); break;
  case NODE_MODULE: require(check, ALL_RELEASES, FIELD_NAME, ""); break;
  case NODE_VARIABLE_EXPRESSION: check_variable_expression(check); break;
  case NODE_LEXICAL_BLOCK:
    if (has(check, FIELD_COLUMN))
      require(check, ALL_RELEASES, FIELD_LINE, " for its `column`");
    break;
  case NODE_GLOBAL_VARIABLE:
    if (has(check, FIELD_IS_DEFINITION))
      require(check, ALL_RELEASES, FIELD_TYPE, " as a definition");
    else if (!has(check, FIELD_TYPE))
      note_old_limit_of(check, WITH_UNTYPED_DECLARATIONS, "a !DIGlobalVariable without a `type`");
    break;
  default: break;
  }
}
