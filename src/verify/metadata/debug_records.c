// Debug records, and the `llvm.dbg.*` calls that say the same.
#include "ir/attribute.h"
#include "ir/di_expression.h"
#include "verify/metadata/debug_info.h"

typedef struct Record {
  Checker *checker;
  const Inst *inst;
  Opcode opcode;
  Releases releases;
  MdId operands[DBG_MOST_OPERANDS];
} Record;

DebugCallee debug_callee(const Module *module, GlobalId function) {
  const DebugIntrinsic *const intrinsic = debug_intrinsic_of(module, function);
  if (!intrinsic)
    return (DebugCallee){0};
  const uint32_t given = type_at(module, global_at(module, function)->value_type)->member_count;
  const uint32_t count = record_operand_count(intrinsic->opcode);
  const bool has_offset = intrinsic->opcode == OP_DBG_VALUE && !intrinsic->is_indirect && given == count + 1;
  if (given != count && !has_offset)
    return (DebugCallee){0};
  return (DebugCallee){(uint8_t)intrinsic->opcode, (uint8_t)given, has_offset, intrinsic->known};
}

const DebugCallee *debug_callee_of(const Checker *checker, const Inst *inst) {
  const GlobalId function = value_global(call_callee(checker->body, inst));
  const DebugCallee *const callee = function ? &checker->facts->metadata->debug_callees[function] : NULL;
  return callee && callee->opcode && callee->arguments == inst->call.argument_count ? callee : NULL;
}

static Site record_site(const Record *record) { return site_of_inst(record->checker->body, record->inst); }

static COLD const char *record_name(const Record *record) {
  const Checker *const checker = record->checker;
  if (record->inst->opcode == OP_CALL)
    return findings_format(checker->findings, "this call to %V", call_callee(checker->body, record->inst));
  return findings_format(checker->findings, "this #%s", opcode_info[record->opcode].keyword);
}

static COLD void wrong_operand(const Record *record, Releases releases, uint32_t at, const char *expected) {
  const Checker *const checker = record->checker;
  if (md_is_undefined(checker, record->operands[at]))
    return;
  report(checker->findings, RULE_DEBUG_RECORD, record->releases & releases, record_site(record),
         "operand %u of %s is %s; expected %s", at + 1, record_name(record),
         describe_md(checker, record->operands[at]), expected);
  note_definition(checker, record->operands[at]);
}

// Null if it is something else.
static inline const Node *expect_node(const Record *record, uint32_t at, NodeKind kind,
                                      const char *expected) {
  const Node *const node = node_of_kind(record->checker, record->operands[at], kind);
  if (!node)
    wrong_operand(record, ALL_RELEASES, at, expected);
  else if (record->inst->opcode != OP_DBG_LABEL) // LLVM does not look into the label of a record
    note_root(record->checker, record->operands[at], MARK_DEBUG);
  return node;
}

// An empty node stands for a value that is gone.
static void expect_value(const Record *record, uint32_t at) {
  if (md_is_value(record->operands[at]))
    return;
  const Node *const node = node_of(record->checker, record->operands[at]);
  const bool is_list = node && node->kind == NODE_ARG_LIST;
  const bool is_empty =
      node && !node_operand_count(node) && (node->kind == NODE_TUPLE || !node_info[node->kind].operand_count);
  const bool is_unwrapped = record->inst->opcode == OP_CALL && is_unwrapped_argument(node);
  if (!is_empty && !is_unwrapped && !(is_list && at == DBG_VALUE))
    wrong_operand(record, ALL_RELEASES, at,
                  at == DBG_VALUE ? "a value, a DIArgList or `!{}`" : "a value or `!{}`");
}

static void check_declared_address(const Record *record) {
  const Module *const module = record->checker->module;
  const ValueId address = md_unwrap(record->operands[DBG_VALUE]);
  const TypeId type = address ? value_type(module, record->checker->body, address) : TY_PTR;
  if (!type_is_pointer(module, type) && !type_is_integer(module, type))
    wrong_operand(record, SINCE(21), DBG_VALUE, "a pointer or an integer");
}

