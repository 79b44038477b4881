// Attributes: the two spellings of memory effects and of captures, and those that a release lacks.
#include "convert/steps.h"

#include "convert/properties.h"
#include "ir/memory_effects.h"

// The places that a later release has split off from another.
static const struct {
  uint8_t place;
  uint8_t whole;
} split_places[] = {
    {PLACE_ERRNO, PLACE_OTHER}, {PLACE_TARGET0, PLACE_INACCESSIBLE}, {PLACE_TARGET1, PLACE_INACCESSIBLE}};

static bool writes(const Conversion *conversion, AttrKind kind, AttrSlot slot) {
  return target_in(conversion, attr_info[kind].written_on[slot]);
}

static const Attr *find(const Conversion *conversion, AttrSetId id, AttrKind kind) {
  return attr_set_find(attr_set_at(conversion->module, id), kind);
}

static AttrSetId exchange(const Conversion *conversion, AttrSetId id, AttrKind old, Attr attr) {
  return attr_set_with(conversion->module, attr_set_without(conversion->module, id, old), attr);
}

// As in LLVM's parser, the keywords replace a `memory` that stands beside them.
static AttrSetId keywords_to_memory(const Conversion *conversion, AttrSetId id) {
  const AttrSetId before = id;
  uint64_t effects = memory_everywhere(ACCESS_READ_WRITE);
  for (size_t i = 0; i < COUNT_OF(memory_keywords); i++) {
    if (find(conversion, id, memory_keywords[i].kind)) {
      effects &= memory_of_keyword(&memory_keywords[i]);
      id = attr_set_without(conversion->module, id, memory_keywords[i].kind);
    }
  }
  return id == before ? id : attr_set_with(conversion->module, id, (Attr){ATTR_MEMORY, .number = effects});
}

static uint64_t merge_unnamed_places(const Conversion *conversion, uint64_t effects) {
  for (size_t i = 0; i < COUNT_OF(split_places); i++) {
    if (conversion_leaves(conversion,
                          keyword_for(GROUP_PLACE, split_places[i].place, ALL_RELEASES)->releases))
      effects |= memory_with_access(0, split_places[i].whole, memory_access(effects, split_places[i].place));
  }
  for (size_t i = 0; i < COUNT_OF(split_places); i++) {
    if (!keyword_for(GROUP_PLACE, split_places[i].place, ONLY(conversion->target)))
      effects = memory_with_access(effects, split_places[i].place, memory_access(effects, PLACE_OTHER));
  }
  return effects;
}

// Takes each keyword that is true and says something new. Their order leaves no two that exclude each other.
AttrSetId memory_to_keywords(Conversion *conversion, AttrSetId id, uint64_t effects) {
  uint64_t allowed = memory_everywhere(ACCESS_READ_WRITE);
  id = attr_set_without(conversion->module, id, ATTR_MEMORY);
  for (size_t i = 0; i < COUNT_OF(memory_keywords); i++) {
    const uint64_t by_keyword = memory_of_keyword(&memory_keywords[i]);
    if (!(effects & ~by_keyword) && (allowed & ~by_keyword)) {
      allowed &= by_keyword;
      id = attr_set_with(conversion->module, id, (Attr){.kind = memory_keywords[i].kind});
    }
  }
  if (allowed != effects)
    convert_drop(conversion, "the finer points of the attribute", attr_info[ATTR_MEMORY].keyword);
  return id;
}

static AttrSetId convert_memory(Conversion *conversion, AttrSetId id) {
  if (writes(conversion, ATTR_MEMORY, SLOT_FUNCTION))
    id = keywords_to_memory(conversion, id);
  const Attr *const memory = find(conversion, id, ATTR_MEMORY);
  if (!memory || !conversion_goes_down(conversion))
    return id;
  const uint64_t effects = merge_unnamed_places(conversion, memory->number);
  if (!writes(conversion, ATTR_MEMORY, SLOT_FUNCTION))
    return memory_to_keywords(conversion, id, effects);
  return attr_set_with(conversion->module, id, (Attr){ATTR_MEMORY, .number = effects});
}

