// The 32-bit ids by which the parts of a module refer to each other. In each, 0 means none.
#ifndef IRK_IR_IDS_H
#define IRK_IR_IDS_H

#include "support/array.h"
#include "support/interner.h"

// A byte offset into the input.
typedef uint32_t Pos;
#define POS_NONE UINT32_MAX

// An interned string. Those named here have the same id in every module.
typedef enum StrId {
  STR_EMPTY,
#define ATTACHMENT_KIND(id, name, releases, fate) STR_MD_##id,
#include "lang/attachment_kinds.def"
  STR_SINGLETHREAD,
  STR_KNOWN_COUNT,
  ID_RANGE(STR_ID_RANGE)
} StrId;

// An interned type. Those named here have the same id in every module.
typedef enum TypeId {
  TY_NONE,
#define SIMPLE_TYPE(id, name, bits, code, releases) TY_##id,
#include "lang/simple_types.def"
  TY_I1,
  TY_I8,
  TY_I16,
  TY_I32,
  TY_I64,
  TY_PTR, // opaque, in address space 0
  ID_RANGE(TYPE_ID_RANGE)
} TypeId;

typedef enum GlobalId { GLOBAL_NONE, ID_RANGE(GLOBAL_ID_RANGE) } GlobalId;
typedef enum ComdatId { COMDAT_NONE, ID_RANGE(COMDAT_ID_RANGE) } ComdatId;
typedef enum AttrSetId { ATTR_SET_EMPTY, ID_RANGE(ATTR_SET_ID_RANGE) } AttrSetId;
typedef enum AttrListId { ATTR_LIST_EMPTY, ID_RANGE(ATTR_LIST_ID_RANGE) } AttrListId;

// An operand: a kind in the top bits and an index below, so a walk over operands needs no opcode.
typedef enum ValueId { VALUE_NONE, ID_RANGE(VALUE_ID_RANGE) } ValueId;
// A reference to metadata. It has the encoding of the operand that passes that metadata.
typedef enum MdId { MD_NONE, ID_RANGE(MD_ID_RANGE) } MdId;

typedef enum ValueKind {
  VALUE_CONSTANT, // VALUE_NONE has this kind, and is a constant of kind CONSTANT_NONE
  VALUE_GLOBAL,
  VALUE_ARGUMENT,
  VALUE_INST,
  VALUE_BLOCK,
  VALUE_LITERAL, // a plain number: an index of extractvalue or insertvalue
  VALUE_BUNDLE,  // starts an operand bundle; the index is its tag, a StrId
  VALUE_PENDING, // a reader's placeholder for a forward reference; never in a finished body

  // The first five kinds again, wrapped as metadata.
  VALUE_MD_CONSTANT,
  VALUE_MD_GLOBAL,
  VALUE_MD_ARGUMENT,
  VALUE_MD_INST,
  VALUE_MD_BLOCK,
  VALUE_MD_NODE,      // in the module's pool
  VALUE_MD_BODY_NODE, // in the pool of the body that refers to it
  VALUE_MD_STRING,    // the index is a StrId
} ValueKind;

enum { VALUE_INDEX_BITS = INTERNER_ID_BITS, VALUE_INDEX_LIMIT = 1 << VALUE_INDEX_BITS };

static inline ValueId value_make(ValueKind kind, uint32_t index) {
  return (ValueId)((uint32_t)kind << VALUE_INDEX_BITS | index);
}
static inline ValueKind value_kind(ValueId value) { return (ValueKind)((uint32_t)value >> VALUE_INDEX_BITS); }
static inline uint32_t value_index(ValueId value) { return (uint32_t)value & (VALUE_INDEX_LIMIT - 1); }

// Globals count as constants.
static inline bool value_is_constant(ValueId value) { return value_kind(value) <= VALUE_GLOBAL; }
static inline bool value_is_metadata(ValueId value) { return value_kind(value) >= VALUE_MD_CONSTANT; }

static inline ValueId global_value(GlobalId global) { return value_make(VALUE_GLOBAL, global); }
// GLOBAL_NONE if the value is something else.
static inline GlobalId value_global(ValueId value) {
  return value_kind(value) == VALUE_GLOBAL ? (GlobalId)value_index(value) : GLOBAL_NONE;
}

// Between metadata and the operand that passes it.
static inline ValueId md_as_operand(MdId md) { return (ValueId)md; }
static inline MdId operand_as_md(ValueId operand) { return (MdId)operand; }

static inline MdId md_make(ValueKind kind, uint32_t index) { return operand_as_md(value_make(kind, index)); }
static inline ValueKind md_kind(MdId md) { return value_kind(md_as_operand(md)); }
static inline uint32_t md_index(MdId md) { return value_index(md_as_operand(md)); }

static inline MdId md_string(StrId text) { return md_make(VALUE_MD_STRING, text); }
static inline bool md_is_string(MdId md) { return md_kind(md) == VALUE_MD_STRING; }
static inline bool md_is_node(MdId md) {
  return md_kind(md) == VALUE_MD_NODE || md_kind(md) == VALUE_MD_BODY_NODE;
}
static inline bool md_is_value(MdId md) {
  return md_kind(md) >= VALUE_MD_CONSTANT && md_kind(md) <= VALUE_MD_BLOCK;
}

// The value is a constant, global, argument, instruction or block.
static inline MdId md_wrap(ValueId value) {
  return md_make((ValueKind)(value_kind(value) + VALUE_MD_CONSTANT), value_index(value));
}
// VALUE_NONE if the metadata wraps no value.
static inline ValueId md_unwrap(MdId md) {
  return md_is_value(md) ? value_make((ValueKind)(md_kind(md) - VALUE_MD_CONSTANT), md_index(md))
                         : VALUE_NONE;
}

static inline bool md_is_constant(MdId md) { return md_is_value(md) && value_is_constant(md_unwrap(md)); }

// The index of the next value from `at` on with a kind from `first` to `last`, or else `count`.
uint32_t find_kinds(const ValueId *values, uint32_t at, uint32_t count, ValueKind first, ValueKind last);

typedef ARRAY(StrId) StrIdArray;
typedef ARRAY(TypeId) TypeIdArray;
typedef ARRAY(ValueId) ValueIdArray;
typedef ARRAY(MdId) MdIdArray;
typedef ARRAY(GlobalId) GlobalIdArray;

typedef struct Module Module;
typedef struct Body Body;

#endif