static void check_same_subprogram(const Record *record, uint32_t at, const Node *location) {
  Checker *const checker = record->checker;
  const MdId subject = record->operands[at];
  const MdId subject_scope = node_ref(node_of(checker, subject), FIELD_SCOPE);
  const MdId location_scope = node_operand(location, SLOT_OF_LOCATION_SCOPE);
  if (subject_scope == location_scope ||
      chain_end(checker, subject_scope) == chain_end(checker, location_scope))
    return;
  const MdId declared = subprogram_of(checker, subject_scope);
  const MdId located = subprogram_of(checker, location_scope);
  if (!declared || !located || md_same(checker, declared, located))
    return;
  report(checker->findings, RULE_DEBUG_SCOPE, record->releases, record_site(record),
         "%s belongs to the subprogram %M, but the location %M that it is used with belongs to %M",
         describe_md(checker, subject), declared, record->inst->location, located);
  note_definition(checker, subject);
}

// Inlined copies of a parameter are not told apart, so they are left out.
static void check_argument_number(const Record *record, const Node *variable, const Node *location) {
  Checker *const checker = record->checker;
  const uint64_t number = node_word(variable, SLOT_OF_LOCAL_VARIABLE_ARG);
  if (!number || !checker->metadata->subprogram || node_operand(location, SLOT_OF_LOCATION_INLINED_AT))
    return;
  uint32_t *const slot =
      hash_map_slot(checker->arena, &checker->metadata->seen, (uint64_t)SEEN_ARGUMENT << 32 | number);
  const MdId first = (MdId)*slot;
  if (!first)
    *slot = record->operands[DBG_VARIABLE];
  if (!first || md_same(checker, first, record->operands[DBG_VARIABLE]))
    return;
  report(checker->findings, RULE_DEBUG_ARGUMENT, record->releases, record_site(record),
         "%M and %M both claim to be argument %U of %G", first, record->operands[DBG_VARIABLE], number,
         checker->body->function);
  note_definition(checker, first);
}

static Releases releases_allowing_entry_value(const Record *record) {
  const Module *const module = record->checker->module;
  const ValueId value = md_unwrap(record->operands[DBG_VALUE]);
  if (constant_is_undefined(module, value))
    return SINCE(18);
  const AttrListId attrs = global_at(module, record->checker->body->function)->attrs;
  const bool is_async_context =
      value_kind(value) == VALUE_ARGUMENT &&
      attr_set_has(attrs_in(module, attrs, SLOT_FIRST_PARAM + value_index(value)), ATTR_SWIFTASYNC);
  return is_async_context ? SINCE(17) : NO_RELEASE;
}

static void check_entry_value(const Record *record, const Node *expression) {
  const bool after_argument = expression_element(expression, 0) == DW_OP_LLVM_arg;
  if (expression_element(expression, after_argument ? 2 : 0) != DW_OP_LLVM_entry_value)
    return;
  findings_spend(record->checker->findings, expression->size);
  const Releases refusing = record->releases & expression_judge(expression).valid &
                            (after_argument ? SINCE(18) : ALL_RELEASES) &
                            EXCEPT(releases_allowing_entry_value(record));
  report(record->checker->findings, RULE_DEBUG_EXPRESSION, refusing, record_site(record),
         "%s uses DW_OP_LLVM_entry_value on %M; IR allows that only on a `swiftasync` argument",
         record_name(record), record->operands[DBG_VALUE]);
}

