// Attributes. A group is the set for one slot, and a list names its groups.
#include "bitcode/read/decoder.h"
#include "bitcode/read/old_forms.h"
#include "ir/memory_effects.h"

typedef struct AttrGroup {
  uint32_t slot;
  AttrSetId set;
} AttrGroup;

static const uint8_t kinds_by_code[] = {
#define ATTRIBUTE(id, keyword, form, code, ...) [code] = ATTR_##id,
#include "lang/attributes.def"
};

static AttrKind take_kind(Decoder *d) {
  const uint64_t code = take(d);
  if (code >= COUNT_OF(kinds_by_code) || !kinds_by_code[code])
    bits_fail_unknown(&d->in, "attribute", code);
  const AttrKind kind = (AttrKind)kinds_by_code[code];
  note_construct(d, attr_info[kind].accepted, attr_info[kind].keyword);
  return kind;
}

static StrId take_terminated_string(Decoder *d) {
  uint32_t size = 0;
  while (size < fields_left(d) && d->in.next[size])
    size++;
  const StrId text = module_intern(d->module, take_chars(d, size));
  take(d);
  return text;
}

// Version 0 has "other" where errno now is. Target memory came without a new version.
static uint64_t memory_effects(Decoder *d, uint64_t field) {
  const uint64_t version = field >> MEMORY_VERSION_SHIFT;
  uint64_t effects = field & low_bits(MEMORY_VERSION_SHIFT);
  uint32_t places = version ? PLACE_TARGET0 : PLACE_OTHER;
  if (version &&
      (effects >> 2 * places || version == MEMORY_VERSION_SME || producer_in(d, WITH_TARGET_MEMORY)))
    places = PLACE_TARGET1 + 1;
  if (version > MEMORY_VERSION_SME || effects >> 2 * places)
    bits_fail_unknown(&d->in, "value of `memory`,", field);
  if (version)
    note_construct(d, version == MEMORY_VERSION_SME ? WITH_SME_IN_TARGET_MEMORY : WITH_MEMORY_VERSION,
                   "the newer encoding of `memory`");
  const uint32_t other = memory_access(effects, version ? PLACE_OTHER : PLACE_ERRNO);
  effects |= memory_everywhere(other) & ~low_bits(2 * places);
  if (memory_access(effects, PLACE_TARGET0) != other || memory_access(effects, PLACE_TARGET1) != other)
    note_construct(d, WITH_TARGET_MEMORY, "target memory in `memory`");
  return effects;
}

// Each capture has two bits, of which the higher implies the lower.
enum { WEAK_CAPTURES = 0x55 };

// Whether a number is one that the attribute can have.
static bool number_fits(AttrForm form, uint64_t number) {
  switch (form) {
  case ATTR_FORM_ALIGN: return is_power_of_two(number) && number <= 1ULL << ALIGNMENT_LOG2_LIMIT;
  case ATTR_FORM_ALLOC_KIND: return number < 2 * ALLOC_KIND_ALIGNED;
  case ATTR_FORM_CAPTURES: return number <= UINT8_MAX && !(number >> 1 & ~number & WEAK_CAPTURES);
  case ATTR_FORM_FP_CLASS: return number <= FP_CLASS_ALL;
  case ATTR_FORM_UNWIND_TABLE: return number <= UNWIND_TABLE_ASYNC;
  case ATTR_FORM_DENORMAL: return number <= UINT8_MAX;
  case ATTR_FORM_BYTES:
  case ATTR_FORM_OPTIONAL_BYTES:
  case ATTR_FORM_ALLOC_SIZE:
  case ATTR_FORM_MEMORY:
  case ATTR_FORM_VSCALE_RANGE: return true;
  case ATTR_FORM_FLAG:
  case ATTR_FORM_TYPE:
  case ATTR_FORM_RANGE:
  case ATTR_FORM_RANGE_LIST: break;
  }
  return false;
}

