// Attributes, their groups, and calling conventions.
#include "text/write/printer.h"

#include "ir/memory_effects.h"

typedef enum AttrStyle { IN_PLACE, IN_GROUP, IN_COMMENT } AttrStyle;

static void print_capture_set(Printer *p, uint64_t set) {
  if (set)
    print_keyword_set(p, GROUP_CAPTURE, set, ", ");
  else
    print_text(p, "none");
}

static void print_captures(Printer *p, uint64_t captures) {
  const uint64_t others = captures >> 4 & 15;
  const uint64_t returned = captures & 15;
  if (others || others == returned)
    print_capture_set(p, others);
  if (others == returned)
    return;
  print_text(p, others ? ", ret: " : "ret: ");
  print_capture_set(p, returned);
}

// The access to all other memory comes first, and is left out if it is none and something follows.
static void print_memory(Printer *p, uint64_t effects) {
  const uint32_t other = memory_access(effects, PLACE_OTHER);
  const size_t start = p->out.size;
  if (other)
    print_keyword(p, GROUP_ACCESS, other);
  const bool joins = prints_for(p, WITH_SME_IN_TARGET_MEMORY) &&
                     memory_access(effects, PLACE_TARGET0) == memory_access(effects, PLACE_TARGET1);
  const KeywordRange places = keywords_in(GROUP_PLACE);
  for (const Keyword *place = places.first; place < places.end; place++) {
    if (!prints_for(p, place->releases) || memory_access(effects, place->value) == other ||
        (joins && place->value == PLACE_TARGET1))
      continue;
    if (p->out.size > start)
      print_text(p, ", ");
    print_text(p, joins && place->value == PLACE_TARGET0 ? "target_mem" : place->text);
    print_text(p, ": ");
    print_keyword(p, GROUP_ACCESS, memory_access(effects, place->value));
  }
  if (p->out.size == start)
    print_text(p, "none");
}

static void print_denormal_pair(Printer *p, uint64_t pair) {
  print_keyword(p, GROUP_DENORMAL, pair & 3);
  if (pair >> 2 != (pair & 3)) {
    print_char(p, '|');
    print_keyword(p, GROUP_DENORMAL, pair >> 2);
  }
}

static void print_denormal_modes(Printer *p, uint64_t modes) {
  const uint64_t general = modes & 15;
  if (general || !modes)
    print_denormal_pair(p, general);
  if (modes >> 4 == general)
    return;
  print_text(p, general ? ", float: " : "float: ");
  print_denormal_pair(p, modes >> 4);
}

static void print_pair(Printer *p, uint64_t pair, bool with_second) {
  print_number(p, pair >> 32);
  if (with_second) {
    print_char(p, ',');
    print_number(p, pair & UINT32_MAX);
  }
}

static void print_range(Printer *p, const Attr *attr) {
  const Constant *const start = constant_at(p->module, attr->range.start);
  print_type(p, start->type);
  print_char(p, ' ');
  print_bigint(p, constant_bigint(start));
  print_text(p, ", ");
  print_bigint(p, constant_bigint(constant_at(p->module, attr->range.end)));
}

static void print_range_list(Printer *p, ValueId list) {
  for (uint64_t i = 0; constant_element(p->module, list, i + 1); i += 2) {
    print_text(p, i ? ", (" : "(");
    print_value(p, constant_element(p->module, list, i));
    print_text(p, ", ");
    print_value(p, constant_element(p->module, list, i + 1));
    print_char(p, ')');
  }
}

static void print_bracketed_value(Printer *p, const Attr *attr, AttrForm form) {
  print_char(p, '(');
  switch (form) {
  case ATTR_FORM_TYPE: print_type(p, attr->type); break;
  case ATTR_FORM_ALLOC_KIND:
    print_char(p, '"');
    print_keyword_set(p, GROUP_ALLOC_KIND, attr->number, ",");
    print_char(p, '"');
    break;
  case ATTR_FORM_ALLOC_SIZE: print_pair(p, attr->number, (uint32_t)attr->number != UINT32_MAX); break;
  case ATTR_FORM_VSCALE_RANGE: print_pair(p, attr->number, true); break;
  case ATTR_FORM_CAPTURES: print_captures(p, attr->number); break;
  case ATTR_FORM_MEMORY: print_memory(p, attr->number); break;
  case ATTR_FORM_FP_CLASS: print_keyword_set(p, GROUP_FP_CLASS, attr->number, " "); break;
  case ATTR_FORM_UNWIND_TABLE: print_keyword(p, GROUP_UNWIND_TABLE, attr->number); break;
  case ATTR_FORM_RANGE: print_range(p, attr); break;
  case ATTR_FORM_RANGE_LIST: print_range_list(p, attr->ranges); break;
  case ATTR_FORM_DENORMAL: print_denormal_modes(p, attr->number); break;
  case ATTR_FORM_FLAG:
  case ATTR_FORM_OPTIONAL_BYTES:
  case ATTR_FORM_ALIGN:
  case ATTR_FORM_BYTES: print_number(p, attr->number); break;
  }
  print_char(p, ')');
}