static void check_expression_use(const Record *record, const Node *variable, const Node *expression) {
  Checker *const checker = record->checker;
  check_entry_value(record, expression);
  // Members of an anonymous union are artificial variables, and their fragments may stick out.
  if (node_number(variable, FIELD_FLAGS) & DI_FLAG_ARTIFICIAL ||
      !is_bad_fragment(checker, variable, expression))
    return;
  report(checker->findings, RULE_DEBUG_FRAGMENT, record->releases, record_site(record), "%s has %s",
         record_name(record), describe_bad_fragment(checker, record->operands[DBG_VARIABLE], expression));
  note_definition(checker, record->operands[DBG_VARIABLE]);
}

static void check_variable_record(const Record *record, const Node *location) {
  expect_value(record, DBG_VALUE);
  const Node *const variable = expect_node(record, DBG_VARIABLE, NODE_LOCAL_VARIABLE, "a DILocalVariable");
  const Node *const expression = expect_node(record, DBG_EXPRESSION, NODE_EXPRESSION, "a DIExpression");
  if (record->opcode == OP_DBG_DECLARE)
    check_declared_address(record);
  if (record->opcode == OP_DBG_ASSIGN) {
    if (expect_node(record, DBG_ID, NODE_ASSIGN_ID, "a DIAssignID"))
      note_assignment_id(record->checker, record->operands[DBG_ID], MARK_DESCRIBED);
    expect_value(record, DBG_ADDRESS);
    expect_node(record, DBG_ADDRESS_EXPRESSION, NODE_EXPRESSION, "a DIExpression");
  }
  if (variable && expression && expression->size)
    check_expression_use(record, variable, expression);
  if (variable && location) {
    check_same_subprogram(record, DBG_VARIABLE, location);
    check_argument_number(record, variable, location);
  }
}

// False if an argument is no metadata, which the rules for intrinsics report.
static bool gather_operands(Record *record, const DebugCallee *callee) {
  const Body *const body = record->checker->body;
  const ValueId *const operands =
      callee ? call_arguments(body, record->inst) : inst_operands(body, record->inst);
  const uint32_t skipped = callee && callee->has_offset;
  const uint32_t count =
      callee ? callee->arguments - skipped : min_u32(record->inst->operand_count, DBG_MOST_OPERANDS);
  for (uint32_t i = 0; i < count; i++) {
    const ValueId operand = operands[i ? i + skipped : 0];
    if (callee && !value_is_metadata(operand))
      return false;
    record->operands[i] = operand_as_md(operand);
  }
  // LLVM deletes an old call whose offset is not 0.
  return !skipped || constant_is_zero(record->checker->module, operands[1]);
}

void check_debug_record(Checker *checker, const Inst *inst, const DebugCallee *callee) {
  const Opcode opcode = (Opcode)(callee ? callee->opcode : inst->opcode);
  Record record = {checker, inst, opcode, callee ? callee->releases : ALL_RELEASES, {MD_NONE}};
  if (!gather_operands(&record, callee))
    return;
  if (UNLIKELY(record.releases != ALL_RELEASES)) // the others get a llvm.dbg.value for it
    checker->facts->reverify_for |= EXCEPT(record.releases);
  const Node *const location = node_of_kind(checker, inst->location, NODE_LOCATION);
  // A record, which a call becomes from LLVM 21 on, is not held to the subprogram of its function. It
  // is once it has been converted to a call.
  if (!inst->location)
    report(checker->findings, opcode == OP_DBG_LABEL ? RULE_DEBUG_FATAL : RULE_DEBUG_RECORD, record.releases,
           record_site(&record), "%s has no `!dbg`; it needs a location", record_name(&record));
  else if (location || callee || opcode != OP_DBG_LABEL)
    check_location(checker, inst, callee ? WITH_VERIFIED_DEBUG_CALLS : WITH_DEBUG_CALLS);
  else
    checker->facts->reverify_for |= WITH_DEBUG_CALLS;
  if (opcode != OP_DBG_LABEL)
    check_variable_record(&record, location);
  else if (expect_node(&record, 0, NODE_LABEL, "a DILabel") && location)
    check_same_subprogram(&record, 0, location);
}
