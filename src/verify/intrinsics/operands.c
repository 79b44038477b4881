// The rules about the types and constant arguments of intrinsics that work on numbers and memory.
#include "support/pattern.h"
#include "verify/intrinsics/intrinsics.h"

static const char *unmet_demand(const IntrinsicCall *call, TypeId id, int64_t demands) {
  const Module *const module = call->module;
  const Type *const type = type_at(module, id);
  const TypeId scalar = type_scalar(module, id);
  if (demands & NO_VECTOR && type->kind == TYPE_VECTOR)
    return "a scalar";
  if (demands & FIXED_LENGTH && type->flags & TYPE_SCALABLE)
    return "a vector of fixed length";
  if (demands & OF_INTEGERS && !type_is_integer(module, scalar))
    return "an integer type";
  if (demands & OF_FLOATS && !type_is_float(scalar))
    return "a floating-point type";
  if (demands & OF_POINTERS && !type_is_pointer(module, scalar))
    return "a pointer type";
  if (demands & OF_BOOLS && (scalar != TY_I1 || type->kind != TYPE_VECTOR))
    return "a vector of i1";
  return demands & SIZED && !layout_of(&call->checker->layout, id).sized ? "a type with a size" : NULL;
}

void check_type_class(const IntrinsicCall *call) {
  const TypeId type = operand_type(call, call->rule->operand);
  const char *const wanted = unmet_demand(call, type, call->rule->first);
  if (wanted)
    refuse_call(call, RULE_INTRINSIC_TYPE, "needs %s for %s, not %T", wanted,
                operand_name(call, call->rule->operand), type);
}

static void refuse_pair(const IntrinsicCall *call, const char *relation) {
  const CallRule *const rule = call->rule;
  refuse_call(call, RULE_INTRINSIC_TYPE, "needs %s (%T) to have %s %s (%T)",
              operand_name(call, rule->operand), operand_type(call, rule->operand), relation,
              operand_name(call, rule->first), operand_type(call, rule->first));
}

void check_same_shape(const IntrinsicCall *call) {
  const Module *const module = call->module;
  if (type_shaped_like(module, operand_type(call, call->rule->operand), TY_I1) !=
      type_shaped_like(module, operand_type(call, call->rule->first), TY_I1))
    refuse_pair(call, "as many elements as");
}

static TypeId scalar_of(const IntrinsicCall *call, int64_t operand) {
  return type_scalar(call->module, operand_type(call, operand));
}

static uint64_t scalar_bits(const IntrinsicCall *call, int64_t operand) {
  return type_primitive_bits(call->module, scalar_of(call, operand));
}

void check_same_element(const IntrinsicCall *call) {
  if (scalar_of(call, call->rule->operand) != scalar_of(call, call->rule->first))
    refuse_pair(call, "the same element type as");
}

void check_narrower(const IntrinsicCall *call) {
  if (scalar_bits(call, call->rule->operand) >= scalar_bits(call, call->rule->first))
    refuse_pair(call, "fewer bits in each number than");
}

void require_between(const IntrinsicCall *call, int64_t low, int64_t high) {
  const int32_t operand = call->rule->operand;
  int64_t value;
  uint64_t bits;
  if (!signed_argument(call, operand, &value) || (value >= low && value <= high))
    return;
  // An i8 that is meant to be 200 reads as negative.
  if (high < INT64_MAX && unsigned_argument(call, operand, &bits) && (int64_t)bits >= low &&
      (int64_t)bits <= high)
    return;
  const char *const name = operand_name(call, operand);
  if (high == INT64_MAX || low == high)
    refuse_call(call, RULE_INTRINSIC_VALUE, "needs %s to be %s%D, not %D", name,
                low == high ? "" : "at least ", low, value);
  else
    refuse_call(call, RULE_INTRINSIC_VALUE, "needs %s to be from %D to %D, not %D", name, low, high, value);
}

void check_between(const IntrinsicCall *call) {
  require_between(call, call->rule->first, call->rule->second);
}

