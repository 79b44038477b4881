// NVPTX: the properties of a kernel. Later releases have them as attributes, and turn the entries of
// !nvvm.annotations into those by themselves.
#include "convert/properties.h"

#include "convert/steps.h"
#include "lift/lift.h"
#include "support/pattern.h"

#define ANNOTATIONS STR("nvvm.annotations")

enum { DIMENSIONS = 3 };

typedef struct Property {
  const char *attribute;
  const char *keys; // a pattern, with a choice for each dimension
  Releases annotated_in;
} Property;

static const Property properties[] = {
    {"nvvm.maxntid", "maxntid{x,y,z}", ALL_RELEASES},
    {"nvvm.reqntid", "reqntid{x,y,z}", ALL_RELEASES},
    {"nvvm.minctasm", "minctasm", ALL_RELEASES},
    {"nvvm.maxnreg", "maxnreg", ALL_RELEASES},
    {"nvvm.maxclusterrank", "maxclusterrank", SINCE(18)},
    {"nvvm.cluster_dim", "cluster_dim_{x,y,z}", SINCE(20)},
    {"nvvm.grid_constant", "grid_constant", SINCE(19)}, // of a parameter
};

static const Property *const grid_constant = &properties[COUNT_OF(properties) - 1];

static bool loses(Conversion *conversion, const Property *property) {
  if (target_in(conversion, property->annotated_in))
    return false;
  convert_lose(conversion, (Loss){FATE_BINDING, property->annotated_in, "the kernel property",
                                  str_of(property->attribute), STR("")});
  return true;
}

static MdId number_md(const Conversion *conversion, uint64_t number) {
  return md_wrap(constant_int(conversion->module, TY_I32, (int64_t)number));
}

static void annotate(Conversion *conversion, const Property *property, uint32_t dimension, MdId value) {
  Module *const module = conversion->module;
  Buffer key = {.arena = conversion->arena};
  pattern_expand(&key, property->keys, dimension);
  const uint32_t entry[] = {md_wrap(global_value(conversion->site.global)),
                            md_string(module_intern(module, buffer_str(&key))), value};
  lift_add_to_list(module, ANNOTATIONS, lift_add_tuple(module, entry, COUNT_OF(entry), conversion->site.pos));
}

// False, having added nothing, unless the value is a list of numbers that suits the property.
static bool annotate_numbers(Conversion *conversion, const Property *property, Str value) {
  uint64_t numbers[DIMENSIONS];
  const uint32_t most = strchr(property->keys, '{') ? DIMENSIONS : 1;
  uint32_t count = 0;
  for (; value.size; count++) {
    if (count == most || !str_to_u64(str_split(&value, ','), &numbers[count]))
      return false;
  }
  for (uint32_t i = 0; i < count; i++)
    annotate(conversion, property, i, number_md(conversion, numbers[i]));
  return true;
}

// The annotation lists the parameters, counted from 1.
static void annotate_parameters(Conversion *conversion, Global *function) {
  Module *const module = conversion->module;
  const Str key = str_of(grid_constant->attribute);
  const AttrList *const list = attr_list_at(module, function->attrs);
  U32Array numbers = {0};
  for (uint32_t slot = SLOT_FIRST_PARAM; slot < list->count; slot++) {
    if (!string_in(conversion, list->sets[slot], key).data)
      continue;
    ARRAY_PUSH(conversion->arena, &numbers, number_md(conversion, slot - SLOT_FIRST_PARAM + 1));
    function->attrs =
        attr_list_with(module, function->attrs, slot, without_string(conversion, list->sets[slot], key));
  }
  if (numbers.count && !loses(conversion, grid_constant))
    annotate(conversion, grid_constant, 0,
             lift_add_tuple(module, numbers.items, numbers.count, function->pos));
}

static AttrSetId annotate_kernel(Conversion *conversion, Global *function, AttrSetId attrs, void *context) {
  (void)context;
  annotate_parameters(conversion, function);
  for (const Property *property = properties; property < grid_constant; property++) {
    const Str value = string_in(conversion, attrs, str_of(property->attribute));
    if (value.data && !target_in(conversion, WITH_KERNEL_ATTRIBUTES) &&
        (loses(conversion, property) || annotate_numbers(conversion, property, value)))
      attrs = without_string(conversion, attrs, str_of(property->attribute));
  }
  return attrs;
}

// An entry is a global, and then pairs of a key and a value.
static void check_annotation(Conversion *conversion, Node *entry) {
  uint32_t kept = 1;
  conversion->site = site_at(entry->pos);
  for (uint32_t i = 1; i < entry->size; i += 2) {
    const Str key = md_text(conversion->module, node_operand(entry, i));
    bool goes = false;
    for (const Property *property = properties; property <= grid_constant; property++)
      goes |= back_end_lacks(conversion, property->annotated_in) && pattern_is(property->keys, key) &&
              loses(conversion, property);
    if (!goes)
      memmove(entry->words + kept, entry->words + i, 2 * sizeof(uint32_t));
    kept += goes ? 0 : 2;
  }
  entry->size = kept;
}

void annotate_kernels(Conversion *conversion) {
  if (!is_for(conversion, ON_NVPTX) || target_in(conversion, WITH_GRID_CONSTANT_ATTRIBUTE))
    return;
  const NamedMetadata *const annotations = module_find_named_metadata(conversion->module, ANNOTATIONS);
  for (uint32_t i = 0; annotations && i < annotations->nodes.count; i++) {
    Node *const entry = convert_node_at(conversion, NULL, annotations->nodes.items[i]);
    if (entry && entry->kind == NODE_TUPLE && entry->size % 2)
      check_annotation(conversion, entry);
  }
  convert_each_function(conversion, annotate_kernel, NULL);
}
