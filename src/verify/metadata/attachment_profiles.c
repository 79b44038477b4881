// Profile data: !prof on instructions and functions, !memprof and !callsite.
#include "verify/metadata/attachments.h"

enum { VALUE_PROFILE_CALL_TARGET, VALUE_PROFILE_SIZE, VALUE_PROFILE_VTABLE };
enum { VALUE_PROFILE_OPERANDS = 5 }; // name, kind, total, and at least one value with its count

// How many weights the instruction takes; 0 if it takes none.
static uint32_t weight_count(const Checker *checker, const Inst *inst) {
  switch (inst->opcode) {
  case OP_CALL: return 1;
  case OP_SELECT:
  case OP_INVOKE: return 2;
  case OP_BR: return inst->operand_count == 1 ? 1 : 2;
  case OP_SWITCH: return inst->operand_count / 2;
  case OP_INDIRECTBR: return inst->operand_count - 1;
  case OP_CALLBR: return call_blocks(checker->body, inst).count;
  default: return 0;
  }
}

static bool expect_branching(const Checker *checker, const Carrier *carrier, const Tuple *tuple,
                             Releases releases) {
  const Inst *const inst = carrier->inst;
  const bool branches = weight_count(checker, inst) || inst->opcode == OP_INDIRECTBR;
  if (!branches || inst->opcode == OP_CALLBR)
    report(checker->findings, RULE_ATTACHMENT_PLACE, branches ? releases & UNTIL(15) : releases,
           carrier->site,
           "a %M profile is attached to this %s; it belongs on a branch, switch, select or call",
           tuple_at(tuple, 0), opcode_info[inst->opcode].keyword);
  if (inst->opcode == OP_BR && inst->operand_count == 1)
    report(checker->findings, RULE_ATTACHMENT_PLACE, EXCEPT(WITH_WEIGHED_JUMPS), carrier->site,
           "a %M profile is attached to a `br` without a condition", tuple_at(tuple, 0));
  return branches;
}

static void check_branch_weights(const Checker *checker, const Carrier *carrier, const Tuple *tuple,
                                 TupleShape shape) {
  if (!expect_branching(checker, carrier, tuple, ALL_RELEASES))
    return;
  const bool has_origin = md_is_string(tuple_at(tuple, 1));
  if (has_origin)
    report_construct(checker->findings, tuple->site.pos, WITH_EXPECTED_WEIGHTS,
                     "the origin of branch weights");
  const uint32_t first = has_origin ? 2 : 1;
  const uint32_t found = tuple->count - first;
  const uint32_t expected = weight_count(checker, carrier->inst);
  const bool is_invoke = carrier->inst->opcode == OP_INVOKE;
  if (found != expected && !(is_invoke && found == 1)) {
    report(checker->findings, shape.rule, shape.releases, carrier->site,
           "%M has %u branch weight%s; this %s takes %s%u", tuple->id, found, found == 1 ? "" : "s",
           opcode_info[carrier->inst->opcode].keyword, is_invoke ? "1 or " : "", expected);
    note_definition(checker, tuple->id);
    return;
  }
  for (uint32_t i = first; i < tuple->count; i++)
    expect_operand(checker, shape, tuple, i, md_integer(checker, tuple_at(tuple, i)), "an integer");
}

static void check_profiled_values(const Checker *checker, const Tuple *tuple, TupleShape shape) {
  for (uint32_t i = 3; i < tuple->count; i += 2) {
    uint32_t first = 3;
    while (first < i && md_number(checker, tuple_at(tuple, first)) != md_number(checker, tuple_at(tuple, i)))
      first += 2;
    findings_spend(checker->findings, first);
    expect_operand(checker, shape, tuple, i, md_integer(checker, tuple_at(tuple, i)) && first == i,
                   "an integer that it does not have yet");
  }
}

static void check_value_profile(const Checker *checker, const Carrier *carrier, const Tuple *tuple,
                                TupleShape shape) {
  const uint64_t kind = md_number(checker, tuple_at(tuple, 1));
  if (!expect_count(checker, shape, tuple, VALUE_PROFILE_OPERANDS, ANY_NUMBER) ||
      !expect_operand(checker, shape, tuple, 1, kind <= VALUE_PROFILE_VTABLE, "its kind: 0, 1 or 2"))
    return;
  check_profiled_values(checker, tuple, shape_within(shape, SINCE(23)));
  if (tuple->count % 2 == 0)
    report(checker->findings, shape.rule, shape.releases, tuple->site,
           "the value profile %M ends in a value without a count", tuple->id);
  else if (kind != VALUE_PROFILE_VTABLE && !opcode_is_call((Opcode)carrier->inst->opcode))
    report(checker->findings, RULE_ATTACHMENT_PLACE, shape.releases, carrier->site,
           "a value profile of kind %U is attached to this %s; it belongs on a call", kind,
           opcode_info[carrier->inst->opcode].keyword);
}

static void check_unknown_profile(const Checker *checker, const Tuple *tuple, TupleShape shape) {
  shape.name = "an \"unknown\" profile";
  if (expect_count(checker, shape, tuple, 2, 2))
    expect_operand(checker, shape, tuple, 1, md_text(checker->module, tuple_at(tuple, 1)).size,
                   "a string that names a pass");
}

