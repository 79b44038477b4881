// Gives what is left of the rows of facts.def its fate, once the translating steps have run.
#include "convert/properties.h"

#include "convert/steps.h"
#include "support/pattern.h"

typedef enum FactKind { FACT_KEYWORD, FACT_STRING, FACT_FLAG, FACT_NAMED } FactKind;

typedef struct Fact {
  FactKind kind;
  const char *name;
  const char *value;
  Platform platform;
  Releases releases;
  Fate fate;
} Fact;

static const Fact facts[] = {
#define KEYWORD_ATTRIBUTE(name, platform, releases, fate) {FACT_KEYWORD, name, "*", platform, releases, fate},
#define STRING_ATTRIBUTE(name, value, platform, releases, fate)                                              \
  {FACT_STRING, name, value, platform, releases, fate},
#define MODULE_FLAG(name, value, platform, releases, fate) {FACT_FLAG, name, value, platform, releases, fate},
#define NAMED_METADATA(name, platform, releases, fate) {FACT_NAMED, name, "*", platform, releases, fate},
#include "convert/backends/facts.def"
};

// Every release has the keywords, so that one says nothing of what text was made for. A lifted module never
// counted on what came later, but lifting may have given it the later spelling.
static const Fact *lost_fact(const Conversion *conversion, FactKind kind, Str name, Str value) {
  for (const Fact *fact = facts; fact < facts + COUNT_OF(facts); fact++) {
    if (fact->kind == kind && is_for(conversion, fact->platform) &&
        (kind == FACT_KEYWORD ? back_end_leaves : back_end_lacks)(conversion, fact->releases) &&
        (fact->fate == FATE_TRANSLATED || !predates(conversion, fact->releases)) &&
        pattern_is(fact->name, name) && pattern_is(fact->value, value))
      return fact;
  }
  return NULL;
}

// Returns whether it has to go.
static bool loses(Conversion *conversion, FactKind kind, Str name, Str value) {
  static const char *const kind_names[] = {"the attribute", "the attribute", "the module flag",
                                           "the named metadata"};
  const Fact *const fact = lost_fact(conversion, kind, name, value);
  if (fact)
    convert_lose(conversion, (Loss){fact->fate, fact->releases, kind_names[kind], name,
                                    strcmp(fact->value, "*") ? value : STR("")});
  return fact;
}

static AttrSetId convert_set(void *context, AttrSetId id, AttrSlot slot) {
  Conversion *const conversion = context;
  const Module *const module = conversion->module;
  if (slot == SLOT_FUNCTION)
    id = convert_za_state(conversion, convert_frame_pointer(conversion, respell_protection(conversion, id)));
  const AttrSet *const set = attr_set_at(module, id);
  for (const Attr *attr = set->attrs; attr < set->attrs + set->count; attr++) {
    if (attr->kind != ATTR_STRING &&
        loses(conversion, FACT_KEYWORD, str_of(attr_info[attr->kind].keyword), STR("")))
      id = attr_set_without(module, id, attr->kind);
    else if (attr->kind == ATTR_STRING && loses(conversion, FACT_STRING, module_string(module, attr->key),
                                                module_string(module, attr->value)))
      id = without_string(conversion, id, module_string(module, attr->key));
  }
  return id;
}

// Looking at the sets is much quicker than going through the module.
static bool has_lost_attribute(const Conversion *conversion) {
  const Module *const module = conversion->module;
  for (uint32_t id = 0; id < interner_count(&module->tables->attr_sets); id++) {
    const AttrSet *const set = attr_set_at(module, (AttrSetId)id);
    for (const Attr *attr = set->attrs; attr < set->attrs + set->count; attr++) {
      if (attr->kind == ATTR_STRING
              ? lost_fact(conversion, FACT_STRING, module_string(module, attr->key),
                          module_string(module, attr->value))
              : lost_fact(conversion, FACT_KEYWORD, str_of(attr_info[attr->kind].keyword), STR("")))
        return true;
    }
  }
  return false;
}

static bool loses_flag(Conversion *conversion, const Node *flag) {
  const Module *const module = conversion->module;
  const MdId value = node_operand(flag, FLAG_VALUE);
  Buffer text = {.arena = conversion->arena};
  uint64_t number = 0;
  if (constant_as_unsigned(module, md_unwrap(value), &number))
    put_unsigned(&text, number);
  put_str(&text, md_text(module, value));
  conversion->site = site_at(flag->pos);
  return !str_is(buffer_str(&text), "0") &&
         loses(conversion, FACT_FLAG, md_text(module, node_operand(flag, FLAG_ID)), buffer_str(&text));
}

static void convert_metadata(Conversion *conversion) {
  Module *const module = conversion->module;
  filter_module_flags(conversion, loses_flag);
  for (uint32_t i = module->named_metadata.count; i-- > 0;) {
    const NamedMetadata *const entry = &module->named_metadata.items[i];
    conversion->site = site_at(entry->pos);
    if (loses(conversion, FACT_NAMED, module_string(module, entry->name), STR("")))
      module_remove_named_metadata(module, entry);
  }
}

void convert_back_end_facts(Conversion *conversion) {
  if (has_lost_attribute(conversion))
    convert_remap(conversion, (Mapping){.attr_set = convert_set});
  convert_metadata(conversion);
}
