// The attachments whose rules say little more than which operands the node has.
#include "analysis/pointer_base.h"
#include "ir/attribute.h"
#include "support/pattern.h"
#include "verify/metadata/attachments.h"

enum { FLOAT_INFINITY = 0x7F800000 }; // below it lie the bits of all finite floats without a sign

static bool is_integer_of(const Checker *checker, MdId md, TypeId type) {
  const Constant *const integer = md_integer(checker, md);
  return integer && integer->type == type;
}

static bool expect_single(const Checker *checker, TupleShape shape, const Tuple *tuple, bool holds,
                          const char *expected) {
  return expect_count(checker, shape, tuple, 1, 1) &&
         expect_operand(checker, shape, tuple, 0, holds, expected);
}

static bool expect_string(const Checker *checker, TupleShape shape, const Tuple *tuple, uint32_t index) {
  return expect_operand(checker, shape, tuple, index, md_is_string(tuple_at(tuple, index)), "a string");
}

static bool is_tuple_of_strings(const Checker *checker, const Tuple *tuple) {
  findings_spend(checker->findings, tuple->count);
  for (uint32_t i = 0; i < tuple->count; i++) {
    if (!md_is_string(tuple_at(tuple, i)))
      return false;
  }
  return tuple->node && tuple->node->kind == NODE_TUPLE;
}

static bool expect_plain_tuple(const Checker *checker, TupleShape shape, const Tuple *tuple) {
  if (tuple->node->kind != NODE_TUPLE)
    report(checker->findings, shape.rule, shape.releases, tuple->site, "found %s; expected a tuple as %s",
           describe_md(checker, tuple->id), shape.name);
  return tuple->node->kind == NODE_TUPLE;
}

void check_empty(Checker *checker, const Tuple *tuple, TupleShape shape) {
  expect_count(checker, shape, tuple, 0, 0);
}

void check_nonnull(Checker *checker, const Tuple *tuple, TupleShape shape) {
  check_empty(checker, tuple, shape_within(shape, SINCE(16)));
}

void check_byte_count(Checker *checker, const Tuple *tuple, TupleShape shape) {
  expect_single(checker, shape, tuple, is_integer_of(checker, tuple_at(tuple, 0), TY_I64), "an i64");
}

void check_one_i32(Checker *checker, const Tuple *tuple, TupleShape shape) {
  expect_single(checker, shape, tuple, is_integer_of(checker, tuple_at(tuple, 0), TY_I32), "an i32");
}

void check_alignment(Checker *checker, const Tuple *tuple, TupleShape shape) {
  const uint64_t bytes = md_number(checker, tuple_at(tuple, 0));
  expect_single(checker, shape, tuple,
                is_integer_of(checker, tuple_at(tuple, 0), TY_I64) && is_power_of_two(bytes) &&
                    bytes <= 1ULL << ALIGNMENT_LOG2_LIMIT,
                "an i64 that is a power of two, at most 4294967296");
}

void check_accuracy(Checker *checker, const Tuple *tuple, TupleShape shape) {
  const ValueId value = md_unwrap(tuple_at(tuple, 0));
  const Constant *const constant =
      constant_kind(checker->module, value) == CONSTANT_FLOAT ? constant_at(checker->module, value) : NULL;
  const uint64_t bits = constant && constant->type == TY_FLOAT ? constant_float_bits(constant).low : 0;
  expect_single(checker, shape, tuple, bits && bits < FLOAT_INFINITY, "a positive, finite `float`");
}

void check_allocation_token(Checker *checker, const Tuple *tuple, TupleShape shape) {
  if (expect_count(checker, shape, tuple, 2, 2) && expect_string(checker, shape, tuple, 0))
    expect_operand(checker, shape, tuple, 1, md_integer(checker, tuple_at(tuple, 1)), "an integer");
}

void check_annotation(Checker *checker, const Tuple *tuple, TupleShape shape) {
  if (!expect_plain_tuple(checker, shape, tuple) || !expect_count(checker, shape, tuple, 1, ANY_NUMBER))
    return;
  for (uint32_t i = 0; i < tuple->count; i++) {
    const Tuple inner = tuple_inside(checker, tuple, i);
    if (is_tuple_of_strings(checker, &inner))
      expect_string(checker, shape_within(shape, EXCEPT(WITH_NESTED_ANNOTATIONS)), tuple, i);
    else
      expect_operand(checker, shape, tuple, i, md_is_string(inner.id), "text, alone or listed in a node");
  }
}

static bool is_relaxation_tag(const Checker *checker, const Tuple *tuple) {
  return tuple->count == 2 && is_tuple_of_strings(checker, tuple);
}

