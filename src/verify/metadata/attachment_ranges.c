// Lists of half-open ranges, which may wrap around: !range, !absolute_symbol and !noalias.addrspace.
#include "verify/metadata/attachments.h"

typedef struct Range {
  BigInt low;
  BigInt high;
} Range;

static Range range_at(const Checker *checker, const Tuple *tuple, uint32_t index) {
  return (Range){constant_bigint(md_integer(checker, tuple_at(tuple, index))),
                 constant_bigint(md_integer(checker, tuple_at(tuple, index + 1)))};
}

static bool range_has(Range range, BigInt n) {
  const bool from_low = bigint_compare(range.low, n) <= 0;
  const bool below_high = bigint_compare(n, range.high) < 0;
  return bigint_compare(range.low, range.high) < 0 ? from_low && below_high : from_low || below_high;
}

// Null if they are apart.
static const char *relation(Range a, Range b) {
  if (range_has(a, b.low) || range_has(b, a.low))
    return "overlaps";
  return !bigint_compare(a.high, b.low) || !bigint_compare(b.high, a.low) ? "touches" : NULL;
}

static bool expect_apart(const Checker *checker, TupleShape shape, const Tuple *tuple, uint32_t earlier,
                         uint32_t later) {
  const Range first = range_at(checker, tuple, earlier);
  const Range second = range_at(checker, tuple, later);
  const char *flaw = relation(first, second);
  if (!flaw && bigint_compare(second.low, first.low) <= 0)
    flaw = "starts below";
  if (flaw)
    report(checker->findings, shape.rule, shape.releases, tuple->site,
           "in %M the range [%V, %V) %s [%V, %V); expected ranges in rising order with gaps between them",
           tuple->id, md_unwrap(tuple_at(tuple, later)), md_unwrap(tuple_at(tuple, later + 1)), flaw,
           md_unwrap(tuple_at(tuple, earlier)), md_unwrap(tuple_at(tuple, earlier + 1)));
  return !flaw;
}

// Equal bounds mean nothing if they are 0, and everything if they are -1. Others were once let pass.
static bool expect_width(const Checker *checker, const Carrier *carrier, TupleShape shape, const Tuple *tuple,
                         uint32_t index) {
  const ValueId bound = md_unwrap(tuple_at(tuple, index));
  if (tuple_at(tuple, index) != tuple_at(tuple, index + 1))
    return true;
  int64_t number = 1;
  const bool is_small = constant_as_signed(checker->module, bound, &number);
  if (is_small && number == -1 && carrier->kind == STR_MD_ABSOLUTE_SYMBOL)
    return true;
  const Releases releases = is_small && (number == 0 || number == -1) ? ALL_RELEASES : SINCE(17);
  report(checker->findings, shape.rule, shape.releases & releases, tuple->site,
         "%M has the range [%V, %V); expected bounds that differ", tuple->id, bound, bound);
  return false;
}

static TypeId bound_type(const Checker *checker, const Carrier *carrier) {
  const Module *const module = checker->module;
  if (carrier->kind == STR_MD_NOALIAS_ADDRSPACE)
    return TY_I32;
  if (carrier->inst)
    return type_scalar(module, carrier->inst->type);
  const uint32_t space = type_address_space(module, global_at(module, carrier->site.global)->type);
  return type_integer(module, layout_pointer(&checker->layout, space)->bits);
}

static bool expect_bounds(const Checker *checker, const Carrier *carrier, TupleShape shape,
                          const Tuple *tuple) {
  const TypeId type = bound_type(checker, carrier);
  enum { STEPS_PER_BOUND = 16 };
  findings_spend(checker->findings, (uint64_t)tuple->count * STEPS_PER_BOUND);
  for (uint32_t i = 0; i < tuple->count; i++) {
    const Constant *const bound = md_integer(checker, tuple_at(tuple, i));
    if (!expect_operand(checker, shape, tuple, i, bound, "an integer"))
      return false;
    if (bound->type != type) {
      report(checker->findings, shape.rule, shape.releases, carrier->site,
             "the `!%N` here has the bound %M; expected bounds of type %T", carrier->kind, tuple_at(tuple, i),
             type);
      note_definition(checker, tuple->id);
      return false;
    }
  }
  return true;
}

void check_range(Checker *checker, const Carrier *carrier, const Tuple *tuple, TupleShape shape) {
  if (!tuple->count || tuple->count % 2) {
    report(checker->findings, shape.rule, shape.releases, tuple->site,
           "%M has %u operand%s; as %s it must have one or more pairs of bounds", tuple->id, tuple->count,
           tuple->count == 1 ? "" : "s", shape.name);
    return;
  }
  if (!expect_bounds(checker, carrier, shape, tuple))
    return;
  if (carrier->kind == STR_MD_RANGE && type_is_vector(checker->module, carrier->inst->type))
    report_construct(checker->findings, carrier->site.pos, WITH_VECTOR_RANGES, "`!range` on a vector");
  for (uint32_t i = 0; i < tuple->count; i += 2) {
    if (!expect_width(checker, carrier, shape, tuple, i) ||
        (i && !expect_apart(checker, shape, tuple, i - 2, i)))
      return;
  }
  if (tuple->count > 4)
    expect_apart(checker, shape, tuple, 0, tuple->count - 2);
}