static AttrSetId convert_captures(Conversion *conversion, AttrSetId id, AttrSlot slot) {
  if (!writes(conversion, ATTR_NOCAPTURE, SLOT_FIRST_PARAM))
    return find(conversion, id, ATTR_NOCAPTURE)
               ? exchange(conversion, id, ATTR_NOCAPTURE, (Attr){.kind = ATTR_CAPTURES})
               : id;
  const Attr *const captures = find(conversion, id, ATTR_CAPTURES);
  if (captures && !captures->number && slot == SLOT_FIRST_PARAM && conversion_goes_down(conversion))
    return exchange(conversion, id, ATTR_CAPTURES, (Attr){.kind = ATTR_NOCAPTURE});
  if (!captures || writes(conversion, ATTR_CAPTURES, SLOT_FIRST_PARAM))
    return id;
  convert_drop(conversion, "the attribute", attr_info[ATTR_CAPTURES].keyword);
  return attr_set_without(conversion->module, id, ATTR_CAPTURES);
}

// LLVM 14 marks a coroutine that has not been split with a string.
static AttrSetId convert_coroutine_mark(const Conversion *conversion, AttrSetId id) {
  const Module *const module = conversion->module;
  const Releases with_keyword = attr_info[ATTR_PRESPLITCOROUTINE].accepted;
  const Str key = STR("coroutine.presplit");
  if (conversion_leaves(conversion, with_keyword) && find(conversion, id, ATTR_PRESPLITCOROUTINE))
    return with_string(conversion, attr_set_without(module, id, ATTR_PRESPLITCOROUTINE), key, STR("0"));
  if (conversion_enters(conversion, with_keyword) && string_in(conversion, id, key).data)
    return attr_set_with(module, without_string(conversion, id, key), (Attr){.kind = ATTR_PRESPLITCOROUTINE});
  return id;
}

// `noprofile` also keeps the function from being inlined into one that is profiled.
static AttrSetId convert_skipped_profile(const Conversion *conversion, AttrSetId id) {
  return find(conversion, id, ATTR_SKIPPROFILE) && !writes(conversion, ATTR_SKIPPROFILE, SLOT_FUNCTION)
             ? exchange(conversion, id, ATTR_SKIPPROFILE, (Attr){.kind = ATTR_NOPROFILE})
             : id;
}

// Plain `uwtable` gives all that `uwtable(sync)` does.
static AttrSetId convert_unwind_table(const Conversion *conversion, AttrSetId id) {
  if (!find(conversion, id, ATTR_UWTABLE) ||
      keyword_for(GROUP_UNWIND_TABLE, UNWIND_TABLE_SYNC, ONLY(conversion->target)))
    return id;
  return attr_set_with(conversion->module, id, (Attr){ATTR_UWTABLE, .number = UNWIND_TABLE_ASYNC});
}

static AttrSetId drop_dead_size(Conversion *conversion, AttrSetId id) {
  const Attr *const dead = find(conversion, id, ATTR_DEAD_ON_RETURN);
  if (!dead || !dead->number || target_in(conversion, WITH_DEAD_SIZES))
    return id;
  convert_drop(conversion, "the attribute", attr_info[ATTR_DEAD_ON_RETURN].keyword);
  return attr_set_without(conversion->module, id, ATTR_DEAD_ON_RETURN);
}

// Before LLVM 11 it is a string.
static AttrSetId convert_valid_null(const Conversion *conversion, AttrSetId id) {
  if (!find(conversion, id, ATTR_NULL_POINTER_IS_VALID) ||
      writes(conversion, ATTR_NULL_POINTER_IS_VALID, SLOT_FUNCTION))
    return id;
  return with_string(conversion, attr_set_without(conversion->module, id, ATTR_NULL_POINTER_IS_VALID),
                     STR("null-pointer-is-valid"), STR("true"));
}