// Its kind is ATTR_NONE where 0 means that the attribute is absent.
static Attr number_attr(Decoder *d, AttrKind kind) {
  const AttrForm form = (AttrForm)attr_info[kind].form;
  const uint64_t number = take(d);
  const bool zero_counts = form == ATTR_FORM_MEMORY || form == ATTR_FORM_CAPTURES ||
                           form == ATTR_FORM_ALLOC_KIND || form == ATTR_FORM_DENORMAL;
  if (!number && !zero_counts)
    return (Attr){.kind = ATTR_NONE};
  if (!number_fits(form, number))
    bits_fail(&d->in, "`%s` cannot have the value %U", attr_info[kind].keyword, number);
  if (form == ATTR_FORM_UNWIND_TABLE)
    note_construct(d, SINCE(15), "a kind of `uwtable`");
  if (form == ATTR_FORM_OPTIONAL_BYTES) {
    note_construct(d, WITH_DEAD_SIZES, "a size in `dead_on_return`");
    return (Attr){.kind = kind, .number = number == UINT64_MAX ? 0 : number};
  }
  return (Attr){.kind = kind, .number = form == ATTR_FORM_MEMORY ? memory_effects(d, number) : number};
}

static ValueId take_range_list(Decoder *d) {
  const uint64_t count = take(d);
  check_type(d, check_integer_type(d, take(d)), TY_I64);
  if (count > fields_left(d) / 2)
    fail_short_record(d);
  ValueId *const bounds = ARENA_NEW(d->arena, ValueId, 2 * count);
  for (uint64_t i = 0; i < count; i++)
    take_range(d, TY_I64, &bounds[2 * i], &bounds[2 * i + 1]);
  return constant_aggregate(d->module, type_array(d->module, TY_I64, 2 * count), bounds, 2 * (uint32_t)count);
}

static Attr keyword_attr(Decoder *d, ModuleTables *tables, uint64_t encoding) {
  Attr attr = {.kind = take_kind(d), .number = 0};
  const AttrForm form = (AttrForm)attr_info[attr.kind].form;
  if (encoding == ATTR_ENCODING_TYPE)
    note_old_limit(d, releases_naming_type(attr.kind), "a type in an attribute");
  if (encoding == ATTR_ENCODING_NUMBER)
    return number_attr(d, attr.kind);
  if (encoding == ATTR_ENCODING_FLAG && form == ATTR_FORM_UNWIND_TABLE)
    attr.number = UNWIND_TABLE_ASYNC;
  else if ((encoding == ATTR_ENCODING_FLAG || encoding == ATTR_ENCODING_NO_TYPE) && form == ATTR_FORM_TYPE)
    tables->has_untyped_attrs = true;
  else if (encoding == ATTR_ENCODING_TYPE && form == ATTR_FORM_TYPE)
    attr.type = take_type(d);
  else if (encoding == ATTR_ENCODING_RANGE && form == ATTR_FORM_RANGE)
    take_range(d, check_integer_type(d, take(d)), &attr.range.start, &attr.range.end);
  else if (encoding == ATTR_ENCODING_RANGE_LIST && form == ATTR_FORM_RANGE_LIST)
    attr.ranges = take_range_list(d);
  else if (encoding != ATTR_ENCODING_FLAG || (form != ATTR_FORM_FLAG && form != ATTR_FORM_OPTIONAL_BYTES))
    bits_fail(&d->in, "`%s` cannot have the encoding %U", attr_info[attr.kind].keyword, encoding);
  return attr;
}

static Attr take_attr(Decoder *d, ModuleTables *tables) {
  const uint64_t encoding = take(d);
  if (encoding != ATTR_ENCODING_KEY && encoding != ATTR_ENCODING_KEY_VALUE)
    return keyword_attr(d, tables, encoding);
  Attr attr = {.kind = ATTR_STRING, .key = take_terminated_string(d), .number = 0};
  if (encoding == ATTR_ENCODING_KEY_VALUE)
    attr.value = take_terminated_string(d);
  return attr;
}

static uint32_t take_slot(Decoder *d) {
  const uint64_t index = take(d);
  if (index == ATTR_GROUP_OF_FUNCTION)
    return SLOT_FUNCTION;
  return SLOT_RESULT + check_index(d, index, EXPANSION_LIMIT, "parameter");
}

void decode_attr_groups(Decoder *d, ModuleTables *tables, AttrGroups *groups, BlockSpan block) {
  const BlockFrame outer = bits_enter(&d->in, block);
  AttrArray attrs = {0};
  while (bits_next_record(&d->in)) {
    if (d->in.code != ATTR_CODE_GROUP)
      fail_unknown_record(d);
    const uint64_t number = take(d);
    AttrGroup group = {.slot = take_slot(d)};
    for (attrs.count = 0; fields_left(d);) {
      const Attr attr = take_attr(d, tables);
      if (attr.kind)
        ARRAY_PUSH(d->arena, &attrs, attr);
    }
    group.set = lift_string_attrs(d->module, attr_set_make(d->module, attrs.items, attrs.count));
    ARRAY_PUSH(d->arena, &groups->groups, group);
    *hash_map_slot(d->arena, &groups->places, number) = groups->groups.count;
  }
  bits_leave(&d->in, &outer);
}

