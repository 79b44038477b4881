// Floating-point numbers as text has them. Nothing here depends on the locale.
#ifndef IRK_TEXT_FLOAT_TEXT_H
#define IRK_TEXT_FLOAT_TEXT_H

#include "ir/constant.h"

#define DOUBLE_INFINITY 0x7FF0000000000000ULL

// The letter after `0x` in a literal of the type, or NUL if it is written as a double.
char float_letter(TypeId type);

// The bits of the double nearest to [sign] digits . [digits] [e [sign] digits].
uint64_t decimal_to_double(Str text);

// Between a double and half, bfloat or float, as bits. Narrowing rounds to the nearest.
// A NaN keeps the top of its payload, and stays signalling if it was.
uint64_t narrow_double(uint64_t bits, TypeId type);
uint64_t widen_to_double(uint64_t bits, TypeId type);

// What rounding has made of a number that is neither zero nor infinite.
typedef enum FloatFit { FLOAT_FITS, FLOAT_OVERFLOWS, FLOAT_UNDERFLOWS } FloatFit;

// Reads a decimal, `0x1.8p3`, `+inf` or a NaN as LLVM 23 does: rounded once, straight to the type.
FloatFit float_from_text(TypeId type, Str text, FloatBits *bits);

// As LLVM up to 22 prints it, which every release reads.
void put_float(Buffer *out, TypeId type, FloatBits bits);
// As later releases do.
void put_typed_float(Buffer *out, TypeId type, FloatBits bits);

#endif
