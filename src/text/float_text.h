// Floating-point numbers as text has them. Nothing here depends on the locale.
#ifndef IRK_TEXT_FLOAT_TEXT_H
#define IRK_TEXT_FLOAT_TEXT_H

#include "ir/constant.h"

// The letter after `0x` in a literal of the type, or NUL if it is written as a double.
char float_letter(TypeId type);

// The bits of the double nearest to [sign] digits . [digits] [e [sign] digits].
uint64_t decimal_to_double(Str text);

// Between a double and half, bfloat or float, as bits. Narrowing rounds to the nearest.
// A NaN keeps the top of its payload, and stays signalling if it was.
uint64_t narrow_double(uint64_t bits, TypeId type);
uint64_t widen_to_double(uint64_t bits, TypeId type);

void put_float(Buffer *out, TypeId type, FloatBits bits);

#endif