void check_keyword(const IntrinsicCall *call) {
  const MdId word = operand_as_md(call->arguments[call->rule->operand]);
  if (!pattern_is(call->rule->text, md_text(call->module, word)))
    refuse_call(call, RULE_INTRINSIC_VALUE, "needs one of the strings %s as %s, not %M", call->rule->text,
                operand_name(call, call->rule->operand), word);
}

void check_element_type(const IntrinsicCall *call) {
  if (!attr_set_has(argument_attrs(call, (uint32_t)call->rule->operand), ATTR_ELEMENTTYPE))
    refuse_call(call, RULE_INTRINSIC_OPERAND, "needs the attribute `elementtype` on %s",
                operand_name(call, call->rule->operand));
}

void check_power_of_two(const IntrinsicCall *call) {
  uint64_t value;
  if (unsigned_argument(call, call->rule->operand, &value) && !is_power_of_two(value) &&
      (value || !call->rule->first))
    refuse_call(call, RULE_INTRINSIC_VALUE, "needs %s to be %sa power of two, not %U",
                operand_name(call, call->rule->operand), call->rule->first ? "0 or " : "", value);
}

void check_width(const IntrinsicCall *call) {
  const CallRule *const rule = call->rule;
  const uint64_t bits = scalar_bits(call, rule->operand);
  if (bits && (bits < (uint64_t)rule->first || bits % (uint64_t)rule->second))
    refuse_call(call, RULE_INTRINSIC_TYPE, "needs numbers of %s %D bits for %s, not %T",
                rule->second > 1 ? "a multiple of" : "at least", rule->first,
                operand_name(call, rule->operand), operand_type(call, rule->operand));
}

// `first` is the number of bits that the sign takes.
static void check_scale(const IntrinsicCall *call) {
  require_between(call, 0, (int64_t)scalar_bits(call, 0) - call->rule->first);
}

enum { ELEMENT_SIZE_ARGUMENT = 3 };

static void check_element_alignment(const IntrinsicCall *call) {
  const Attr *const align = attr_set_find(argument_attrs(call, (uint32_t)call->rule->operand), ATTR_ALIGN);
  uint64_t size;
  if (unsigned_argument(call, ELEMENT_SIZE_ARGUMENT, &size) && (!align || align->number < size))
    refuse_call(call, RULE_INTRINSIC_OPERAND, "needs `align %U` or more on %s, to suit its element size",
                size, operand_name(call, call->rule->operand));
}

static void check_index_width(const IntrinsicCall *call) {
  if (!type_is_pointer(call->module, scalar_of(call, 0)))
    return;
  const uint32_t space = type_address_space(call->module, operand_type(call, 0));
  const uint32_t bits = layout_pointer(&call->checker->layout, space)->index_bits;
  if (scalar_bits(call, 1) != bits)
    refuse_call(call, RULE_INTRINSIC_TYPE,
                "needs a mask of %u bits, the index width of address space %u, not %T", bits, space,
                operand_type(call, 1));
}

static void check_stack_width(const IntrinsicCall *call) {
  const Layout *const layout = &call->checker->layout;
  const TypeId wanted =
      type_integer(call->module, max_u32(layout_pointer(layout, layout->alloca_space)->bits, 1));
  if (call->type->element != wanted)
    refuse_call(call, RULE_INTRINSIC_TYPE, "must return %T, as wide as a pointer to the stack, not %T",
                wanted, call->type->element);
}

static void check_globals_space(const IntrinsicCall *call) {
  const uint32_t space = call->checker->layout.globals_space;
  if (type_address_space(call->module, call->type->element) != space)
    refuse_call(call, RULE_INTRINSIC_TYPE,
                "must return a pointer in address space %u, that of globals, not %T", space,
                call->type->element);
}

static void check_thread_local(const IntrinsicCall *call) {
  const GlobalId global = value_global(call->arguments[0]);
  if (!global || !global_at(call->module, global)->tls_model)
    refuse_call(call, RULE_INTRINSIC_OPERAND, "needs a `thread_local` global, not %V", call->arguments[0]);
}

static void check_symbol_name(const IntrinsicCall *call) {
  const MdId name = operand_as_md(call->arguments[0]);
  if (!md_is_string(name))
    refuse_call(call, RULE_INTRINSIC_VALUE, "needs a metadata string, not %M", name);
}