// An optimiser from before LLVM 12 takes a broken `nonnull` for undefined behaviour, even if nothing uses the
// value.
static AttrSetId weaken_promises(Conversion *conversion, AttrSetId id) {
  const Attr *const align = find(conversion, id, ATTR_ALIGN);
  if (align && align->number >> OLD_ALIGNMENT_LOG2_LIMIT > 1 &&
      !target_in(conversion, WITH_HUGE_ALIGNMENTS) && !find(conversion, id, ATTR_BYVAL))
    id = attr_set_with(conversion->module, id, (Attr){ATTR_ALIGN, .number = 1U << OLD_ALIGNMENT_LOG2_LIMIT});
  if (!optimiser_lacks(conversion, WITH_POISONING_ATTRIBUTES) || !find(conversion, id, ATTR_NONNULL) ||
      find(conversion, id, ATTR_NOUNDEF))
    return id;
  convert_drop(conversion, "without `noundef`, the attribute", attr_info[ATTR_NONNULL].keyword);
  return attr_set_without(conversion->module, id, ATTR_NONNULL);
}

static const Fate fates[ATTR_STRING] = {
#define ATTRIBUTE(id, keyword, form, code, accepted, on_function, on_param, on_result, fate)                 \
  [ATTR_##id] = (fate),
#include "lang/attributes.def"
};

static AttrSetId drop_missing(Conversion *conversion, AttrSetId id, AttrSlot slot) {
  const AttrSet *const set = attr_set_at(conversion->module, id);
  for (uint64_t i = 0; i < set->count && set->attrs[i].kind != ATTR_STRING; i++) {
    const AttrKind kind = set->attrs[i].kind;
    const AttrInfo *const info = &attr_info[kind];
    if (kind == ATTR_ELEMENTTYPE) // typed pointers are still to be made from it
      continue;
    if (target_in(conversion, info->accepted) && !conversion_leaves(conversion, info->written_on[slot]))
      continue;
    convert_lose(conversion, (Loss){fates[kind], info->written_on[slot], "the attribute",
                                    str_of(info->keyword), STR("")});
    id = attr_set_without(conversion->module, id, kind);
  }
  return id;
}

static AttrSetId convert_set(void *context, AttrSetId id, AttrSlot slot) {
  Conversion *const conversion = context;
  if (slot == SLOT_FUNCTION) {
    id = keep_endless_calls(conversion, convert_memory(conversion, id));
    id = convert_valid_null(conversion, id);
    id = convert_coroutine_mark(conversion, id);
    id = convert_skipped_profile(conversion, id);
    id = convert_unwind_table(conversion, id);
  } else {
    id = drop_dead_size(conversion, convert_captures(conversion, id, slot));
    id = weaken_promises(conversion, id);
  }
  return drop_missing(conversion, id, slot);
}

static bool has_older_spelling(Conversion *conversion, const AttrList *list) {
  for (uint32_t slot = 0; slot < list->count; slot++) {
    const AttrSetId id = list->sets[slot];
    if (slot == SLOT_FUNCTION
            ? writes(conversion, ATTR_MEMORY, SLOT_FUNCTION) && keywords_to_memory(conversion, id) != id
            : convert_captures(conversion, id, SLOT_FIRST_PARAM) != id)
      return true;
  }
  return false;
}

void convert_attributes(Conversion *conversion) {
  const Module *const module = conversion->module;
  bool needed = conversion->target != conversion->source;
  for (uint32_t id = 0; !needed && id < interner_count(&module->tables->attr_lists); id++)
    needed = has_older_spelling(conversion, attr_list_at(module, (AttrListId)id));
  if (needed)
    convert_remap(conversion, (Mapping){.attr_set = convert_set});
}
