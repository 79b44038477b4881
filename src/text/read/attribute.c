// Attributes, their groups, and calling conventions.
#include "text/read/grammar.h"

#include "ir/memory_effects.h"
#include "text/scan.h"

typedef enum AttrContext { ON_VALUE, ON_FUNCTION, IN_GROUP } AttrContext;

// In a group, `align 8` is written `align=8`.
static uint64_t parse_align_value(Parser *p, AttrKind kind, AttrContext context) {
  const bool bracketed = context != IN_GROUP && (kind == ATTR_ALIGNSTACK || at(p, '('));
  if (bracketed && kind == ATTR_ALIGN)
    needs(p, WITH_BRACKETED_ALIGN, "`align` with brackets");
  if (bracketed || context == IN_GROUP)
    expect(p, bracketed ? '(' : '=');
  const uint64_t bytes = align_bytes(parse_alignment(p));
  if (bracketed)
    expect(p, ')');
  return bytes;
}

static uint64_t parse_byte_count(Parser *p, AttrKind kind) {
  const Pos pos = here(p);
  const uint64_t bytes = parse_unsigned(p, UINT64_MAX);
  if (!bytes)
    fail(p, RULE_LITERAL, pos, "the number of %s bytes must be above 0",
         kind == ATTR_DEAD_ON_RETURN ? "dead" : "dereferenceable");
  return bytes;
}

static uint64_t parse_alloc_kind(Parser *p) {
  const Pos pos = here(p);
  Str rest = parse_string(p);
  uint64_t kinds = 0;
  do {
    const Str name = str_split(&rest, ',');
    const Keyword *const word = keyword_named(GROUP_ALLOC_KIND, name);
    if (!word)
      fail(p, RULE_SYNTAX, pos, "expected a kind of allocation, such as alloc or zeroed, found \"%S\"", name);
    kinds |= word->value;
  } while (rest.size);
  return kinds;
}

static uint64_t parse_alloc_size(Parser *p) {
  const uint32_t size = parse_u32(p);
  if (!accept(p, ','))
    return (uint64_t)size << 32 | UINT32_MAX;
  const Pos pos = here(p);
  const uint32_t count = parse_u32(p);
  if (count == size)
    fail(p, RULE_LITERAL, pos, "the size and the count of `allocsize` cannot both be parameter %u", size);
  return (uint64_t)size << 32 | count;
}

static uint64_t parse_vscale_range(Parser *p) {
  const uint32_t minimum = parse_u32(p);
  return (uint64_t)minimum << 32 | (accept(p, ',') ? parse_u32(p) : minimum);
}

// A keyword with a colon after it is one token, unless a space stands between them.
static bool accept_key(Parser *p, Str key) {
  const bool joined = at(p, TOKEN_LABEL);
  if (!(joined || at(p, TOKEN_WORD)) || !str_equal(token(p)->text, key))
    return false;
  advance(p);
  if (!joined)
    expect(p, ':');
  return true;
}

static uint64_t parse_capture_set(Parser *p) {
  uint64_t set = 0;
  bool none = false;
  uint32_t count = 0;
  do {
    const Pos pos = here(p);
    if (count && at(p, TOKEN_LABEL))
      break;
    const uint32_t part =
        expect_in(p, GROUP_CAPTURE, "what is captured, such as `none`, `address` or `provenance`");
    none |= !part;
    if (none && count++)
      fail(p, RULE_SYNTAX, pos, "`none` cannot stand together with something that is captured");
    count += !none;
    set |= part;
  } while (accept(p, ','));
  return set;
}

static uint64_t parse_captures(Parser *p) {
  const uint64_t others = at(p, TOKEN_LABEL) ? CAPTURE_NONE : parse_capture_set(p);
  return others << 4 | (accept_key(p, STR("ret")) ? parse_capture_set(p) : others);
}

// The bits of the places that a key names, or 0 if none comes.
static uint64_t accept_places(Parser *p) {
  const Pos pos = here(p);
  if (accept_key(p, STR("target_mem"))) {
    report_construct(p->findings, pos, WITH_SME_IN_TARGET_MEMORY, "target_mem");
    return MEMORY_OF_TARGET;
  }
  const Keyword *const place =
      at(p, TOKEN_LABEL) || at(p, TOKEN_WORD) ? keyword_named(GROUP_PLACE, token(p)->text) : NULL;
  if (!place || !accept_key(p, keyword_str(place)))
    return 0;
  report_construct(p->findings, pos, place->releases, place->text);
  return memory_with_access(0, place->value, ACCESS_READ_WRITE);
}