static AttrGroup take_group(Decoder *d, ModuleTables *tables, const AttrGroups *groups) {
  if (d->in.code == ATTR_CODE_LIST_OLD) {
    const uint32_t slot = take_slot(d);
    return (AttrGroup){slot, old_attr_set(d, tables, take(d))};
  }
  if (d->in.code != ATTR_CODE_LIST)
    fail_unknown_record(d);
  const uint32_t place = hash_map_get(&groups->places, take(d));
  return place ? groups->groups.items[place - 1] : (AttrGroup){0}; // RenderScript's writer leaves groups out
}

static AttrSetId joined_sets(Decoder *d, const AttrSet *first, const AttrSet *second) {
  findings_spend(d->in.findings, (first->count + second->count) * sizeof(Attr));
  Scratch scratch;
  Attr *const attrs = ARENA_NEW(scratch_open(&scratch), Attr, first->count + second->count);
  copy_bytes(attrs, first->attrs, first->count * sizeof(Attr));
  copy_bytes(attrs + first->count, second->attrs, second->count * sizeof(Attr));
  const AttrSetId joined = attr_set_make(d->module, attrs, (uint32_t)(first->count + second->count));
  scratch_close(&scratch);
  return joined;
}

static void place_group(Decoder *d, U32Array *sets, AttrGroup group) {
  enum { STEPS_PER_SLOT = 32 }; // a list is copied and gone through several times
  while (sets->count <= group.slot) {
    findings_spend(d->in.findings, STEPS_PER_SLOT);
    ARRAY_PUSH(d->arena, sets, ATTR_SET_EMPTY);
  }
  uint32_t *const set = &sets->items[group.slot];
  *set = *set ? joined_sets(d, attr_set_at(d->module, (AttrSetId)*set), attr_set_at(d->module, group.set))
              : group.set;
}

void decode_attr_list(Decoder *d, Module *module, ModuleTables *tables, const AttrGroups *groups) {
  for (d->words.count = 0; fields_left(d);)
    place_group(d, &d->words, take_group(d, tables, groups));
  ARRAY_PUSH(&module->arena, &tables->attr_lists,
             attr_list_make(module, (const AttrSetId *)d->words.items, d->words.count));
}

void decode_attr_lists(Decoder *d, Module *module, ModuleTables *tables, AttrGroups *groups,
                       BlockSpan block) {
  const BlockFrame outer = bits_enter(&d->in, block);
  while (bits_next_record(&d->in))
    decode_attr_list(d, module, tables, groups);
  bits_leave(&d->in, &outer);
}

static AttrSetId fitting_attrs(const Module *module, AttrSetId id, TypeId type) {
  const AttrSet *const set = attr_set_at(module, id);
  for (const Attr *attr = set->attrs; attr < set->attrs + set->count && attr->kind != ATTR_STRING; attr++) {
    if (UNLIKELY(!attr_fits_type(module, attr->kind, type)))
      id = attr_set_without(module, id, attr->kind);
  }
  return id;
}

// Attributes that make no sense for their type were once let pass, so LLVM drops them from any bitcode.
AttrListId fit_attrs(const Decoder *d, AttrListId id, TypeId result, const TypeId *params, uint32_t count) {
  if (UNLIKELY(d->tables->has_untyped_attrs))
    id = give_attrs_types(d, id, params, count);
  const AttrList *const list = attr_list_at(d->module, id);
  const uint32_t end = min_u32(list->count, SLOT_FIRST_PARAM + count);
  AttrSetId *fitted = NULL;
  for (uint32_t slot = SLOT_RESULT; slot < end; slot++) {
    const TypeId type = slot == SLOT_RESULT ? result : params[slot - SLOT_FIRST_PARAM];
    const AttrSetId set = fitting_attrs(d->module, list->sets[slot], type);
    if (LIKELY(set == list->sets[slot]))
      continue;
    fitted = fitted ? fitted : arena_copy(d->arena, list->sets, list->count * sizeof(AttrSetId));
    fitted[slot] = set;
  }
  return fitted ? attr_list_make(d->module, fitted, list->count) : id;
}
