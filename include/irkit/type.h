// Types, and their sizes by the module's data layout. A type is a handle like a value.
#ifndef IRK_TYPE_H
#define IRK_TYPE_H

#include "value.h"

IRK_BEGIN_DECLARATIONS

typedef struct irk_type {
  uint64_t opaque; // equal for equal types of one module, and 0 for none
} irk_type;

// Later versions add members.
typedef enum irk_type_kind {
  IRK_TYPE_NONE = 0,
  IRK_TYPE_VOID = 1,
  IRK_TYPE_HALF = 2,
  IRK_TYPE_BFLOAT = 3,
  IRK_TYPE_FLOAT = 4,
  IRK_TYPE_DOUBLE = 5,
  IRK_TYPE_X86_FP80 = 6,
  IRK_TYPE_FP128 = 7,
  IRK_TYPE_PPC_FP128 = 8,
  IRK_TYPE_LABEL = 9,
  IRK_TYPE_METADATA = 10,
  IRK_TYPE_TOKEN = 11,
  IRK_TYPE_X86_MMX = 12,
  IRK_TYPE_X86_AMX = 13,
  IRK_TYPE_INTEGER = 14,
  IRK_TYPE_POINTER = 15,
  IRK_TYPE_ARRAY = 16,
  IRK_TYPE_VECTOR = 17,
  IRK_TYPE_STRUCT = 18,
  IRK_TYPE_FUNCTION = 19,
  IRK_TYPE_TARGET = 20,
  IRK_TYPE_BYTE = 21 // its constants are IRK_CONSTANT_INTEGER
} irk_type_kind;

enum {
  IRK_TYPE_IS_PACKED = 1 << 0,
  IRK_TYPE_IS_VARIADIC = 1 << 1,
  IRK_TYPE_IS_SCALABLE = 1 << 2,
  IRK_TYPE_IS_IDENTIFIED = 1 << 3, // a struct with a name or a number, which may contain itself
  IRK_TYPE_IS_OPAQUE = 1 << 4      // an identified struct whose members are not given
};

// That of a global is a pointer, and that of an instruction without a result is void.
irk_type irk_type_of(const irk_module *module, irk_value value);
// What an alloca allocates, a getelementptr indexes or a global holds, or the function type of a function,
// a call or inline assembly.
irk_type irk_stated_type(const irk_module *module, irk_value value);
// The identified structs, used or not. Pass {0} for the first; after the last comes no type.
irk_type irk_next_struct(const irk_module *module, irk_type previous);

irk_type_kind irk_type_kind_of(const irk_module *module, irk_type type);
uint32_t irk_type_flags(const irk_module *module, irk_type type);
// Of a struct, without `%`, or of a target extension type.
irk_string irk_type_name(const irk_module *module, irk_type type);
// Of an integer or floating-point type.
uint32_t irk_type_bits(const irk_module *module, irk_type type);
// Of an array or a vector. That of a scalable vector is to be multiplied by vscale.
uint64_t irk_type_length(const irk_module *module, irk_type type);
uint32_t irk_type_address_space(const irk_module *module, irk_type pointer);
// The element of an array or a vector, what a typed pointer points to, or the result of a function.
irk_type irk_type_element(const irk_module *module, irk_type type);
// The members of a struct, or the parameters of a function or a target extension type.
uint32_t irk_type_member_count(const irk_module *module, irk_type type);
irk_type irk_type_member(const irk_module *module, irk_type type, uint32_t index);
// The integer parameters of a target extension type.
uint32_t irk_type_integer_count(const irk_module *module, irk_type type);
uint32_t irk_type_integer(const irk_module *module, irk_type type, uint32_t index);
// As irk_text does for a value.
const char *irk_text_of_type(irk_module *module, irk_type type);

// All but `bits` are in bytes.
typedef struct irk_layout {
  uint64_t bits;
  uint64_t store_size; // what a store may overwrite
  uint64_t alloc_size; // from one element of an array to the next
  uint32_t abi_alignment;
  uint32_t preferred_alignment;
  bool scalable; // the sizes, and the offsets of members, are to be multiplied by vscale
} irk_layout;

// These two are false, and give zeros, for a type that has no size.
bool irk_type_layout(irk_module *module, irk_type type, irk_layout *layout);
// In bytes, of a member of a struct.
bool irk_member_offset(irk_module *module, irk_type type, uint32_t index, uint64_t *offset);

IRK_END_DECLARATIONS

#endif