static void check_declared_scope(const IntrinsicCall *call) {
  const MdId list = operand_as_md(call->arguments[0]);
  const Node *const node = md_node(call->module, call->body, list);
  if (!node || node_operand_count(node) != 1)
    refuse_call(call, RULE_INTRINSIC_VALUE, "needs a list of exactly one scope, not %M", list);
  else
    check_alias_scope_list(call->checker, list, site_of_inst(call->body, call->inst));
}

// The last two arguments of a constrained operation say how it rounds, if it does, and how it traps.
static void check_word_from_end(const IntrinsicCall *call, uint32_t distance, const char *words) {
  CallRule rule = *call->rule;
  rule.operand = (int32_t)(call->type->member_count - distance);
  rule.text = words;
  IntrinsicCall narrowed = *call;
  narrowed.rule = &rule;
  if (call->type->members[rule.operand] == TY_METADATA)
    check_keyword(&narrowed);
}

static void check_constraints(const IntrinsicCall *call) {
  check_word_from_end(call, 1, "fpexcept.{ignore,maytrap,strict}");
  const bool compares =
      str_starts_with(global_name(call->module, call->callee), STR("llvm.experimental.constrained.fcmp"));
  check_word_from_end(
      call, 2, compares ? FCMP_WORDS : "round.{dynamic,tonearest,tonearestaway,downward,upward,towardzero}");
}

// The name of a small floating-point format starts with its width. `first` is the operand that holds the
// bits.
static void check_format_width(const IntrinsicCall *call) {
  const Str name = md_text(call->module, operand_as_md(call->arguments[1]));
  const size_t place = strlen("Float");
  const int32_t operand = (int32_t)call->rule->first;
  if (name.size > place && scalar_bits(call, operand) != (uint64_t)(name.data[place] - '0'))
    refuse_call(call, RULE_INTRINSIC_TYPE, "needs %s to be as wide as %S, not %T",
                operand_name(call, operand), name, operand_type(call, operand));
}

static void check_structured_indices(const IntrinsicCall *call) {
  const Module *const module = call->module;
  const Attr *const base = attr_set_find(argument_attrs(call, 0), ATTR_ELEMENTTYPE);
  TypeId type = base ? base->type : TY_NONE;
  for (uint32_t i = 1; type && i < call->inst->call.argument_count; i++) {
    const TypeId whole = type;
    uint64_t member = UINT64_MAX;
    unsigned_argument(call, i, &member);
    type = type_kind(module, whole) == TYPE_STRUCT ? type_element_at(module, whole, member)
           : type_is_pointer(module, whole)        ? TY_NONE
                                                   : type_at(module, whole)->element;
    if (!type || !type_is_integer(module, operand_type(call, i)))
      refuse_call(call, RULE_INTRINSIC_OPERAND, "needs an integer that selects a part of %T as %s, not %V",
                  whole, operand_name(call, i), call->arguments[i]);
  }
}

static void check_allocated_type(const IntrinsicCall *call) {
  if (!attr_set_has(attrs_in(call->module, call->inst->call.attrs, SLOT_RESULT), ATTR_ELEMENTTYPE))
    refuse_call(call, RULE_INTRINSIC_OPERAND, "needs the attribute `elementtype` on its result");
}

#define STATIC_ROUNDING "round.{tonearest,tonearestaway,downward,upward,towardzero}"
#define SMALL_FORMATS                                                                                        \
  "Float{8E5M2,8E5M2FNUZ,8E4M3,8E4M3FN,8E4M3FNUZ,8E4M3B11FNUZ,8E3M4,8E8M0FNU,6E3M2FN,6E2M3FN,4E2M1FN}"
#define CONSTRAINED "experimental.constrained."
#define ELEMENTWISE ".element.unordered.atomic"