void check_inst_profile(Checker *checker, const Carrier *carrier, const Tuple *tuple, TupleShape shape) {
  const MdId name = tuple_at(tuple, 0);
  if (md_is_text(checker, name, "unknown")) {
    expect_branching(checker, carrier, tuple, SINCE(21));
    expect_count(checker, shape_within(shape, UNTIL(20)), tuple, 2, ANY_NUMBER);
    expect_count(checker, (TupleShape){shape.rule, ONLY(21), "an \"unknown\" profile"}, tuple, 1, 1);
    check_unknown_profile(checker, tuple, shape_within(shape, WITH_UNKNOWN_PROFILES));
    return;
  }
  if (!expect_count(checker, shape, tuple, 2, ANY_NUMBER) ||
      !expect_operand(checker, shape, tuple, 0, md_is_string(name), "a string"))
    return;
  if (md_is_text(checker, name, "branch_weights"))
    check_branch_weights(checker, carrier, tuple, shape);
  else if (expect_operand(checker, shape_within(shape, SINCE(21)), tuple, 0, md_is_text(checker, name, "VP"),
                          "\"branch_weights\", \"VP\" or \"unknown\""))
    check_value_profile(checker, carrier, tuple, (TupleShape){shape.rule, SINCE(21), "a value profile"});
}

void check_function_profile(Checker *checker, const Tuple *tuple, TupleShape shape) {
  const MdId name = tuple_at(tuple, 0);
  shape.name = "the profile of a function";
  if (!expect_count(checker, shape, tuple, 2, ANY_NUMBER))
    return;
  if (md_is_text(checker, name, "unknown")) {
    check_unknown_profile(checker, tuple, shape_within(shape, WITH_UNKNOWN_PROFILES));
    shape.releases = EXCEPT(WITH_UNKNOWN_PROFILES);
  }
  if (expect_operand(checker, shape, tuple, 0,
                     md_is_text(checker, name, "function_entry_count") ||
                         md_is_text(checker, name, "synthetic_function_entry_count"),
                     "\"function_entry_count\" or \"synthetic_function_entry_count\""))
    expect_operand(checker, shape, tuple, 1, md_is_constant(tuple_at(tuple, 1)), "an integer");
}

static void expect_integers(const Checker *checker, TupleShape shape, const Tuple *tuple, uint32_t least,
                            uint32_t most) {
  if (!expect_count(checker, shape, tuple, least, most))
    return;
  for (uint32_t i = 0; i < tuple->count; i++)
    expect_operand(checker, shape, tuple, i, md_integer(checker, tuple_at(tuple, i)), "an integer");
}

void check_call_stack(Checker *checker, const Tuple *tuple, TupleShape shape) {
  expect_integers(checker, shape_named(shape, "a call stack"), tuple, 1, ANY_NUMBER);
}

// After its tags, LLVM 19 lets a block have a total size, and later releases the sizes of its contexts.
static void check_block_sizes(const Checker *checker, const Tuple *block, TupleShape shape, uint32_t first) {
  const bool is_total = first == block->count - 1 && md_integer(checker, tuple_at(block, first));
  expect_operand(checker, shape_within(shape, is_total ? UNTIL(18) : EXCEPT(WITH_CONTEXT_SIZES)), block,
                 first, false, "a string");
  shape.releases = WITH_CONTEXT_SIZES;
  if (!expect_operand(checker, shape, block, 1, first > 1, "a string"))
    return;
  for (uint32_t i = first; i < block->count; i++) {
    const Tuple sizes = tuple_inside(checker, block, i);
    expect_integers(checker, shape_named(shape, "the size of a context"), &sizes, 2, 2);
  }
}

void check_memory_profile(Checker *checker, const Tuple *tuple, TupleShape shape) {
  expect_count(checker, shape, tuple, 1, ANY_NUMBER);
  shape.name = "a block of `!memprof`";
  for (uint32_t i = 0; i < tuple->count; i++) {
    const Tuple block = tuple_inside(checker, tuple, i);
    const Tuple stack = tuple_inside(checker, &block, 0);
    if (!expect_count(checker, shape, &block, 2, ANY_NUMBER) ||
        !expect_operand(checker, shape, &block, 0, stack.node, "a call stack"))
      continue;
    check_call_stack(checker, &stack, shape);
    findings_spend(checker->findings, block.count);
    uint32_t after_tags = 1;
    while (md_is_string(tuple_at(&block, after_tags)))
      after_tags++;
    if (after_tags > 2)
      expect_operand(checker, shape_within(shape, SINCE(22)), &block, 2, false, "the size of a context");
    if (after_tags < block.count)
      check_block_sizes(checker, &block, shape, after_tags);
  }
}

void check_has_call_site(Checker *checker, const Carrier *carrier, const Tuple *tuple, TupleShape shape) {
  if (!attachment_of_kind(inst_attachments(checker->body, carrier->inst), STR_MD_CALLSITE))
    report(checker->findings, shape.rule, SINCE(23), carrier->site,
           "the memory profile %M needs a `!callsite` beside it", tuple->id);
}
