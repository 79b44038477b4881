// Where attributes may stand, and the attributes of parameters, arguments and results.
#include "verify/code.h"

enum { OLD_BYVAL_ALIGNMENT_LIMIT = 1 << 14 };

// By AttrCarrier.
static const uint8_t carrier_traits[] = {[CARRIER_INTEGER] = IS_INTEGER,
                                         [CARRIER_INTEGERS] = ANY_INTEGER,
                                         [CARRIER_POINTER] = IS_POINTER,
                                         [CARRIER_POINTERS] = ANY_POINTER};

static const uint8_t exclusions[][2] = {
    {ATTR_INALLOCA, ATTR_READONLY}, {ATTR_SRET, ATTR_RETURNED},      {ATTR_ZEROEXT, ATTR_SIGNEXT},
    {ATTR_READNONE, ATTR_READONLY}, {ATTR_READNONE, ATTR_WRITEONLY}, {ATTR_READONLY, ATTR_WRITEONLY},
    {ATTR_WRITABLE, ATTR_READNONE}, {ATTR_WRITABLE, ATTR_READONLY},
};

// A value is passed in one of these ways at most, except that the last two go together.
static const uint8_t ways_to_pass[] = {ATTR_BYVAL, ATTR_INALLOCA, ATTR_PREALLOCATED, ATTR_NEST,
                                       ATTR_BYREF, ATTR_SRET,     ATTR_INREG};

// One parameter at most may have each. Among variable arguments, only the first two are counted.
static const uint8_t unique_kinds[] = {ATTR_NEST,      ATTR_RETURNED,   ATTR_SRET,
                                       ATTR_SWIFTSELF, ATTR_SWIFTASYNC, ATTR_SWIFTERROR};
enum { UNIQUE_AMONG_VARIADIC = 2 };

// The result, or one parameter or argument.
typedef struct AttributedValue {
  CodeState *code;
  const Attributed *subject;
  const AttrSet *set;
  uint32_t slot;
  TypeId type;
} AttributedValue;

static const char *carrier_name(const AttributedValue *carrier) {
  if (carrier->slot == SLOT_RESULT)
    return "the result";
  return findings_format(carrier->code->findings, carrier->subject->function ? "parameter %u" : "argument %u",
                         carrier->slot - SLOT_FIRST_PARAM + 1);
}

// The message is "`KEYWORD` on parameter N PROBLEM".
static COLD void refuse_attribute(const AttributedValue *carrier, Rule rule, Releases releases, AttrKind kind,
                                  const char *problem) {
  refuse(carrier->code, rule, releases & carrier->subject->judged, "`%s` on %s %s", attr_keyword(kind),
         carrier_name(carrier), problem);
}

static Releases misplaced_in(AttrKind kind, AttrSlot slot) {
  const AttrInfo *const info = &attr_info[kind];
  const Releases written = info->written_on[slot];
  return written ? info->accepted & EXCEPT(SINCE(releases_oldest(written))) : ALL_RELEASES;
}

void check_attribute_places(CodeState *code, const AttrSet *set, uint32_t slot) {
  static const char *const places[] = {"a function", "a result", "a parameter"};
  const AttrSlot place = (AttrSlot)min_u32(slot, SLOT_FIRST_PARAM);
  for (const Attr *attr = set->attrs; attr < set->attrs + set->count && attr->kind != ATTR_STRING; attr++) {
    const Releases releases = misplaced_in(attr->kind, place);
    if (!releases)
      continue;
    const bool on_param = attr_info[attr->kind].written_on[SLOT_FIRST_PARAM];
    refuse(code, RULE_ATTRIBUTE_PLACE, releases, "`%s` cannot be an attribute of %s; it belongs on %s",
           attr_keyword(attr->kind), places[place], places[on_param ? SLOT_FIRST_PARAM : SLOT_FUNCTION]);
  }
}

// Returns whether the type fits.
static bool check_carrier_type(const AttributedValue *carrier, AttrKind kind) {
  CodeState *const code = carrier->code;
  Releases releases = NO_RELEASE;
  const char *needed = "a value";
  if (attr_carrier(kind) == CARRIER_FLOATS) {
    releases = lacks_float_semantics(code, carrier->type);
    needed = "a floating-point type";
  } else if (!attr_fits_type(code->module, kind, carrier->type)) {
    releases = kind == ATTR_ALIGN || kind == ATTR_NOUNDEF ? SINCE(12) : ALL_RELEASES;
    if (attr_carrier(kind) != CARRIER_VALUE)
      needed = describe_type_traits(carrier_traits[attr_carrier(kind)]);
  }
  // From bitcode, LLVM drops such an attribute instead.
  if (releases && module_was_parsed(code->module))
    refuse_attribute(carrier, RULE_ATTRIBUTE_TYPE, releases, kind,
                     findings_format(code->findings, "needs %s, not %T", needed, carrier->type));
  return !releases;
}

