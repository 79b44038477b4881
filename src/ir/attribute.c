#include "ir/attribute.h"

#include "ir/type.h"
#include "support/sort.h"

_Static_assert(ATTR_STRING < 128, "AttrSet.kinds needs another word");

const AttrInfo attr_info[ATTR_STRING] = {
#define ATTRIBUTE(id, keyword, form, code, accepted, on_function, on_param, on_result, fate)                 \
  [ATTR_##id] = {                                                                                            \
      keyword, sizeof(keyword) - 1, ATTR_FORM_##form, code, accepted, {on_function, on_result, on_param}},
#include "lang/attributes.def"
};

static const uint8_t carriers[ATTR_STRING] = {
    [ATTR_NOUNDEF] = CARRIER_VALUE,
    [ATTR_ALLOCALIGN] = CARRIER_INTEGER,
    [ATTR_SIGNEXT] = CARRIER_INTEGER,
    [ATTR_ZEROEXT] = CARRIER_INTEGER,
    [ATTR_RANGE] = CARRIER_INTEGERS,
    [ATTR_NOFPCLASS] = CARRIER_FLOATS,
    [ATTR_ALIGN] = CARRIER_POINTERS,
    [ATTR_ALLOCPTR] = CARRIER_POINTER,
    [ATTR_BYREF] = CARRIER_POINTER,
    [ATTR_BYVAL] = CARRIER_POINTER,
    [ATTR_CAPTURES] = CARRIER_POINTER,
    [ATTR_DEAD_ON_RETURN] = CARRIER_POINTER,
    [ATTR_DEAD_ON_UNWIND] = CARRIER_POINTER,
    [ATTR_DEREFERENCEABLE] = CARRIER_POINTER,
    [ATTR_DEREFERENCEABLE_OR_NULL] = CARRIER_POINTER,
    [ATTR_ELEMENTTYPE] = CARRIER_POINTER,
    [ATTR_INALLOCA] = CARRIER_POINTER,
    [ATTR_INITIALIZES] = CARRIER_POINTER,
    [ATTR_NEST] = CARRIER_POINTER,
    [ATTR_NOALIAS] = CARRIER_POINTER,
    [ATTR_NOCAPTURE] = CARRIER_POINTER,
    [ATTR_NONNULL] = CARRIER_POINTER,
    [ATTR_PREALLOCATED] = CARRIER_POINTER,
    [ATTR_READNONE] = CARRIER_POINTER,
    [ATTR_READONLY] = CARRIER_POINTER,
    [ATTR_SRET] = CARRIER_POINTER,
    [ATTR_SWIFTERROR] = CARRIER_POINTER,
    [ATTR_WRITABLE] = CARRIER_POINTER,
};

AttrCarrier attr_carrier(AttrKind kind) { return (AttrCarrier)carriers[kind]; }

bool attr_fits_type(const Module *module, AttrKind kind, TypeId type) {
  switch (attr_carrier(kind)) {
  case CARRIER_VALUE: return type != TY_VOID;
  case CARRIER_INTEGER: return type_is_integer(module, type) || type_is_byte(module, type);
  case CARRIER_INTEGERS: return type_is_integer(module, type_scalar(module, type));
  case CARRIER_POINTER: return type_is_pointer(module, type);
  case CARRIER_POINTERS: return type_is_pointer(module, type_scalar(module, type));
  case CARRIER_FLOATS: return type_holds_only_floats(module, type);
  default: return true;
  }
}

void attributes_init(const Module *module) {
  intern_copy(&module->tables->attr_sets, (Str){(const char *)&(AttrSet){.count = 0}, sizeof(AttrSet)});
  intern_copy(&module->tables->attr_lists, (Str){(const char *)&(AttrList){.count = 0}, sizeof(AttrList)});
}

const Attr *attr_set_find(const AttrSet *set, AttrKind kind) {
  if (!attr_set_has(set, kind))
    return NULL;
  const Attr *attr = set->attrs;
  while (attr->kind != kind)
    attr++;
  return attr;
}

const Attr *attr_set_find_string(const Module *module, const AttrSet *set, Str key) {
  for (uint64_t i = set->count; i-- > 0 && set->attrs[i].kind == ATTR_STRING;) {
    if (str_equal(module_string(module, set->attrs[i].key), key))
      return &set->attrs[i];
  }
  return NULL;
}

static int compare_attrs(const void *left, const void *right, const void *module) {
  const Attr *const a = left;
  const Attr *const b = right;
  if (a->kind != ATTR_STRING || b->kind != ATTR_STRING)
    return (int)a->kind - (int)b->kind;
  return str_compare(module_string(module, a->key), module_string(module, b->key));
}

// The set of `first` and `second` together, less any attribute of kind `dropped`.
static AttrSetId combine(const Module *module, const Attr *first, size_t first_count, const Attr *second,
                         AttrKind dropped) {
  const size_t count = first_count + (second != NULL);
  const size_t room = sizeof(AttrSet) + count * sizeof(Attr);
  Scratch scratch;
  AttrSet *const set = arena_alloc(scratch_open(&scratch), room);
  memset(set, 0, sizeof *set);
  copy_bytes(set->attrs, first, first_count * sizeof(Attr));
  if (second)
    set->attrs[first_count] = *second;
  sort_stable(set->attrs, count, sizeof(Attr), compare_attrs, module);
  for (size_t i = 0; i < count; i++) {
    const Attr attr = set->attrs[i];
    if (attr.kind == dropped || (i + 1 < count && !compare_attrs(&attr, &set->attrs[i + 1], module)))
      continue;
    set->kinds[attr.kind / 64] |= 1ULL << attr.kind % 64;
    set->attrs[set->count++] = attr;
  }
  const Str key = {(const char *)set, sizeof(AttrSet) + set->count * sizeof(Attr)};
  const AttrSetId id = (AttrSetId)intern_copy(&module->tables->attr_sets, key);
  scratch_close(&scratch);
  return id;
}

AttrSetId attr_set_make(const Module *module, const Attr *attrs, uint32_t count) {
  return count ? combine(module, attrs, count, NULL, ATTR_NONE) : ATTR_SET_EMPTY;
}

AttrSetId attr_set_with(const Module *module, AttrSetId id, Attr attr) {
  const AttrSet *const set = attr_set_at(module, id);
  return combine(module, set->attrs, set->count, &attr, ATTR_NONE);
}

AttrSetId attr_set_without(const Module *module, AttrSetId id, AttrKind kind) {
  const AttrSet *const set = attr_set_at(module, id);
  return attr_set_has(set, kind) ? combine(module, set->attrs, set->count, NULL, kind) : id;
}

AttrListId attr_list_make(const Module *module, const AttrSetId *sets, uint32_t count) {
  while (count && !sets[count - 1])
    count--;
  if (!count)
    return ATTR_LIST_EMPTY;
  const size_t size = sizeof(AttrList) + count * sizeof(AttrSetId);
  Scratch scratch;
  AttrList *const list = arena_alloc(scratch_open(&scratch), size);
  list->count = count;
  memcpy(list->sets, sets, count * sizeof(AttrSetId));
  const AttrListId id = (AttrListId)intern_copy(&module->tables->attr_lists, (Str){(const char *)list, size});
  scratch_close(&scratch);
  return id;
}

AttrListId attr_list_with(const Module *module, AttrListId id, uint32_t slot, AttrSetId set) {
  const AttrList *const list = attr_list_at(module, id);
  if (attr_list_slot(list, slot) == set)
    return id;
  const uint32_t count = max_u32(list->count, slot + 1);
  Scratch scratch;
  AttrSetId *const sets = ARENA_NEW(scratch_open(&scratch), AttrSetId, count);
  copy_bytes(sets, list->sets, list->count * sizeof(AttrSetId));
  sets[slot] = set;
  const AttrListId changed = attr_list_make(module, sets, count);
  scratch_close(&scratch);
  return changed;
}
