// Named metadata, module flags, the fields of debug info, and source locations.
#ifndef IRK_METADATA_H
#define IRK_METADATA_H

#include "value.h"

IRK_BEGIN_DECLARATIONS

// These five decode the metadata of a binary module, if that has not been done.
uint32_t irk_named_metadata_count(irk_module *module);
// Without `!`.
irk_string irk_named_metadata_name(irk_module *module, uint32_t index);
uint32_t irk_named_metadata_operand_count(irk_module *module, uint32_t index);
irk_value irk_named_metadata_operand(irk_module *module, uint32_t index, uint32_t operand);
// The value of the flag with that key. `llvm.module.flags` lists them all, as behaviour, key and value.
irk_value irk_module_flag(irk_module *module, const char *key);

// irk_opcode gives the keyword. Later versions add members.
typedef enum irk_node_kind {
  IRK_NODE_NONE = 0,
  IRK_NODE_TUPLE = 1,
  IRK_NODE_ARG_LIST = 2,
  IRK_NODE_EXPRESSION = 3,
  IRK_NODE_ASSIGN_ID = 4,
  IRK_NODE_LOCATION = 5,
  IRK_NODE_GENERIC = 6,
  IRK_NODE_SUBRANGE = 7,
  IRK_NODE_GENERIC_SUBRANGE = 8,
  IRK_NODE_ENUMERATOR = 9,
  IRK_NODE_BASIC_TYPE = 10,
  IRK_NODE_FIXED_POINT_TYPE = 11,
  IRK_NODE_STRING_TYPE = 12,
  IRK_NODE_SUBRANGE_TYPE = 13,
  IRK_NODE_DERIVED_TYPE = 14,
  IRK_NODE_COMPOSITE_TYPE = 15,
  IRK_NODE_SUBROUTINE_TYPE = 16,
  IRK_NODE_FILE = 17,
  IRK_NODE_COMPILE_UNIT = 18,
  IRK_NODE_SUBPROGRAM = 19,
  IRK_NODE_LEXICAL_BLOCK = 20,
  IRK_NODE_LEXICAL_BLOCK_FILE = 21,
  IRK_NODE_COMMON_BLOCK = 22,
  IRK_NODE_NAMESPACE = 23,
  IRK_NODE_MACRO = 24,
  IRK_NODE_MACRO_FILE = 25,
  IRK_NODE_MODULE = 26,
  IRK_NODE_TEMPLATE_TYPE = 27,  // DITemplateTypeParameter
  IRK_NODE_TEMPLATE_VALUE = 28, // DITemplateValueParameter
  IRK_NODE_GLOBAL_VARIABLE = 29,
  IRK_NODE_LOCAL_VARIABLE = 30,
  IRK_NODE_LABEL = 31,
  IRK_NODE_VARIABLE_EXPRESSION = 32, // DIGlobalVariableExpression
  IRK_NODE_OBJC_PROPERTY = 33,
  IRK_NODE_IMPORTED_ENTITY = 34
} irk_node_kind;

irk_node_kind irk_node_kind_of(const irk_module *module, irk_value node);
bool irk_is_distinct(const irk_module *module, irk_value node);

// The numbers in a DIExpression: each DW_OP_*, followed by its arguments.
uint32_t irk_expression_length(const irk_module *module, irk_value node);
uint64_t irk_expression_element(const irk_module *module, irk_value node, uint32_t index);

// Which members of irk_field hold its value. It may differ from node to node: the `count` of a DISubrange
// is a number, or else a variable. Later versions add members.
typedef enum irk_field_form {
  IRK_FIELD_NONE = 0,     // the node has no such field
  IRK_FIELD_ABSENT = 1,   // null, or not given and without a default
  IRK_FIELD_METADATA = 2, // value; also an integer that does not fit in 64 bits
  IRK_FIELD_STRING = 3,   // text
  IRK_FIELD_UNSIGNED = 4, // number
  IRK_FIELD_SIGNED = 5,   // number, cast to int64_t
  IRK_FIELD_BOOL = 6,     // number
  IRK_FIELD_KEYWORD = 7,  // number, and in text its keyword if it has one: "DW_TAG_member"
  IRK_FIELD_FLAGS = 8,    // number: a set of IRK_DI_FLAG_*, or for `spFlags` of IRK_SP_FLAG_*
  IRK_FIELD_OPERANDS = 9  // the node's operands, from `number` on
} irk_field_form;

typedef struct irk_field {
  irk_field_form form;
  const char *name; // as in text, such as "linkageName"
  uint64_t number;
  irk_string text;
  irk_value value; // the operand that holds the field, if one does
} irk_field;

// A node has the fields that its kind has in the newest release, with defaults for those not given. Only
// their names stay the same from version to version, and not their indices.
uint32_t irk_field_count(const irk_module *module, irk_value node);
bool irk_field_at(const irk_module *module, irk_value node, uint32_t index, irk_field *field);
bool irk_field_named(const irk_module *module, irk_value node, const char *name, irk_field *field);