static uint64_t parse_memory(Parser *p) {
  uint64_t effects = 0;
  uint64_t named = 0;
  do {
    const uint64_t places = accept_places(p);
    const Pos pos = here(p);
    const uint32_t access = expect_in(p, GROUP_ACCESS, "`none`, `read`, `write` or `readwrite`");
    if (!places && named)
      fail(p, RULE_SYNTAX, pos, "the access to all other memory must come first");
    if (places == MEMORY_OF_TARGET && (named & places))
      fail(p, RULE_SYNTAX, pos, "`target_mem` must come before `target_mem0` and `target_mem1`");
    effects = places ? (effects & ~places) | (memory_everywhere(access) & places) : memory_everywhere(access);
    named |= places;
  } while (accept(p, ','));
  return effects;
}

static uint64_t parse_denormal_pair(Parser *p) {
  const char *const what = "`ieee`, `preservesign`, `positivezero` or `dynamic`";
  const uint64_t results = expect_in(p, GROUP_DENORMAL, what);
  return results | (accept(p, '|') ? expect_in(p, GROUP_DENORMAL, what) : results) << 2;
}

static uint64_t parse_denormal_modes(Parser *p) {
  if (accept_key(p, STR("float")))
    return parse_denormal_pair(p) << 4;
  const uint64_t general = parse_denormal_pair(p);
  if (!accept(p, ','))
    return general | general << 4;
  if (!accept_key(p, STR("float")))
    fail_expected(p, "`float:`");
  return general | parse_denormal_pair(p) << 4;
}

static uint64_t parse_fp_classes(Parser *p) {
  const Pos pos = here(p);
  uint64_t classes = 0;
  if (at(p, TOKEN_INTEGER))
    classes = parse_unsigned(p, FP_CLASS_ALL);
  else
    while (!classes || !at(p, ')'))
      classes |= expect_in(p, GROUP_FP_CLASS, "a class of floating-point numbers, such as `nan` or `inf`");
  if (!classes)
    fail(p, RULE_LITERAL, pos, "`nofpclass` must name at least one class");
  return classes;
}

static ValueId parse_range_bound(Parser *p, TypeId type) {
  if (!at(p, TOKEN_INTEGER))
    fail_expected(p, "an integer");
  const BigInt number = token_bigint(p->arena, token(p));
  if (bigint_signed_bits(number) - !bigint_is_negative(number) > type_at(p->module, type)->size)
    fail(p, RULE_LITERAL, here(p), "%S does not fit in %T", token_source(token(p)), type);
  advance(p);
  return constant_wide_int(p->module, type, number);
}

static void parse_range(Parser *p, Attr *attr) {
  const Pos pos = here(p);
  const TypeId type = parse_type(p);
  if (!type_is_integer(p->module, type))
    fail(p, RULE_MALFORMED_TYPE, pos, "a `range` is of an integer type, not of %T", type);
  attr->range.start = parse_range_bound(p, type);
  expect(p, ',');
  attr->range.end = parse_range_bound(p, type);
}

static ValueId parse_range_list(Parser *p) {
  const uint32_t first = p->values.count;
  do {
    expect(p, '(');
    const int64_t start = parse_signed(p, INT64_MIN, INT64_MAX);
    expect(p, ',');
    const int64_t end = parse_signed(p, INT64_MIN, INT64_MAX);
    expect(p, ')');
    ARRAY_PUSH(p->arena, &p->values, constant_int(p->module, TY_I64, start));
    ARRAY_PUSH(p->arena, &p->values, constant_int(p->module, TY_I64, end));
  } while (accept(p, ','));
  const uint32_t count = p->values.count - first;
  p->values.count = first;
  return constant_aggregate(p->module, type_array(p->module, TY_I64, count), p->values.items + first, count);
}

static void parse_bracketed_value(Parser *p, Attr *attr, AttrForm form) {
  expect(p, '(');
  switch (form) {
  case ATTR_FORM_TYPE: attr->type = parse_type(p); break;
  case ATTR_FORM_BYTES: attr->number = parse_byte_count(p, attr->kind); break;
  case ATTR_FORM_OPTIONAL_BYTES:
    needs(p, WITH_DEAD_SIZES, "a size in `dead_on_return`");
    attr->number = parse_byte_count(p, attr->kind);
    attr->number = attr->number == UINT64_MAX ? 0 : attr->number;
    break;
  case ATTR_FORM_DENORMAL: attr->number = parse_denormal_modes(p); break;
  case ATTR_FORM_ALLOC_KIND: attr->number = parse_alloc_kind(p); break;
  case ATTR_FORM_ALLOC_SIZE: attr->number = parse_alloc_size(p); break;
  case ATTR_FORM_CAPTURES: attr->number = parse_captures(p); break;
  case ATTR_FORM_MEMORY: attr->number = parse_memory(p); break;
  case ATTR_FORM_FP_CLASS: attr->number = parse_fp_classes(p); break;
  case ATTR_FORM_UNWIND_TABLE: attr->number = expect_in(p, GROUP_UNWIND_TABLE, "`sync` or `async`"); break;
  case ATTR_FORM_VSCALE_RANGE: attr->number = parse_vscale_range(p); break;
  case ATTR_FORM_RANGE: parse_range(p, attr); break;
  case ATTR_FORM_RANGE_LIST: attr->ranges = parse_range_list(p); break;
  case ATTR_FORM_FLAG:
  case ATTR_FORM_ALIGN: break; // the caller takes these
  }
  expect(p, ')');
}