const CallRule operand_rules[] = {
    {"{ctlz,cttz}", UNTIL(8), check_immediate, 1}, // before `immarg`
    {"assume", WITH_ASSUME_BUNDLES, check_assume_bundles},
    {"bswap", SINCE(11), check_width, RESULT, 16, 16},
    {"{s,u}cmp", ALL_RELEASES, check_width, RESULT, 2, 1},
    {"{s,u}cmp", ALL_RELEASES, check_same_shape, RESULT, 0},
    {"s{mul,div}.fix{.sat,}", ALL_RELEASES, check_scale, 2, 1},
    {"u{mul,div}.fix{.sat,}", ALL_RELEASES, check_scale, 2, 0},
    {"{l,ll}rint", EXCEPT(WITH_VECTOR_LRINT), check_type_class, 0, NO_VECTOR},
    {"{l,ll}round", EXCEPT(WITH_VECTOR_LROUND), check_type_class, 0, NO_VECTOR},
    {"{l,ll}{rint,round}", ALL_RELEASES, check_same_shape, RESULT, 0},
    {"is.fpclass", SINCE(16), check_between, 1, 0, FP_CLASS_ALL},
    {"fptrunc.round", ALL_RELEASES, check_keyword, 1, .text = STATIC_ROUNDING},
    {"convert.{from,to}.arbitrary.fp", ALL_RELEASES, check_same_shape, RESULT, 0},
    {"convert.{from,to}.arbitrary.fp", ALL_RELEASES, check_keyword, 1, .text = SMALL_FORMATS},
    {"convert.from.arbitrary.fp", ALL_RELEASES, check_format_width, 1, 0},
    {"convert.to.arbitrary.fp", ALL_RELEASES, check_format_width, 1, RESULT},
    {"convert.to.arbitrary.fp", ALL_RELEASES, check_keyword, 2, .text = STATIC_ROUNDING},
    {"structured.gep", ALL_RELEASES, check_element_type, 0},
    {"structured.gep", ALL_RELEASES, check_structured_indices},
    {"structured.alloca", ALL_RELEASES, check_allocated_type, RESULT},
    {"ptrauth.auth.with.pc.and.resign", ALL_RELEASES, check_between, 1, 0, 1},

    {CONSTRAINED "*", ALL_RELEASES, check_constraints},
    {CONSTRAINED "{l,ll}{rint,round}", ALL_RELEASES, check_type_class, 0, NO_VECTOR},
    {CONSTRAINED "{l,ll}{rint,round}", ALL_RELEASES, check_type_class, RESULT, NO_VECTOR},
    {CONSTRAINED "{fptosi,fptoui,sitofp,uitofp,fptrunc,fpext}", ALL_RELEASES, check_same_shape, RESULT, 0},
    {CONSTRAINED "fptrunc", ALL_RELEASES, check_narrower, RESULT, 0},
    {CONSTRAINED "fpext", ALL_RELEASES, check_narrower, 0, RESULT},

    {"mem{cpy,move,set}" ELEMENTWISE, ALL_RELEASES, check_power_of_two, ELEMENT_SIZE_ARGUMENT},
    {"mem{cpy,move,set}" ELEMENTWISE, ALL_RELEASES, check_element_alignment, 0},
    {"mem{cpy,move}" ELEMENTWISE, ALL_RELEASES, check_element_alignment, 1},
    {"experimental.memset.pattern", ALL_RELEASES, check_type_class, 1, SIZED},
    {"prefetch", ALL_RELEASES, check_between, 1, 0, 1},
    {"prefetch", ALL_RELEASES, check_between, 2, 0, 3},
    {"prefetch", SINCE(16), check_between, 3, 0, 1},
    {"invariant.start", ALL_RELEASES, check_between, 0, -1, INT64_MAX},
    {"preserve.{array,struct}.access.index", SINCE(13), check_element_type, 0},
    {"experimental.noalias.scope.decl", ALL_RELEASES, check_declared_scope},
    {"ptrmask", WITH_INDEX_WIDE_MASKS, check_type_class, 0, OF_POINTERS},
    {"ptrmask", WITH_INDEX_WIDE_MASKS, check_same_shape, 1, 0},
    {"ptrmask", WITH_INDEX_WIDE_MASKS, check_index_width},
    {"get.dynamic.area.offset", SINCE(21), check_stack_width, RESULT},
    {"thread.pointer", SINCE(21), check_globals_space, RESULT},
    {"threadlocal.address", WITH_STRICT_THREAD_LOCALS, check_thread_local},
    {"reloc.none", ALL_RELEASES, check_symbol_name},
    {0},
};