static void check_passed_memory(const AttributedValue *carrier, const Attr *attr) {
  CodeState *const code = carrier->code;
  const Releases unsized = lacks_size(code, attr->type);
  const Attr *const align = attr_set_find(carrier->set, ATTR_ALIGN);
  if (unsized)
    refuse_attribute(carrier, RULE_UNSIZED, unsized, attr->kind,
                     findings_format(code->findings, "names %T, which has no size", attr->type));
  if (unsized == ALL_RELEASES)
    return;
  if (layout_alloc_size(layout_of(code->layout, attr->type)) > UINT32_MAX)
    refuse_attribute(carrier, RULE_ATTRIBUTE_VALUE, WITH_SIZE_LIMIT, attr->kind,
                     "names a type of 4 GiB or more");
  else if (attr->kind == ATTR_BYVAL && type_has(code, attr->type, HOLDS_NON_LOCAL_TARGET))
    refuse_attribute(carrier, RULE_TARGET_TYPE, bars_from_stack(code, attr->type), attr->kind,
                     "names a target type that cannot be on the stack");
  if (attr->kind == ATTR_BYVAL && align && align->number > OLD_BYVAL_ALIGNMENT_LIMIT)
    refuse_attribute(carrier, RULE_ATTRIBUTE_VALUE, BETWEEN(15, 18), ATTR_ALIGN,
                     "may be at most 16384 with `byval`");
}

static void check_named_type(const AttributedValue *carrier, const Attr *attr) {
  if (attr->kind == ATTR_SRET)
    return;
  const TypeId pointee = type_at(carrier->code->module, carrier->type)->element;
  if (pointee && pointee != attr->type)
    refuse_attribute(carrier, RULE_POINTEE, WITH_TYPED_POINTERS, attr->kind,
                     findings_format(carrier->code->findings, "names %T, but the pointer has type %T",
                                     attr->type, carrier->type));
  if (attr->kind != ATTR_ELEMENTTYPE)
    check_passed_memory(carrier, attr);
}

static void check_range(const AttributedValue *carrier, const Attr *attr) {
  CodeState *const code = carrier->code;
  const TypeId bounds = type_of(code, attr->range.start);
  if (bounds != type_scalar(code->module, carrier->type))
    refuse_attribute(carrier, RULE_ATTRIBUTE_TYPE, ALL_RELEASES, attr->kind,
                     findings_format(code->findings, "has bounds of type %T for a value of type %T", bounds,
                                     carrier->type));
  else if (attr->range.start == attr->range.end)
    refuse_attribute(carrier, RULE_ATTRIBUTE_VALUE,
                     constant_is_zero(code->module, attr->range.start) ? UNTIL(19) : ALL_RELEASES, attr->kind,
                     "must have two different bounds");
}

static bool bounds_rise(const Module *module, ValueId bounds) {
  const uint64_t count = type_length(module, constant_at(module, bounds)->type);
  int64_t previous = 0;
  for (uint64_t i = 0; i < count; i++) {
    int64_t bound = 0;
    if (!constant_as_signed(module, constant_element(module, bounds, i), &bound) || (i && bound <= previous))
      return false;
    previous = bound;
  }
  return count;
}

static const char *value_problem(const Module *module, const Attr *attr) {
  switch ((AttrForm)attr_info[attr->kind].form) {
  case ATTR_FORM_BYTES: return attr->number ? NULL : "must give more than 0 bytes";
  case ATTR_FORM_FP_CLASS:
    return attr->number && attr->number <= FP_CLASS_ALL ? NULL : "must name one or more known classes";
  case ATTR_FORM_RANGE_LIST:
    return bounds_rise(module, attr->ranges)
               ? NULL
               : "needs ranges that are not empty, in rising order, with gaps between them";
  case ATTR_FORM_FLAG:
  case ATTR_FORM_TYPE:
  case ATTR_FORM_ALIGN:
  case ATTR_FORM_OPTIONAL_BYTES:
  case ATTR_FORM_DENORMAL:
  case ATTR_FORM_ALLOC_KIND:
  case ATTR_FORM_ALLOC_SIZE:
  case ATTR_FORM_CAPTURES:
  case ATTR_FORM_MEMORY:
  case ATTR_FORM_UNWIND_TABLE:
  case ATTR_FORM_VSCALE_RANGE:
  case ATTR_FORM_RANGE: break;
  }
  return NULL;
}