static Attr parse_attribute(Parser *p, AttrContext context) {
  Attr attr = {.kind = at(p, TOKEN_STRING) ? ATTR_STRING : (AttrKind)token(p)->meaning->attribute,
               .number = 0};
  if (attr.kind == ATTR_STRING) {
    attr.key = parse_interned_string(p);
    if (accept(p, '='))
      attr.value = parse_interned_string(p);
    return attr;
  }
  const AttrInfo *const info = &attr_info[attr.kind];
  needs(p, info->accepted, info->keyword);
  advance(p);
  if (info->form == ATTR_FORM_TYPE)
    needs(p, releases_naming_type(attr.kind), "a type in this attribute");
  if (info->form == ATTR_FORM_ALIGN)
    attr.number = parse_align_value(p, attr.kind, context);
  else if (info->form == ATTR_FORM_UNWIND_TABLE && !at(p, '('))
    attr.number = UNWIND_TABLE_ASYNC;
  else if (info->form == ATTR_FORM_OPTIONAL_BYTES ? at(p, '(') : info->form != ATTR_FORM_FLAG)
    parse_bracketed_value(p, &attr, (AttrForm)info->form);
  return attr;
}

static void push_attributes(Parser *p, AttrContext context) {
  while (token(p)->meaning->attribute || at(p, TOKEN_STRING)) {
    const Attr attr = parse_attribute(p, context);
    ARRAY_PUSH(p->arena, &p->attrs, attr);
  }
}

static AttrSetId pop_set(Parser *p, uint32_t first) {
  const uint32_t count = p->attrs.count - first;
  p->attrs.count = first;
  if (!count)
    return ATTR_SET_EMPTY;
  const Attr *const attrs = p->attrs.items + first;
  if (count > 1 || attrs->kind == ATTR_STRING || attr_info[attrs->kind].form != ATTR_FORM_FLAG)
    return attr_set_make(p->module, attrs, count);
  if (!p->flag_sets[attrs->kind])
    p->flag_sets[attrs->kind] = attr_set_make(p->module, attrs, count);
  return p->flag_sets[attrs->kind];
}

// The same few runs of attributes come again and again, so their sets are remembered by their text.
AttrSetId parse_attributes_slowly(Parser *p) {
  const char *const start = token(p)->start;
  const Str text = str_between(start, SKIP_TO(start, "%@,\n") + 1);
  RememberedSet *const known = &p->remembered_sets[hash_padded(text) % REMEMBERED_SETS];
  if (keys_equal(text, (Str){known->text, known->length})) {
    lexer_seek(&p->lexer, start + text.size - 1);
    return known->set;
  }
  const uint32_t first = p->attrs.count;
  const uint32_t findings = p->findings->list.count;
  push_attributes(p, ON_VALUE);
  const AttrSetId set = pop_set(p, first);
  if (token(p)->start == start + text.size - 1 && text.size <= sizeof known->text &&
      findings == p->findings->list.count) {
    *known = (RememberedSet){set, (uint8_t)text.size, {0}};
    memcpy(known->text, start, text.size);
  }
  return set;
}

// LLVM takes a group that is never defined as empty.
static AttrSetId group_set(const Parser *p, uint32_t number) {
  const Symbol *const group = symbol_numbered(&p->file->groups, number);
  return group ? (AttrSetId)group->id : ATTR_SET_EMPTY;
}

static AttrSetId merge(Parser *p, AttrSetId first, AttrSetId second) {
  if (!first || !second)
    return first ? first : second;
  const uint32_t bottom = p->attrs.count;
  const AttrSet *const sets[] = {attr_set_at(p->module, first), attr_set_at(p->module, second)};
  findings_spend(p->findings, (sets[0]->count + sets[1]->count) * sizeof(Attr));
  for (size_t i = 0; i < COUNT_OF(sets); i++)
    ARRAY_APPEND(p->arena, &p->attrs, sets[i]->attrs, sets[i]->count);
  return pop_set(p, bottom);
}