typedef struct irk_location {
  irk_string file, directory;
  uint32_t line, column; // 0 if unknown
  irk_value node;        // the DILocation, DISubprogram or other node that says so
} irk_location;

// Where debug info places an instruction, a debug record, a global or a node that has a line. Inlined code is
// placed where it was written; the `inlinedAt` of its node leads to the call.
bool irk_location_of(const irk_module *module, irk_value value, irk_location *location);

// The numbers of the fields that are not DWARF's. Later versions add members.

enum {
  IRK_EMISSION_NONE = 0,
  IRK_EMISSION_FULL = 1,
  IRK_EMISSION_LINE_TABLES = 2,
  IRK_EMISSION_DIRECTIVES = 3
};

enum {
  IRK_NAME_TABLE_DEFAULT = 0,
  IRK_NAME_TABLE_GNU = 1,
  IRK_NAME_TABLE_NONE = 2,
  IRK_NAME_TABLE_APPLE = 3
};

enum { IRK_CHECKSUM_MD5 = 1, IRK_CHECKSUM_SHA1 = 2, IRK_CHECKSUM_SHA256 = 3 };

enum { IRK_FIXED_POINT_BINARY = 0, IRK_FIXED_POINT_DECIMAL = 1, IRK_FIXED_POINT_RATIONAL = 2 };

enum {
  IRK_DI_FLAG_ZERO = 0,
  IRK_DI_FLAG_PUBLIC = 3,
  IRK_DI_FLAG_PRIVATE = 1,
  IRK_DI_FLAG_PROTECTED = 2,
  IRK_DI_FLAG_VIRTUAL_INHERITANCE = 3 << 16,
  IRK_DI_FLAG_SINGLE_INHERITANCE = 1 << 16,
  IRK_DI_FLAG_MULTIPLE_INHERITANCE = 2 << 16,
  IRK_DI_FLAG_INDIRECT_VIRTUAL_BASE = 1 << 2 | 1 << 5,
  IRK_DI_FLAG_FWD_DECL = 1 << 2,
  IRK_DI_FLAG_APPLE_BLOCK = 1 << 3,
  IRK_DI_FLAG_RESERVED_BIT4 = 1 << 4,
  IRK_DI_FLAG_VIRTUAL = 1 << 5,
  IRK_DI_FLAG_ARTIFICIAL = 1 << 6,
  IRK_DI_FLAG_EXPLICIT = 1 << 7,
  IRK_DI_FLAG_PROTOTYPED = 1 << 8,
  IRK_DI_FLAG_OBJC_CLASS_COMPLETE = 1 << 9,
  IRK_DI_FLAG_OBJECT_POINTER = 1 << 10,
  IRK_DI_FLAG_VECTOR = 1 << 11,
  IRK_DI_FLAG_STATIC_MEMBER = 1 << 12,
  IRK_DI_FLAG_LVALUE_REFERENCE = 1 << 13,
  IRK_DI_FLAG_RVALUE_REFERENCE = 1 << 14,
  IRK_DI_FLAG_EXPORT_SYMBOLS = 1 << 15,
  IRK_DI_FLAG_INTRODUCED_VIRTUAL = 1 << 18,
  IRK_DI_FLAG_BIT_FIELD = 1 << 19,
  IRK_DI_FLAG_NO_RETURN = 1 << 20,
  IRK_DI_FLAG_TYPE_PASS_BY_VALUE = 1 << 22,
  IRK_DI_FLAG_TYPE_PASS_BY_REFERENCE = 1 << 23,
  IRK_DI_FLAG_ENUM_CLASS = 1 << 24,
  IRK_DI_FLAG_THUNK = 1 << 25,
  IRK_DI_FLAG_NON_TRIVIAL = 1 << 26,
  IRK_DI_FLAG_BIG_ENDIAN = 1 << 27,
  IRK_DI_FLAG_LITTLE_ENDIAN = 1 << 28,
  IRK_DI_FLAG_ALL_CALLS_DESCRIBED = 1 << 29,
  IRK_DI_FLAG_NAME_IS_SIMPLIFIED = 1 << 30
};

enum {
  IRK_SP_FLAG_ZERO = 0,
  IRK_SP_FLAG_VIRTUAL = 1 << 0,
  IRK_SP_FLAG_PURE_VIRTUAL = 1 << 1,
  IRK_SP_FLAG_LOCAL_TO_UNIT = 1 << 2,
  IRK_SP_FLAG_DEFINITION = 1 << 3,
  IRK_SP_FLAG_OPTIMIZED = 1 << 4,
  IRK_SP_FLAG_PURE = 1 << 5,
  IRK_SP_FLAG_ELEMENTAL = 1 << 6,
  IRK_SP_FLAG_RECURSIVE = 1 << 7,
  IRK_SP_FLAG_MAIN_SUBPROGRAM = 1 << 8,
  IRK_SP_FLAG_DELETED = 1 << 9,
  IRK_SP_FLAG_OBJC_DIRECT = 1 << 11
};

IRK_END_DECLARATIONS

#endif