void check_relaxation(Checker *checker, const Tuple *tuple, TupleShape shape) {
  if (is_relaxation_tag(checker, tuple) || !expect_plain_tuple(checker, shape, tuple))
    return;
  for (uint32_t i = 0; i < tuple->count; i++) {
    const Tuple tag = tuple_inside(checker, tuple, i);
    if (!expect_operand(checker, shape, tuple, i, is_relaxation_tag(checker, &tag),
                        "a tag: a tuple of two strings"))
      return;
  }
}

static bool is_access_group(const Tuple *tuple) {
  return tuple->node && tuple->node->distinct && !tuple->count;
}

void check_access_groups(Checker *checker, const Tuple *tuple, TupleShape shape) {
  for (uint32_t i = 0; i < tuple->count; i++) {
    const Tuple group = tuple_inside(checker, tuple, i);
    expect_operand(checker, shape, tuple, i, is_access_group(&group), "an access group: `distinct !{}`");
  }
}

static void check_generalized(const Checker *checker, TupleShape shape, const Tuple *type, uint32_t count) {
  if (expect_count(checker, shape, type, count, count) &&
      (count == 1 ||
       expect_operand(checker, shape, type, 0, !md_number(checker, tuple_at(type, 0)), "the offset 0")))
    expect_operand(checker, shape, type, count - 1,
                   str_ends_with(md_text(checker->module, tuple_at(type, count - 1)), STR(".generalized")),
                   "a string that ends in \".generalized\"");
}

void check_callee_types(Checker *checker, const Tuple *tuple, TupleShape shape) {
  const TupleShape entry = shape_named(shape, "a callee's type");
  for (uint32_t i = 0; i < tuple->count; i++) {
    const Tuple type = tuple_inside(checker, tuple, i);
    check_generalized(checker, shape_within(entry, EXCEPT(WITH_CALL_GRAPH_NODES)), &type, 2);
    check_generalized(checker, shape_within(entry, WITH_CALL_GRAPH_NODES), &type, 1);
  }
}

void check_float_classes(Checker *checker, const Tuple *tuple, TupleShape shape) {
  const uint64_t classes = md_number(checker, tuple_at(tuple, 0));
  expect_single(checker, shape, tuple,
                is_integer_of(checker, tuple_at(tuple, 0), TY_I32) && classes && classes <= FP_CLASS_ALL,
                "an i32 from 1 to 1023");
}

void check_inline_history(Checker *checker, const Tuple *tuple, TupleShape shape) {
  for (uint32_t i = 0; i < tuple->count; i++)
    expect_operand(checker, shape, tuple, i, md_is_function_or_null(checker, tuple_at(tuple, i)),
                   "a function or null");
}

void check_section_properties(Checker *checker, const Tuple *tuple, TupleShape shape) {
  if (!expect_count(checker, shape, tuple, 2, 2))
    return;
  for (uint32_t i = 0; i < 2; i++)
    expect_operand(checker, shape, tuple, i, md_integer(checker, tuple_at(tuple, i)), "an integer");
}

void check_work_group_size(Checker *checker, const Carrier *carrier, const Tuple *tuple, TupleShape shape) {
  const Module *const module = checker->module;
  if (!expect_count(checker, shape, tuple, 3, 3))
    return;
  uint64_t size = 1;
  for (uint32_t i = 0; i < tuple->count; i++) {
    const MdId extent = tuple_at(tuple, i);
    if (!expect_operand(checker, shape, tuple, i,
                        md_integer(checker, extent) &&
                            !__builtin_mul_overflow(size, md_number(checker, extent), &size),
                        "an integer that keeps the product within 64 bits"))
      return;
  }
  if (!pattern_is("{amdgcn,amdgpu}*", module->triple))
    return;
  const AttrSet *const attrs =
      attrs_in(module, global_at(module, carrier->site.global)->attrs, SLOT_FUNCTION);
  const Attr *const bounds = attr_set_find_string(module, attrs, STR("amdgpu-flat-work-group-size"));
  const char *const wanted = findings_format(checker->findings, "%U,%U", size, size);
  if (!bounds || !str_is(module_string(module, bounds->value), wanted))
    report(checker->findings, shape.rule, shape.releases, carrier->site,
           "for its `!%N`, %G needs \"amdgpu-flat-work-group-size\"=\"%s\"", carrier->kind,
           carrier->site.global, wanted);
}

static bool expect_pairs(const Checker *checker, TupleShape shape, const Tuple *tuple) {
  return expect_count(checker, shape, tuple, tuple->count + tuple->count % 2, ANY_NUMBER);
}