AttrSetId parse_function_attributes(Parser *p, U32Array *group_numbers) {
  const uint32_t first = p->attrs.count;
  AttrSetId groups = ATTR_SET_EMPTY;
  for (push_attributes(p, ON_FUNCTION); at(p, TOKEN_HASH_NUMBER); push_attributes(p, ON_FUNCTION)) {
    if (group_numbers)
      ARRAY_PUSH(p->arena, group_numbers, (uint32_t)token(p)->number);
    else
      groups = merge(p, groups, group_set(p, (uint32_t)token(p)->number));
    advance(p);
  }
  return merge(p, pop_set(p, first), groups);
}

// A group is judged where it stands, and so once, whether it has many users or none.
static AttrSetId without_misplaced(Parser *p, AttrSetId id, Pos pos) {
  const AttrSet *const set = attr_set_at(p->module, id);
  for (const Attr *attr = set->attrs; attr < set->attrs + set->count && attr->kind != ATTR_STRING; attr++) {
    if (attr->kind == ATTR_ALIGN || attr_info[attr->kind].written_on[SLOT_FUNCTION])
      continue;
    report(p->findings, RULE_ATTRIBUTE_PLACE, ALL_RELEASES, site_at(pos),
           "`%s` cannot be in a group, which is for functions; it belongs on a parameter",
           attr_info[attr->kind].keyword);
    id = attr_set_without(p->module, id, attr->kind);
  }
  return id;
}

void parse_attribute_group(Parser *p) {
  advance(p);
  if (!at(p, TOKEN_HASH_NUMBER))
    fail_expected(p, "the number of a group, such as #0");
  const Token name = *token(p);
  advance(p);
  expect(p, '=');
  expect(p, '{');
  push_attributes(p, IN_GROUP);
  if (!at(p, '}') || !p->attrs.count)
    fail_expected(p, "an attribute");
  advance(p);
  const AttrSetId set = without_misplaced(p, pop_set(p, 0), pos_of(p, name.start));
  Symbol *const group = symbol_mention(p, &p->file->groups, &name);
  group->id = merge(p, (AttrSetId)group->id, set);
}

// Among a function's attributes, `align` is the alignment of the function.
void set_function_attributes(const Module *module, Global *global, AttrSetId set) {
  const Attr *const align = attr_set_find(attr_set_at(module, set), ATTR_ALIGN);
  if (align && global->kind == GLOBAL_FUNCTION) {
    global->align = align_of_bytes(align->number);
    set = attr_set_without(module, set, ATTR_ALIGN);
  }
  global->attrs = attr_list_with(module, global->attrs, SLOT_FUNCTION, set);
}

void apply_attribute_groups(Parser *p) {
  for (uint32_t i = 0; i < p->file->group_uses.count; i++) {
    const GroupUse use = p->file->group_uses.items[i];
    Global *const global = global_at(p->module, use.global);
    const AttrSetId own = attr_list_slot(attr_list_at(p->module, global->attrs), SLOT_FUNCTION);
    set_function_attributes(p->module, global, merge(p, own, group_set(p, use.group)));
  }
}

static uint16_t parse_vector_length_convention(Parser *p) {
  const Pos pos = here(p);
  advance(p);
  uint64_t length = 128;
  if (accept(p, '(')) {
    length = parse_u32(p);
    expect(p, ')');
  }
  const Keyword *const word =
      keyword_named(GROUP_CONVENTION, str_of(findings_format(p->findings, "riscv_vls_cc(%U)", length)));
  if (!word)
    fail(p, RULE_LITERAL, pos,
         "the vector length of `riscv_vls_cc` is a power of two from 32 to 65536, not %U", length);
  report_construct(p->findings, pos, word->releases, "riscv_vls_cc");
  return (uint16_t)word->value;
}

uint16_t parse_convention(Parser *p) {
  uint32_t convention = CONVENTION_C;
  if (!at(p, TOKEN_WORD) || token(p)->meaning->type || accept_in(p, GROUP_CONVENTION, &convention))
    return (uint16_t)convention;
  if (at_word(p, "riscv_vls_cc"))
    return parse_vector_length_convention(p);
  const char *const start = token(p)->start;
  if (!at_word(p, "cc") && !(str_starts_with(token(p)->text, STR("cc")) && is_digit(start[2])))
    return CONVENTION_C;
  lexer_seek(&p->lexer, start + 2);
  return (uint16_t)parse_unsigned(p, CONVENTION_LIMIT);
}
