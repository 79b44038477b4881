// Signatures: function types with open places, written as text. The result comes first, then the
// parameters, parted by spaces and ended by `;` or NUL.
//
//   v void   i32   h half   b bfloat   f float   d double   k x86_fp80   q fp128   Q ppc_fp128
//   m metadata   t token   X x86_mmx   A x86_amx   c aarch64.svcount   . the `...` of a variadic function
//   e wasm.externref   u wasm.funcref
//   <4f a vector   x4f a scalable vector   {f i1} a struct
//   p a pointer   p3 in that address space   p(f) with that pointee rather than i8, where pointers are typed
//
// These open a place. Places are numbered from 0.
//   * any type   I integers   F floating-point numbers (both alone or in a vector)   V a vector   P a pointer
//   j an integer   l a floating-point number   J, L, R a vector of integers, of those numbers, of pointers
//   U0 a pointer to the element of place 0   Y0 a vector of such pointers, of the same length
//
// These derive a type from a place.
//   =0 the same   E0 its element   T0 a pointer to that   S0i1 i1, or a vector of i1 of the same length
//   W0 elements twice as wide   N0 half as wide   B0 integers as wide   H02 one half of the elements
//   D0 twice the elements at half the width   G0 four times at a quarter
//
// `!` before a parameter is `immarg`, and `![0,4)` also bounds its value.
#ifndef IRK_INTRINSICS_SIGNATURE_H
#define IRK_INTRINSICS_SIGNATURE_H

#include "ir/type.h"
#include "support/buffer.h"

enum { OVERLOAD_LIMIT = 16, SIGNATURE_PARAM_LIMIT = 64 };

// The types that fill the open places of a signature.
typedef struct Overloads {
  uint32_t count;
  TypeId types[OVERLOAD_LIMIT];
} Overloads;

typedef enum Pointees { POINTEES_COMPARED, POINTEES_IGNORED } Pointees;

typedef enum MismatchKind { MISMATCH_NONE, MISMATCH_COUNT, MISMATCH_RESULT, MISMATCH_PARAM } MismatchKind;

typedef struct Mismatch {
  MismatchKind kind;
  uint32_t index;     // of the parameter; for MISMATCH_COUNT, how many the signature has
  bool variadic;      // for MISMATCH_COUNT, whether the signature is
  TypeId expected;    // TY_NONE if no one type is expected
  const char *wanted; // in that case, a phrase for what is
} Mismatch;

// A result that is a struct may be a named or packed one, which LLVM replaces as it loads the module.
Mismatch signature_match(const Module *module, const char *signature, TypeId type, Pointees pointees,
                         Overloads *overloads);
// The function type for these overloads, or TY_NONE if they do not fit.
TypeId signature_type(const Module *module, const char *signature, const Overloads *overloads);

// A bit for each parameter that is `immarg`.
uint64_t signature_immediates(const char *signature);
// False unless the parameter is an `immarg` with bounds. `end` is not included.
bool signature_bounds(const char *signature, uint32_t param, int64_t *start, int64_t *end);

#endif
