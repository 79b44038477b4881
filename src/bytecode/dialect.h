// The revisions of the format, as one table of what sets them apart.
#ifndef IRK_BYTECODE_DIALECT_H
#define IRK_BYTECODE_DIALECT_H

#include "support/base.h"

// In order of age. The numbers 1 and 2 in the version word were each used in both 2003 and 2004.
typedef enum DialectId {
  DIALECT_2003_REV0,
  DIALECT_2003_REV1,
  DIALECT_2003_REV2,
  DIALECT_1_0,
  DIALECT_REV1,
  DIALECT_REV2_OLD_IDS,
  DIALECT_REV2,
  DIALECT_REV3,
  DIALECT_REV4,
  DIALECT_REV5,
  DIALECT_REV6,
  DIALECT_COUNT
} DialectId;

// Each trait holds for a run of dialects; dialect.c says which.
typedef enum Trait {
  STATES_TARGET,     // the flags in the version word are real
  SHORT_HEADERS,     // a block's id and size share one word
  PADDED,            // blocks and long instructions end on a multiple of four
  TYPE_PLANE,        // type id 12 is the type of types
  LONG_TYPE_IDS,     // an id of 0xFFFFFF announces the real one
  VECTORS,           // there are vector types
  DERIVED_ZEROS,     // slot 0 of a derived type's plane is its zero
  PRIMITIVE_ZEROS,   // likewise for numbers, and no longer for opaque types
  POINTER_CONSTANTS, // a plain constant can be a second slot for a global
  POINTER_KINDS,     // and it starts by saying whether it is null
  STRINGS,           // plane 0 of a constant pool holds strings
  UNDEF,             // a constant's tag can say undef or inline assembly
  LIBRARIES,         // the globals block ends in libraries, a triple, sections and assembly
  GLOBAL_FLAGS,      // globals have conventions, alignments and sections; declarations have no block
  TYPED_ARGUMENTS,   // every operand of a variadic call comes with its type
  TAGGED_INDICES,    // an index of getelementptr can be any int or long, and a member's is a uint
  HELD_LISTS,        // the llvm.va_* functions take the address of a list that is a plain value
  TRAIT_COUNT
} Trait;

typedef enum BytecodeLinkage {
  OLD_EXTERNAL,
  OLD_WEAK,
  OLD_APPENDING,
  OLD_INTERNAL,
  OLD_LINKONCE,
  OLD_DLL_IMPORT,
  OLD_DLL_EXPORT,
  OLD_EXTERN_WEAK,
} BytecodeLinkage;

typedef enum OpcodeNumbering {
  NUMBERING_2003,
  NUMBERING_1_0,
  NUMBERING_1_4,
  NUMBERING_1_9,
  NUMBERING_COUNT
} OpcodeNumbering;

typedef enum OldOperation {
  OLD_NONE,
#define OPERATION(id, name, ...) OLD_##id,
#include "bytecode/operations.def"
  OPERATION_COUNT
} OldOperation;

static inline bool operation_compares(OldOperation operation) {
  return operation >= OLD_SETEQ && operation <= OLD_SETGT;
}

static inline bool operation_calls(OldOperation operation) {
  return operation == OLD_CALL || operation == OLD_INVOKE ||
         (operation >= OLD_INVOKE_ANY && operation <= OLD_TAIL_CALL);
}

enum { OPCODE_LIMIT = 64 };

typedef struct Dialect {
  const char *name;
  uint32_t traits;       // a bit for each Trait
  uint32_t linkage_bits; // in the record of a variable
  uint8_t operations[OPCODE_LIMIT];
} Dialect;

Dialect dialect_of(DialectId id);
// False if the number means nothing in the dialect.
bool dialect_linkage(const Dialect *dialect, uint32_t number, BytecodeLinkage *linkage);
const char *operation_name(OldOperation operation);

#endif
