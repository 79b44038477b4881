// A bytecode file in its own terms: what is known once all but the bodies has been decoded.
// Bodies share it, read-only.
#ifndef IRK_BYTECODE_SOURCE_H
#define IRK_BYTECODE_SOURCE_H

#include "bytecode/dialect.h"
#include "diag/findings.h"
#include "ir/attribute.h"
#include "lift/lift.h"

typedef enum BlockKind {
  BLOCK_UNKNOWN,
  BLOCK_MODULE,
  BLOCK_FUNCTION,
  BLOCK_CONSTANTS,
  BLOCK_SYMBOLS,
  BLOCK_GLOBALS,
  BLOCK_TYPES,
  BLOCK_INSTRUCTIONS,
  BLOCK_COMPACTION, // up to here, these are the ids in short headers
  BLOCK_BASIC,
  BLOCK_COMPRESSED, // the wrapper, for diagnostics
  BLOCK_KIND_COUNT
} BlockKind;

// What is left to read of a block.
typedef struct Span {
  BlockKind kind;
  Pos at;
  Pos end;
} Span;

// The kinds of type, numbered as in the files that have a TYPE_PLANE.
typedef enum OldKind {
  KIND_VOID,
  KIND_BOOL,
  KIND_UBYTE,
  KIND_SBYTE,
  KIND_USHORT,
  KIND_SHORT,
  KIND_UINT,
  KIND_INT,
  KIND_ULONG,
  KIND_LONG,
  KIND_FLOAT,
  KIND_DOUBLE,
  KIND_TYPE,
  KIND_LABEL,
  KIND_FUNCTION,
  KIND_STRUCT,
  KIND_ARRAY,
  KIND_POINTER,
  KIND_OPAQUE,
  KIND_VECTOR,
} OldKind;

// An index into Source.types. A primitive's is its kind.
typedef enum OldTypeId { FIRST_DERIVED = KIND_FUNCTION, ID_RANGE(OLD_TYPE_RANGE) } OldTypeId;
typedef ARRAY(OldTypeId) OldTypeIdArray;

static inline OldTypeId primitive(OldKind kind) { return (OldTypeId)kind; }

typedef struct OldType {
  OldKind kind;
  bool variadic;
  uint32_t first_part; // in Source.parts: the element, the members, or the result and the parameters
  uint32_t part_count;
  uint64_t length;
  OldTypeId pointer; // the module's pointer to this type, or 0
  Str name;
  Pos pos;
  TypeId lifted;
} OldType;

// Every type has its own list of values. The implicit zero is not stored.
typedef struct Plane {
  ValueIdArray values;
  bool compacted; // in a function: the module's values do not come first
  bool touched;
} Plane;

// The types that a function adds to the module's, which only the files of 2003 do.
typedef struct LocalTypes {
  uint32_t first;
  uint32_t count;
  Pos start; // of their group in the constant pool
  Pos end;
  const Finding *fault; // why they cannot be read, for when the body is asked for
} LocalTypes;

typedef struct OldGlobal {
  GlobalKind kind;
  OldTypeId type; // of its address
  uint32_t place; // in the values of its plane
  BytecodeLinkage linkage;
  bool constant;
  bool defined;
  bool has_block;
  Align align;
  uint32_t section; // counts from 1
  uint32_t convention;
  uint32_t initializer; // a slot
  Str name;
  Pos pos;
  Span body;
  LocalTypes local_types;
  GlobalId id; // none if it is an intrinsic, or only another declaration of some symbol
  const struct OldIntrinsic *intrinsic;
  RuntimeDecl *replacement; // the modern intrinsic, if there is one
} OldGlobal;

typedef struct Source {
  Str bytes;     // the file, or what its wrapper expands to
  bool expanded; // which of the two
  Pos origin;    // where the module block starts
  uint32_t version;
  Dialect dialect;

  ARRAY(OldType) types; // the module's, then those of each function
  OldTypeIdArray parts;
  uint32_t module_type_count;
  HashMap mask_types; // a length, to the vector of so many uints
  ARRAY(OldGlobal) globals;
  const Plane *planes; // by OldTypeId, for the module's types

  StrIdArray libraries;
  StrIdArray sections;
  Str triple;
  Str assembly;
  RuntimeDecls *runtime;
} Source;

static inline bool kind_is_integer(OldKind kind) { return kind >= KIND_BOOL && kind <= KIND_LONG; }
static inline bool kind_is_signed(OldKind kind) {
  return kind >= KIND_SBYTE && kind <= KIND_LONG && kind % 2;
}
static inline bool kind_is_float(OldKind kind) { return kind == KIND_FLOAT || kind == KIND_DOUBLE; }
// Whether there are values of the kind, other than blocks.
static inline bool kind_has_values(OldKind kind) {
  return kind != KIND_VOID && kind != KIND_TYPE && kind != KIND_LABEL;
}
static inline bool kind_is_scalar(OldKind kind) {
  return kind_is_integer(kind) || kind_is_float(kind) || kind == KIND_POINTER;
}

#endif
