// Attributes, the interned sets of them, and the interned lists that give a function or call its sets.
#ifndef IRK_IR_ATTRIBUTE_H
#define IRK_IR_ATTRIBUTE_H

#include "ir/module.h"

typedef enum AttrKind {
  ATTR_NONE,
#define ATTRIBUTE(id, keyword, form, code, accepted, on_function, on_param, on_result, fate) ATTR_##id,
#include "lang/attributes.def"
  ATTR_STRING,
} AttrKind;

// Which member of Attr holds the value, and how.
typedef enum AttrForm {
  ATTR_FORM_FLAG,
  ATTR_FORM_TYPE,           // type
  ATTR_FORM_ALIGN,          // number: bytes
  ATTR_FORM_BYTES,          // number
  ATTR_FORM_OPTIONAL_BYTES, // number, which is 0 for the plain keyword
  ATTR_FORM_DENORMAL,     // number: a DENORMAL_* for results | one for operands << 2 | both for `float` << 4
  ATTR_FORM_ALLOC_KIND,   // number: a set of ALLOC_KIND_*
  ATTR_FORM_ALLOC_SIZE,   // number: the size's parameter << 32 | the count's, which is UINT32_MAX if absent
  ATTR_FORM_CAPTURES,     // number: a set of CAPTURE_* for the return value | the set for all else << 4
  ATTR_FORM_MEMORY,       // number: see memory_access
  ATTR_FORM_FP_CLASS,     // number: a set of FP_CLASS_*
  ATTR_FORM_UNWIND_TABLE, // number: UNWIND_TABLE_*; ASYNC is plain `uwtable`
  ATTR_FORM_VSCALE_RANGE, // number: minimum << 32 | maximum
  ATTR_FORM_RANGE,        // range: two integer constants of one type
  ATTR_FORM_RANGE_LIST,   // ranges: a constant array of i64, each start followed by its end
} AttrForm;

typedef enum AttrSlot { SLOT_FUNCTION, SLOT_RESULT, SLOT_FIRST_PARAM } AttrSlot;

typedef struct AttrInfo {
  char keyword[36];
  uint8_t length;
  uint8_t form; // AttrForm
  uint16_t code;
  Releases accepted;
  Releases written_on[SLOT_FIRST_PARAM + 1];
} AttrInfo;

extern const AttrInfo attr_info[ATTR_STRING];

// The record is part of an interner's key: what the kind does not use must be zero.
typedef struct Attr {
  AttrKind kind;
  union {
    TypeId type;
    ValueId ranges;
    StrId key;
  };
  union {
    uint64_t number;
    struct {
      ValueId start;
      ValueId end;
    } range;
    StrId value;
  };
} Attr;

typedef ARRAY(Attr) AttrArray;

// Sorted as LLVM prints them: by kind, and the strings last by key.
typedef struct AttrSet {
  uint64_t kinds[2]; // a bit for each AttrKind present
  uint64_t count;
  Attr attrs[];
} AttrSet;

typedef struct AttrList {
  uint32_t count; // the last set is not empty
  AttrSetId sets[];
} AttrList;

// The type that a result or parameter must have to carry an attribute.
typedef enum AttrCarrier {
  CARRIER_ANY,
  CARRIER_VALUE, // not void
  CARRIER_INTEGER,
  CARRIER_INTEGERS, // or a vector of them
  CARRIER_POINTER,
  CARRIER_POINTERS,
  CARRIER_FLOATS, // see type_holds_only_floats
} AttrCarrier;

AttrCarrier attr_carrier(AttrKind kind);
bool attr_fits_type(const Module *module, AttrKind kind, TypeId type);

void attributes_init(const Module *module);

static inline const AttrSet *attr_set_at(const Module *module, AttrSetId id) {
  return (const void *)interner_at(&module->tables->attr_sets, id).data;
}

static inline const AttrList *attr_list_at(const Module *module, AttrListId id) {
  return (const void *)interner_at(&module->tables->attr_lists, id).data;
}

// `slot` is an AttrSlot, or SLOT_FIRST_PARAM plus the index of a parameter.
static inline AttrSetId attr_list_slot(const AttrList *list, uint32_t slot) {
  return slot < list->count ? list->sets[slot] : ATTR_SET_EMPTY;
}

static inline const AttrSet *attrs_in(const Module *module, AttrListId list, uint32_t slot) {
  return attr_set_at(module, attr_list_slot(attr_list_at(module, list), slot));
}

static inline bool attr_set_has(const AttrSet *set, AttrKind kind) {
  return set->kinds[kind / 64] >> kind % 64 & 1;
}

// Null if absent.
const Attr *attr_set_find(const AttrSet *set, AttrKind kind);
const Attr *attr_set_find_string(const Module *module, const AttrSet *set, Str key);

// Of two attributes with the same kind or key, the later one wins.
AttrSetId attr_set_make(const Module *module, const Attr *attrs, uint32_t count);
AttrSetId attr_set_with(const Module *module, AttrSetId id, Attr attr);
AttrSetId attr_set_without(const Module *module, AttrSetId id, AttrKind kind);

AttrListId attr_list_make(const Module *module, const AttrSetId *sets, uint32_t count);
AttrListId attr_list_with(const Module *module, AttrListId id, uint32_t slot, AttrSetId set);

// The releases that write the type of such an attribute. Earlier ones take it from the pointer.
static inline Releases releases_naming_type(AttrKind kind) {
  switch (kind) {
  case ATTR_BYVAL: return SINCE(9);
  case ATTR_SRET: return SINCE(12);
  case ATTR_INALLOCA: return SINCE(13);
  default: return ALL_RELEASES;
  }
}

#endif
