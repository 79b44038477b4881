// The numbers of the bitcode format. Those of blocks and records are in codes.def. Those of opcodes, keywords
// and attributes are columns of their tables in src/lang. A name that ends in OLD is read but never written.
#ifndef IRK_BITCODE_CODES_H
#define IRK_BITCODE_CODES_H

#include "support/str.h"

#define BITCODE_MAGIC STR("BC\xC0\xDE")

// The bitstream, which knows nothing of IR.

typedef enum AbbrevId {
  ABBREV_END_BLOCK,
  ABBREV_ENTER_BLOCK,
  ABBREV_DEFINE,
  ABBREV_NONE, // a record with every field written as a VBR
  ABBREV_FIRST_DEFINED,
} AbbrevId;

typedef enum Encoding {
  ENCODING_LITERAL, // in a file, a bit of its own says so
  ENCODING_FIXED,
  ENCODING_VBR,
  ENCODING_ARRAY,
  ENCODING_CHAR6,
  ENCODING_BLOB,
} Encoding;

// In bits; for a VBR, of one chunk.
enum {
  WIDTH_TOP_LEVEL_ABBREV = 2,
  WIDTH_BLOCK_ID = 8,       // VBR
  WIDTH_ABBREV_WIDTH = 4,   // VBR
  WIDTH_BLOCK_SIZE = 32,    // counts 32-bit words
  WIDTH_FIELD = 6,          // VBR: the code, count and fields of ABBREV_NONE; lengths of arrays and blobs
  WIDTH_ABBREV_COUNT = 5,   // VBR
  WIDTH_ABBREV_LITERAL = 8, // VBR
  WIDTH_ENCODING = 3,
  WIDTH_ENCODING_DATA = 5, // VBR
  WIDTH_CHAR6 = 6,
  WIDTH_LIMIT = 32,
};

enum { WORD_BYTES = 4 }; // the unit of sizes and offsets

#define CHAR6_ALPHABET "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

typedef enum BlockId {
#define BLOCK(id, number, name, words) id = (number),
#include "bitcode/codes.def"
  BLOCK_ID_COUNT
} BlockId;

// clang-format off
#define CODES(type, ...) typedef enum type {
#define CODE(id, number, name) id = (number),
#define END(type) } type;
// clang-format on
#include "bitcode/codes.def"

// Values of fields.

enum { BITCODE_EPOCH = 0 };

typedef enum ModuleVersion {
  VERSION_ABSOLUTE_OPERANDS,
  VERSION_RELATIVE_OPERANDS, // from LLVM 3.3
  VERSION_STRING_TABLE,      // from LLVM 5
} ModuleVersion;

// What comes before each attribute of a group.
typedef enum AttrEncoding {
  ATTR_ENCODING_FLAG = 0,
  ATTR_ENCODING_NUMBER = 1,
  ATTR_ENCODING_KEY = 3,
  ATTR_ENCODING_KEY_VALUE = 4,
  ATTR_ENCODING_NO_TYPE = 5,
  ATTR_ENCODING_TYPE = 6,
  ATTR_ENCODING_RANGE = 7,
  ATTR_ENCODING_RANGE_LIST = 8,
} AttrEncoding;

#define ATTR_GROUP_OF_FUNCTION UINT32_MAX // the result is 0, and parameters count from 1
#define BUNDLE_INPUT_IS_METADATA 0x80000000U

enum { SYNC_SCOPE_SINGLE_THREAD = 0, SYNC_SCOPE_SYSTEM = 1 };
enum { CLAUSE_CATCH = 0, CLAUSE_FILTER = 1 };

// Packed fields: masks, and SHIFTs for the numbers among them.

enum { VARIABLE_IS_CONSTANT = 1 << 0, VARIABLE_HAS_VALUE_TYPE = 1 << 1, VARIABLE_ADDRESS_SPACE_SHIFT = 2 };

enum {
  CALL_IS_TAIL = 1 << 0,
  CALL_CONVENTION_SHIFT = 1,
  CALL_IS_MUSTTAIL = 1 << 14,
  CALL_HAS_TYPE = 1 << 15,
  CALL_IS_NOTAIL = 1 << 16,
  CALL_HAS_FLAGS = 1 << 17,
  INVOKE_HAS_TYPE = 1 << 13,
};

enum {
  ALLOCA_ALIGN_LOW_BITS = 5,
  ALLOCA_IS_INALLOCA = 1 << 5,
  ALLOCA_HAS_VALUE_TYPE = 1 << 6,
  ALLOCA_IS_SWIFTERROR = 1 << 7,
  ALLOCA_ALIGN_HIGH_SHIFT = 8,
  ALLOCA_ALIGN_HIGH_BITS = 3,
};

enum { GEP_IS_INBOUNDS = 1 << 0, GEP_IS_NUSW = 1 << 1, GEP_IS_NUW = 1 << 2 };
enum { FAST_MATH_ALL_OLD = 1 << 0 };
enum { RMW_IS_ELEMENTWISE = 1 << 5 };
enum { MEMORY_VERSION_SME = 2, MEMORY_VERSION_SHIFT = 56 }; // of the `memory` attribute
enum { FIXED_POINT_NUMBERS_PLACE = 9 };

// The first field of a debug-info record.
enum {
  NODE_IS_DISTINCT = 1 << 0,
  NODE_VERSION_SHIFT = 1, // of subranges, expressions and global variables
  SUBRANGE_VERSION = 2,
  EXPRESSION_VERSION = 3,
  GLOBAL_VARIABLE_VERSION = 2,
  NODE_HAS_DIRECT_TYPE_REFS = 1 << 1, // of composite and subroutine types
  NODE_SIZE_IS_METADATA = 1 << 1,     // of the other types, from LLVM 21
  COMPOSITE_SIZE_IS_METADATA = 1 << 2,
  ENUMERATOR_IS_UNSIGNED = 1 << 1,
  ENUMERATOR_IS_WIDE = 1 << 2,
  SUBPROGRAM_HAS_UNIT = 1 << 1,
  SUBPROGRAM_HAS_SP_FLAGS = 1 << 2,
  NAMESPACE_EXPORTS_SYMBOLS = 1 << 1,
  LOCAL_VARIABLE_HAS_ALIGN = 1 << 1,
  LABEL_IS_ARTIFICIAL = 1 << 1,
};

// The pointer authentication field of a derived type.
enum {
  PTR_AUTH_PLACE = 14, // in its record
  PTR_AUTH_KEY_BITS = 4,
  PTR_AUTH_IS_ADDRESS_DISCRIMINATED = 1 << 4,
  PTR_AUTH_DISCRIMINATOR_SHIFT = 5,
  PTR_AUTH_DISCRIMINATOR_BITS = 16,
  PTR_AUTH_IS_ISA_POINTER = 1 << 21,
  PTR_AUTH_AUTHENTICATES_NULL = 1 << 22,
};

// A signed number has its sign in the lowest bit. Minus zero stands for the most negative one.
static inline uint64_t sign_to_low_bit(int64_t n) {
  return n >= 0 ? (uint64_t)n << 1 : (0 - (uint64_t)n) << 1 | 1;
}

static inline int64_t sign_from_low_bit(uint64_t field) {
  if (!(field & 1))
    return (int64_t)(field >> 1);
  return field == 1 ? INT64_MIN : -(int64_t)(field >> 1);
}

// In the language field of a compile unit.
#define LANGUAGE_IS_NAME (1ULL << 63)

#endif
