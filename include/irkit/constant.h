// Constants other than globals.
#ifndef IRK_CONSTANT_H
#define IRK_CONSTANT_H

#include "value.h"

IRK_BEGIN_DECLARATIONS

// Each constant has one kind however it was written: `[2 x i8] c"\00\00"` is IRK_CONSTANT_ZERO. Later
// versions add members.
typedef enum irk_constant_kind {
  IRK_CONSTANT_NONE = 0,
  IRK_CONSTANT_INTEGER = 1,
  IRK_CONSTANT_FLOAT = 2,
  IRK_CONSTANT_ZERO = 3, // null, none or zeroinitializer; never a number
  IRK_CONSTANT_UNDEF = 4,
  IRK_CONSTANT_POISON = 5,
  IRK_CONSTANT_AGGREGATE = 6,     // a struct, array or vector whose operands are its elements
  IRK_CONSTANT_DATA = 7,          // an array or vector of numbers of 8, 16, 32 or 64 bits, without operands
  IRK_CONSTANT_EXPRESSION = 8,    // see irk_op_of
  IRK_CONSTANT_BLOCK_ADDRESS = 9, // operands: the function, and once that is decoded the block
  IRK_CONSTANT_DSO_LOCAL_EQUIVALENT = 10, // operand: a global
  IRK_CONSTANT_NO_CFI = 11,               // operand: a global
  IRK_CONSTANT_PTRAUTH = 12, // operands: pointer, key, discriminator, address, deactivation symbol
  IRK_CONSTANT_ASM = 13      // inline assembly
} irk_constant_kind;

irk_constant_kind irk_constant_kind_of(const irk_module *module, irk_value value);

// These two are false, and give 0, unless the value is an integer or an IRK_INDEX that fits.
// `i8 255` is -1 to the first and 255 to the second.
bool irk_signed(const irk_module *module, irk_value value, int64_t *number);
bool irk_unsigned(const irk_module *module, irk_value value, uint64_t *number);
// The bits of an integer or a floating-point number, 64 at a time from the lowest, and zeros past its width.
// Word 0 of a ppc_fp128 is the first of its two doubles.
uint64_t irk_word(const irk_module *module, irk_value value, uint32_t index);

// The elements of IRK_CONSTANT_DATA, such as a string. Each is little-endian, whatever the data layout.
irk_string irk_bytes(const irk_module *module, irk_value value);
// Of a struct, array or vector of any kind but an expression, so also of zeroinitializer and undef.
uint64_t irk_element_count(const irk_module *module, irk_value value);
irk_value irk_element(irk_module *module, irk_value value, uint64_t index);

// Up to LLVM 18, `inrange` marks an operand of a getelementptr. Later it gives two offsets, as integers.
typedef struct irk_inrange {
  uint32_t operand;
  irk_value start, end;
} irk_inrange;

bool irk_inrange_of(const irk_module *module, irk_value value, irk_inrange *range);

enum { IRK_ASM_SIDE_EFFECT = 1, IRK_ASM_ALIGN_STACK = 2, IRK_ASM_INTEL_DIALECT = 4, IRK_ASM_UNWIND = 8 };

irk_string irk_asm_text(const irk_module *module, irk_value value);
irk_string irk_asm_constraints(const irk_module *module, irk_value value);
uint32_t irk_asm_flags(const irk_module *module, irk_value value);

IRK_END_DECLARATIONS

#endif