static void check_value_attribute(const AttributedValue *carrier, const Attr *attr) {
  if (!attr_info[attr->kind].written_on[min_u32(carrier->slot, SLOT_FIRST_PARAM)] ||
      !check_carrier_type(carrier, attr->kind))
    return;
  const Module *const module = carrier->code->module;
  if (attr_info[attr->kind].form == ATTR_FORM_RANGE_LIST)
    findings_spend(carrier->code->findings, constant_at(module, attr->ranges)->data_size);
  if (attr->kind == ATTR_ALIGN)
    check_old_alignment(carrier->code, align_of_bytes(attr->number));
  const char *const problem = value_problem(module, attr);
  const TypeId pointee = type_at(module, carrier->type)->element;
  if (problem)
    refuse_attribute(carrier, RULE_ATTRIBUTE_VALUE, ALL_RELEASES, attr->kind, problem);
  else if (attr_info[attr->kind].form == ATTR_FORM_TYPE)
    check_named_type(carrier, attr);
  else if (attr->kind == ATTR_RANGE)
    check_range(carrier, attr);
  else if (attr->kind == ATTR_SWIFTERROR && pointee && !type_is_pointer(module, pointee))
    refuse_attribute(carrier, RULE_POINTEE, WITH_TYPED_POINTERS, attr->kind, "needs a pointer to a pointer");
}

static bool check_pair(const AttributedValue *carrier, AttrKind first, AttrKind second) {
  if (!attr_set_has(carrier->set, first) || !attr_set_has(carrier->set, second))
    return true;
  refuse_attribute(carrier, RULE_ATTRIBUTE_CONFLICT, ALL_RELEASES, first,
                   findings_format(carrier->code->findings, "excludes `%s`", attr_keyword(second)));
  return false;
}

static void check_conflicts(const AttributedValue *carrier) {
  const AttrSet *const set = carrier->set;
  for (size_t i = 0; i < COUNT_OF(exclusions); i++)
    check_pair(carrier, exclusions[i][0], exclusions[i][1]);
  bool one_way = true;
  for (size_t i = 0; i + 2 < COUNT_OF(ways_to_pass); i++) {
    for (size_t j = i + 1; one_way && attr_set_has(set, ways_to_pass[i]) && j < COUNT_OF(ways_to_pass); j++)
      one_way = check_pair(carrier, ways_to_pass[i], ways_to_pass[j]);
  }
  if (attr_set_has(set, ATTR_IMMARG))
    refuse_attribute(carrier, RULE_ATTRIBUTE_CONFLICT,
                     set->count == 2 && attr_set_has(set, ATTR_RANGE) ? UNTIL(20) : ALL_RELEASES, ATTR_IMMARG,
                     "excludes other attributes");
}

static void check_carrier(const AttributedValue *carrier) {
  const AttrSet *const set = carrier->set;
  check_attribute_places(carrier->code, set, carrier->slot);
  for (const Attr *attr = set->attrs; attr < set->attrs + set->count && attr->kind != ATTR_STRING; attr++)
    check_value_attribute(carrier, attr);
  if (set->count > 1)
    check_conflicts(carrier);
  if (attr_set_has(set, ATTR_STRING))
    check_string_attributes(carrier->code, set, carrier->slot, carrier->subject->judged);
}

// Whether a value of one type cannot stand for one of the other, bit for bit.
static bool needs_conversion(const CodeState *code, TypeId from, TypeId to) {
  const Module *const module = code->module;
  if (type_is_vector(module, to) && !type_is_vector(module, from))
    return needs_conversion(code, to, from);
  if (type_is_vector(module, from) && (type_is_vector(module, to) || to == TY_X86_MMX || to == TY_X86_AMX))
    return type_primitive_bits(module, from) != type_primitive_bits(module, to) ||
           (type_at(module, from)->flags ^ type_at(module, to)->flags) & TYPE_SCALABLE;
  return types_differ(code, from, to) == ALL_RELEASES;
}

// What depends on a parameter's place among the others.
static void check_position(const AttributedValue *carrier, uint32_t count) {
  const Attributed *const subject = carrier->subject;
  const AttrSet *const set = carrier->set;
  const uint32_t index = carrier->slot - SLOT_FIRST_PARAM;
  const bool fixed = index < subject->signature->member_count;
  const TypeId result = subject->signature->element;
  if (attr_set_has(set, ATTR_SRET) && (fixed ? index > 1 : !subject->statepoint))
    refuse_attribute(carrier, RULE_ATTRIBUTE_PLACE, ALL_RELEASES, ATTR_SRET,
                     fixed ? "is misplaced: only the first two may have it"
                           : "is misplaced: no variable argument may have it");
  if (attr_set_has(set, ATTR_INALLOCA) && index + 1 != (fixed ? subject->signature->member_count : count))
    refuse_attribute(carrier, RULE_ATTRIBUTE_PLACE, ALL_RELEASES, ATTR_INALLOCA,
                     "is misplaced: only the last may have it");
  if (attr_set_has(set, ATTR_RETURNED) && needs_conversion(carrier->code, carrier->type, result))
    refuse_attribute(carrier, RULE_ATTRIBUTE_TYPE, ALL_RELEASES, ATTR_RETURNED,
                     findings_format(carrier->code->findings, "needs the result's type %T, not %T", result,
                                     carrier->type));
  if (attr_set_has(set, ATTR_IMMARG) && fixed && !subject->intrinsic)
    refuse_attribute(carrier, RULE_ATTRIBUTE_PLACE, ALL_RELEASES, ATTR_IMMARG, "is only for intrinsics");
  if (attr_set_has(set, ATTR_ELEMENTTYPE) && fixed &&
      (subject->function || !(subject->intrinsic || subject->inline_asm)))
    refuse_attribute(carrier, RULE_ATTRIBUTE_PLACE, ALL_RELEASES, ATTR_ELEMENTTYPE,
                     "is only for calls of intrinsics and inline asm");
}