static void print_string_attribute(Printer *p, const Attr *attr) {
  print_quoted(p, attr->key);
  if (attr->value) {
    print_char(p, '=');
    print_quoted(p, attr->value);
  }
}

static void print_attribute(Printer *p, const Attr *attr, AttrStyle style) {
  print_char(p, ' ');
  if (attr->kind == ATTR_STRING) {
    print_string_attribute(p, attr);
    return;
  }
  const AttrForm form = (AttrForm)attr_info[attr->kind].form;
  print_text(p, attr_info[attr->kind].keyword);
  if (form == ATTR_FORM_ALIGN && (style == IN_GROUP || attr->kind == ATTR_ALIGN)) {
    print_char(p, style == IN_GROUP ? '=' : ' ');
    print_number(p, attr->number);
  } else if (form != ATTR_FORM_FLAG && (form != ATTR_FORM_OPTIONAL_BYTES || attr->number) &&
             prints_for(p, releases_naming_type(attr->kind)) &&
             (form != ATTR_FORM_UNWIND_TABLE || attr->number == UNWIND_TABLE_SYNC)) {
    print_bracketed_value(p, attr, form);
  }
}

// Where an attribute comes in the release's order. It stands among the flags in those that give it no value
// yet.
static uint32_t rank_of(const Printer *p, AttrKind kind) {
  switch (kind) {
  case ATTR_BYVAL: return prints_for(p, releases_naming_type(kind)) ? 2 * kind : 2 * ATTR_COLD - 1;
  case ATTR_INALLOCA: return prints_for(p, releases_naming_type(kind)) ? 2 * kind : 2 * ATTR_INREG - 1;
  case ATTR_SRET: return prints_for(p, releases_naming_type(kind)) ? 2 * kind : 2 * ATTR_SWIFTASYNC - 1;
  case ATTR_UWTABLE: return prints_for(p, WITH_UNWIND_TABLE_KINDS) ? 2 * kind : 2 * ATTR_WILLRETURN - 1;
  case ATTR_DEAD_ON_RETURN: return prints_for(p, WITH_DEAD_SIZES) ? 2 * kind : 2 * ATTR_DEAD_ON_UNWIND - 1;
  default: return 2 * kind;
  }
}

static void print_set(Printer *p, AttrSetId id, AttrStyle style) {
  const AttrSet *const set = attr_set_at(p->module, id);
  const Attr *ranked[ATTR_STRING];
  uint32_t count = 0;
  for (; count < set->count && set->attrs[count].kind != ATTR_STRING; count++) {
    uint32_t place = count;
    for (; place && rank_of(p, ranked[place - 1]->kind) > rank_of(p, set->attrs[count].kind); place--)
      ranked[place] = ranked[place - 1];
    ranked[place] = &set->attrs[count];
  }
  for (uint32_t i = 0; i < (style == IN_COMMENT ? count : set->count); i++)
    print_attribute(p, i < count ? ranked[i] : &set->attrs[i], style);
}

void print_attributes(Printer *p, AttrSetId set) {
  if (!set || print_memo(p, &p->attr_sets, set))
    return;
  const size_t start = p->out.size;
  print_set(p, set, IN_PLACE);
  remember(p, &p->attr_sets, set, start);
}

void print_group_number(Printer *p, AttrSetId set) {
  if (p->excerpt || p->stable) {
    print_attributes(p, set);
  } else if (set) {
    print_text(p, " #");
    print_number(p, dense_get(&p->numbering->group_numbers, set) - 1);
  }
}

void print_attribute_group(Printer *p, uint32_t number) {
  print_text(p, "attributes #");
  print_number(p, number);
  print_text(p, " = {");
  print_set(p, p->numbering->groups.items[number], IN_GROUP);
  print_text(p, " }\n");
}

void print_attribute_comment(Printer *p, AttrSetId set) {
  if (!set || attr_set_at(p->module, set)->attrs[0].kind == ATTR_STRING)
    return;
  print_text(p, "; Function Attrs:");
  print_set(p, set, IN_COMMENT);
  print_char(p, '\n');
}

void print_convention(Printer *p, uint32_t convention) {
  if (convention == CONVENTION_C)
    return;
  print_text(p, find_keyword(p, GROUP_CONVENTION, convention) ? " " : " cc");
  print_keyword(p, GROUP_CONVENTION, convention);
  if (convention == CONVENTION_AVR_INTR || convention == CONVENTION_AVR_SIGNAL)
    print_char(p, ' '); // LLVM has a space too many in these two
}
