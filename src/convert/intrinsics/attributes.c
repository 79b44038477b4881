// Gives intrinsics the attributes that the target has for them. LLVM does so on loading, so what the
// optimiser has added to a declaration is in a compiler's bitcode, and yet llvm-dis never prints it.
#include "convert/steps.h"

#include "intrinsics/intrinsic.h"
#include "ir/memory_effects.h"

static AttrKind kind_named(Str keyword) {
  AttrKind kind = ATTR_NONE;
  while (!str_is(keyword, attr_info[kind].keyword))
    kind++;
  return kind;
}

static int64_t next_number(Str *numbers) {
  Str digits = str_split(numbers, '=');
  const bool negative = str_consume(&digits, STR("-"));
  uint64_t magnitude = 0;
  str_to_u64(digits, &magnitude);
  return (int64_t)(negative ? 0 - magnitude : magnitude);
}

// A place that the release cannot name has the access of all other memory.
static uint64_t effects_for(const Conversion *conversion, uint64_t effects) {
  const KeywordRange places = keywords_in(GROUP_PLACE);
  for (const Keyword *place = places.first; place < places.end; place++) {
    if (!target_in(conversion, place->releases))
      effects = memory_with_access(effects, place->value, memory_access(effects, PLACE_OTHER));
  }
  return effects;
}

// Of kind ATTR_NONE if it is a range that the type cannot have.
static Attr read_attr(const Conversion *conversion, Str text, TypeId type) {
  const Module *const module = conversion->module;
  Attr attr = {.kind = kind_named(str_split(&text, '='))};
  if (attr.kind != ATTR_RANGE) {
    attr.number = (uint64_t)next_number(&text);
    attr.number = attr.kind == ATTR_MEMORY ? effects_for(conversion, attr.number) : attr.number;
    return attr;
  }
  type = type_scalar(module, type);
  if (!type_is_integer(module, type))
    return (Attr){0};
  attr.range.start = constant_int(module, type, next_number(&text));
  attr.range.end = constant_int(module, type, next_number(&text));
  return attr.range.start == attr.range.end ? (Attr){0} : attr;
}

static AttrSetId with_attr(Conversion *conversion, AttrSetId set, Attr attr) {
  if (attr.kind == ATTR_MEMORY && !target_in(conversion, attr_info[ATTR_MEMORY].accepted))
    return memory_to_keywords(conversion, set, attr.number);
  if (attr.kind == ATTR_NOCAPTURE &&
      !target_in(conversion, attr_info[attr.kind].written_on[SLOT_FIRST_PARAM]))
    attr.kind = ATTR_CAPTURES;
  return attr.kind ? attr_set_with(conversion->module, set, attr) : set;
}

static AttrListId read_list(Conversion *conversion, Str text, const Type *signature) {
  AttrListId list = ATTR_LIST_EMPTY;
  for (uint32_t slot = SLOT_FUNCTION; text.size && slot < SLOT_FIRST_PARAM + signature->member_count;
       slot++) {
    const TypeId type =
        slot < SLOT_FIRST_PARAM ? signature->element : signature->members[slot - SLOT_FIRST_PARAM];
    AttrSetId set = ATTR_SET_EMPTY;
    for (Str attrs = str_split(&text, '|'); attrs.size;)
      set = with_attr(conversion, set, read_attr(conversion, str_split(&attrs, ' '), type));
    list = attr_list_with(conversion->module, list, slot, set);
  }
  return list;
}

// Text, and a declaration without attributes, are left as someone wrote them.
void reset_intrinsic_attributes(Conversion *conversion) {
  const Module *const module = conversion->module;
  for (uint32_t i = 0; i < module->order.count && module->origin.format == FORMAT_BITCODE; i++) {
    Global *const function = global_at(module, module->order.items[i]);
    const Str name = module_string(module, function->name);
    if (function->kind != GLOBAL_FUNCTION || !function->attrs || !is_intrinsic_name(name))
      continue;
    const Intrinsics found = intrinsic_find(name);
    const Intrinsic *const intrinsic = intrinsic_in(&found, conversion->target);
    Overloads overloads;
    if (intrinsic && intrinsic_match(module, intrinsic, function->value_type, &overloads))
      function->attrs = read_list(conversion, intrinsic_attribute_text(intrinsic, conversion->target),
                                  type_at(module, function->value_type));
  }
}