// `holders` has, for each of unique_kinds, the slot that has it so far.
static void check_unique(const AttributedValue *carrier, uint32_t *holders) {
  const bool fixed = carrier->slot - SLOT_FIRST_PARAM < carrier->subject->signature->member_count;
  for (size_t i = 0; i < (fixed ? COUNT_OF(unique_kinds) : UNIQUE_AMONG_VARIADIC); i++) {
    if (!attr_set_has(carrier->set, unique_kinds[i]))
      continue;
    if (holders[i])
      refuse_attribute(carrier, RULE_ATTRIBUTE_REPEATED, ALL_RELEASES, unique_kinds[i],
                       findings_format(carrier->code->findings, "is one too many: number %u has it already",
                                       holders[i] - SLOT_FIRST_PARAM + 1));
    else
      holders[i] = carrier->slot;
  }
}

// Whether the two functions above have anything to say of it.
static bool depends_on_position(const AttrSet *set) {
  bool depends = attr_set_has(set, ATTR_SRET) || attr_set_has(set, ATTR_INALLOCA) ||
                 attr_set_has(set, ATTR_RETURNED) || attr_set_has(set, ATTR_IMMARG) ||
                 attr_set_has(set, ATTR_ELEMENTTYPE);
  for (size_t i = 0; i < COUNT_OF(unique_kinds); i++)
    depends |= attr_set_has(set, unique_kinds[i]);
  return depends;
}

static TypeId slot_type(const CodeState *code, const Attributed *subject, uint32_t slot) {
  if (slot == SLOT_RESULT)
    return subject->signature->element;
  const uint32_t index = slot - SLOT_FIRST_PARAM;
  return index < subject->signature->member_count ? subject->signature->members[index]
                                                  : type_of(code, subject->arguments.items[index]);
}

void check_attributes(CodeState *code, const Attributed *subject) {
  const AttrList *const list = attr_list_at(code->module, subject->list);
  const uint32_t count = max_u32(subject->signature->member_count, subject->arguments.count);
  if (list->count > SLOT_FIRST_PARAM + count)
    refuse(code, RULE_ATTRIBUTE_PLACE, subject->judged, "there are attributes for parameter %u of only %u",
           list->count - SLOT_FIRST_PARAM, count);
  findings_spend(code->findings, list->count);
  uint32_t holders[COUNT_OF(unique_kinds)] = {0};
  for (uint32_t slot = SLOT_RESULT; slot < min_u32(list->count, SLOT_FIRST_PARAM + count); slot++) {
    if (!list->sets[slot])
      continue;
    const AttributedValue carrier = {code, subject, attr_set_at(code->module, list->sets[slot]), slot,
                                     slot_type(code, subject, slot)};
    uint32_t *const sound =
        hash_map_slot(code->arena, &code->sound_carriers, (uint64_t)list->sets[slot] << 32 | carrier.type);
    const uint32_t place = 1U << min_u32(slot, SLOT_FIRST_PARAM);
    if (*sound & place)
      continue;
    const uint32_t before = code->findings->list.count;
    check_carrier(&carrier);
    if (slot != SLOT_RESULT && depends_on_position(carrier.set)) {
      check_position(&carrier, count);
      check_unique(&carrier, holders);
    } else if (code->findings->list.count == before && subject->judged == ALL_RELEASES) {
      *sound |= place;
    }
  }
  if (attr_list_slot(list, SLOT_FUNCTION))
    check_function_attributes(code, subject);
}

bool has_special_params(const Module *module, AttrListId id) {
  const AttrList *const list = attr_list_at(module, id);
  for (uint32_t slot = SLOT_FIRST_PARAM; slot < list->count; slot++) {
    const AttrSet *const set = attr_set_at(module, list->sets[slot]);
    if (attr_set_has(set, ATTR_INALLOCA) || attr_set_has(set, ATTR_SWIFTERROR) ||
        attr_set_has(set, ATTR_PREALLOCATED))
      return true;
  }
  return false;
}