static void check_cache_hint(const Checker *checker, const Tuple *hint, TupleShape shape) {
  if (!expect_pairs(checker, shape, hint))
    return;
  for (uint32_t i = 0; i < hint->count && expect_string(checker, shape, hint, i); i += 2) {
    uint32_t first = 0;
    while (tuple_at(hint, first) != tuple_at(hint, i))
      first += 2;
    findings_spend(checker->findings, first);
    const MdId value = tuple_at(hint, i + 1);
    expect_operand(checker, shape, hint, i, first == i, "a key that it does not have yet");
    expect_operand(checker, shape, hint, i + 1, md_is_string(value) || md_integer(checker, value),
                   "a string or an integer");
  }
}

// Pairs of an operand's number and its hints.
void check_cache_hints(Checker *checker, const Carrier *carrier, const Tuple *tuple, TupleShape shape) {
  const Inst *const inst = carrier->inst;
  const bool is_call = opcode_is_call((Opcode)inst->opcode);
  const Operands operands = is_call
                                ? (Operands){call_arguments(checker->body, inst), inst->call.argument_count}
                                : (Operands){inst_operands(checker->body, inst), inst->operand_count};
  if (!expect_pairs(checker, shape, tuple))
    return;
  for (uint32_t i = 0; i < tuple->count; i += 2) {
    const uint64_t number = md_number(checker, tuple_at(tuple, i));
    const Tuple hint = tuple_inside(checker, tuple, i + 1);
    const bool fits =
        number < operands.count && (!i || number > md_number(checker, tuple_at(tuple, i - 2))) &&
        type_is_pointer(checker->module, value_type(checker->module, checker->body, operands.items[number]));
    if (expect_operand(checker, shape, tuple, i, fits, "the number of a later operand that is a pointer") &&
        expect_operand(checker, shape, tuple, i + 1, hint.node, "a node"))
      check_cache_hint(checker, &hint, shape_named(shape, "a cache hint"));
  }
}

void check_captures(Checker *checker, const Tuple *tuple, TupleShape shape) {
  expect_count(checker, shape, tuple, 1, ANY_NUMBER);
  for (uint32_t i = 0; i < tuple->count; i++) {
    const Keyword *const word = keyword_named(GROUP_CAPTURE, md_text(checker->module, tuple_at(tuple, i)));
    expect_operand(checker, shape, tuple, i, word && word->value,
                   "\"address\", \"address_is_null\", \"provenance\" or \"read_provenance\"");
  }
}

void check_other_global(Checker *checker, const Carrier *carrier, const Tuple *tuple, TupleShape shape) {
  const Module *const module = checker->module;
  const ValueId value = md_unwrap(tuple_at(tuple, 0));
  if (expect_single(checker, shape, tuple,
                    value && type_is_pointer(module, value_type(module, checker->body, value)),
                    "a pointer") &&
      value_global(strip_constant_casts(module, value, true)) == carrier->site.global)
    report(checker->findings, shape.rule, shape.releases, carrier->site,
           "the `!%N` of %G refers to %G itself; expected another global", carrier->kind,
           carrier->site.global, carrier->site.global);
}

// A scope or a domain: its identity, for a scope its domain, and perhaps a name.
static bool check_named_identity(const Checker *checker, TupleShape shape, const Tuple *tuple,
                                 uint32_t required) {
  const MdId identity = tuple_at(tuple, 0);
  return expect_count(checker, shape, tuple, required, required + 1) &&
         expect_operand(checker, shape, tuple, 0, identity == tuple->id || md_is_string(identity),
                        "the node itself or a string") &&
         (tuple->count == required || expect_string(checker, shape, tuple, required));
}

void check_scope_list(Checker *checker, const Tuple *tuple, TupleShape shape) {
  const TupleShape scope_shape = shape_named(shape, "an alias scope");
  for (uint32_t i = 0; i < tuple->count; i++) {
    const Tuple scope = tuple_inside(checker, tuple, i);
    if (!expect_operand(checker, shape_named(shape, "a list of alias scopes"), tuple, i, scope.node,
                        "a scope") ||
        !first_visit(checker, ROLE_SCOPE, scope.id))
      continue;
    const Tuple domain = tuple_inside(checker, &scope, 1);
    if (check_named_identity(checker, scope_shape, &scope, 2) &&
        expect_operand(checker, scope_shape, &scope, 1, domain.node, "a node, its domain"))
      check_named_identity(checker, shape_named(shape, "the domain of an alias scope"), &domain, 1);
  }
}

void check_alias_scope_list(Checker *checker, MdId list, Site site) {
  const Tuple tuple = tuple_of(checker, list, site);
  check_scope_list(checker, &tuple, (TupleShape){RULE_ALIAS_SCOPE, WITH_CHECKED_SCOPES, ""});
}
