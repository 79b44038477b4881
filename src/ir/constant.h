// Constants other than globals. They are interned, so equal ids mean equal constants.
// The constructors fold nothing, but give each value one spelling, as LLVM's do: an aggregate of zeros is
// CONSTANT_ZERO, and an array of plain numbers is CONSTANT_DATA. They trust the caller to pass fitting types.
#ifndef IRK_IR_CONSTANT_H
#define IRK_IR_CONSTANT_H

#include "ir/type.h"
#include "lang/opcode.h"
#include "support/bignum.h"

typedef enum ConstantKind {
  CONSTANT_NONE,
  CONSTANT_INT,   // data: a trimmed BigInt, sign-extended from the width of its integer or byte type
  CONSTANT_FLOAT, // data: FloatBits
  CONSTANT_ZERO,  // null, none or zeroinitializer; never an integer or floating-point number
  CONSTANT_UNDEF,
  CONSTANT_POISON,
  CONSTANT_AGGREGATE,     // operands: the elements of a struct, array or vector
  CONSTANT_DATA,          // data: the elements of an array or vector, little-endian; see type_packs_as_data
  CONSTANT_EXPR,          // operands as for the instruction; data: for getelementptr, perhaps an InRange
  CONSTANT_BLOCK_ADDRESS, // operands: a function, a VALUE_BLOCK of that function
  CONSTANT_DSO_LOCAL_EQUIVALENT, // operand: a global
  CONSTANT_NO_CFI,               // operand: a global
  CONSTANT_PTRAUTH, // operands: pointer, key, discriminator, address discriminator, deactivation symbol
  CONSTANT_ASM,     // element_type: the function type; flags: ASM_*; data: InlineAsm
} ConstantKind;

// The record is its own key in the interner, so it has no padding. Its data follows its operands.
typedef struct Constant {
  uint8_t kind;       // ConstantKind
  uint8_t opcode;     // Opcode
  uint16_t predicate; // ICMP_* or FCMP_*
  uint32_t flags;     // InstFlag
  TypeId type;
  TypeId element_type;
  Extent extent;
  uint32_t data_size;
  uint32_t operand_count;
  ValueId operands[];
} Constant;

// For x86_fp80, `low` is the significand. For ppc_fp128, it is the first of the two doubles.
typedef struct FloatBits {
  uint64_t low;
  uint64_t high;
} FloatBits;

typedef struct InlineAsm {
  StrId text;
  StrId constraints;
} InlineAsm;

// These take one of the constraints, which commas divide.
static inline bool constraint_is_indirect(Str constraint) {
  str_consume(&constraint, STR("="));
  return str_starts_with(constraint, STR("*"));
}

static inline bool constraint_takes_argument(Str constraint) {
  return constraint_is_indirect(constraint) ||
         !(str_starts_with(constraint, STR("=")) || str_starts_with(constraint, STR("~")));
}

// Up to LLVM 18 `inrange` marks one operand; later it gives byte offsets, here as integer constants.
typedef struct InRange {
  uint32_t operand;
  ValueId start;
  ValueId end;
} InRange;

void constants_init(const Module *module);

// The value must be of kind VALUE_CONSTANT.
static inline const Constant *constant_at(const Module *module, ValueId value) {
  return (const void *)interner_at(&module->tables->constants, value).data;
}

static inline uint32_t constant_count(const Module *module) {
  return interner_count(&module->tables->constants);
}

// Takes any value, and gives CONSTANT_NONE for a global or for what is no constant.
static inline ConstantKind constant_kind(const Module *module, ValueId value) {
  return value_kind(value) == VALUE_CONSTANT ? (ConstantKind)constant_at(module, value)->kind : CONSTANT_NONE;
}

// Of a constant or a global.
static inline TypeId constant_type(const Module *module, ValueId value) {
  return value_global(value) ? global_at(module, value_global(value))->type
                             : constant_at(module, value)->type;
}

static inline Str constant_data(const Constant *constant) {
  return (Str){(const char *)(constant->operands + constant->operand_count), constant->data_size};
}

static inline BigInt constant_bigint(const Constant *constant) {
  return (BigInt){(const void *)constant_data(constant).data, constant->data_size / 8};
}

FloatBits constant_float_bits(const Constant *constant);
InlineAsm constant_inline_asm(const Constant *constant);
// All zeros if the getelementptr has no `inrange`.
InRange constant_inrange(const Constant *constant);

// These take any value, and are false unless it is an integer constant that fits.
bool constant_as_signed(const Module *module, ValueId value, int64_t *result);
bool constant_as_unsigned(const Module *module, ValueId value, uint64_t *result);

static inline bool constant_is_undefined(const Module *module, ValueId value) {
  return constant_kind(module, value) == CONSTANT_UNDEF || constant_kind(module, value) == CONSTANT_POISON;
}

// GLOBAL_NONE unless the constant of that index is a blockaddress.
static inline GlobalId function_pointed_into(const Module *module, uint32_t index) {
  const Constant *const constant = constant_at(module, value_make(VALUE_CONSTANT, index));
  return constant->kind == CONSTANT_BLOCK_ADDRESS ? value_global(constant->operands[0]) : GLOBAL_NONE;
}

// Whether the value is what `zeroinitializer` of its type gives.
bool constant_is_zero(const Module *module, ValueId value);
// An element of a constant aggregate or vector in any spelling; VALUE_NONE for an expression or past the end.
ValueId constant_element(const Module *module, ValueId value, uint64_t index);
// The value of every element of a constant vector, or VALUE_NONE if they differ.
ValueId constant_splat_value(const Module *module, ValueId value);

// Whether arrays and vectors of this element type are CONSTANT_DATA when all their elements are numbers.
bool type_packs_as_data(const Module *module, TypeId element);
// Whether it is an array of i8 or b8.
bool type_is_string(const Module *module, TypeId id);

// The number is wrapped to the type's width.
ValueId constant_int(const Module *module, TypeId type, int64_t number);
ValueId constant_wide_int(const Module *module, TypeId type, BigInt number);
ValueId constant_float(const Module *module, TypeId type, FloatBits bits);
// Of any type, numbers included.
ValueId constant_zero(const Module *module, TypeId type);
ValueId constant_undef(const Module *module, TypeId type);
ValueId constant_poison(const Module *module, TypeId type);
ValueId constant_aggregate(const Module *module, TypeId type, const ValueId *elements, uint32_t count);
ValueId constant_packed(const Module *module, TypeId type, Str data);
// A vector with `element` in every place. A scalable one is a shufflevector expression, as in LLVM.
ValueId constant_splat(const Module *module, TypeId type, ValueId element);
ValueId constant_cast(const Module *module, Opcode opcode, ValueId value, TypeId type);
// For the other kinds. `head` has operand_count set; its extent and data_size are worked out here.
ValueId constant_make(const Module *module, const Constant *head, const ValueId *operands, Str data);

// Whether the value of a !DIEnumerator fits the 64 bits that it had before LLVM 11, and if so those bits.
bool enumerator_bits(const Module *module, const Node *enumerator, uint64_t *bits);

#endif
