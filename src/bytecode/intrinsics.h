// The intrinsics of the time. They are known by name and prototype, since one name could have several.
#ifndef IRK_BYTECODE_INTRINSICS_H
#define IRK_BYTECODE_INTRINSICS_H

#include "bytecode/decoder.h"

typedef enum Lifting {
  AS_INTRINSIC,  // a call of the modern one
  AS_TRANSFER,   // the same, with the last argument as the alignment of the pointers
  AS_ROOT,       // the same, in a function that has a collector
  AS_OPERAND,    // its first argument
  AS_NOTHING,    // the call goes, and its result is zero
  AS_DEBUG_INFO, // likewise, with a warning
  AS_UNORDERED,  // fcmp uno
  AS_LOAD,       // from the last argument
  AS_STORE,      // of the first argument to the last
  AS_VOLATILE_LOAD,
  AS_VOLATILE_STORE,
  AS_NEW_LIST,  // a list of variable arguments is the result
  AS_HELD_LIST, // or is stored through the first argument
  AS_HELD_COPY,
} Lifting;

// A prototype has a letter for the result and one for each parameter.
//   Old:     v void   b bool   c byte   i integer   f floating point   p pointer   x scalar   ? void or
//   pointer Modern:  v void   c i8   w i32   l i64   p i8*   P i8**   s the old type   0 adds false   1 adds
//   i32 1
// In a modern name, * stands for the name of i8*, and % for that of the first `s`.
typedef struct OldIntrinsic {
  char name[20];
  char prototype[6];
  uint8_t lifting; // Lifting
  char modern_prototype[6];
  char modern_name[24];
} OldIntrinsic;

// Sets `intrinsic` where a call can be lifted, and gives the other functions named llvm.* a plain name.
void recognise_intrinsics(BytecodeDecoder *d, Source *source);
void declare_replacements(BytecodeDecoder *d, Source *source, Module *module);
// Whether the C function of that name does.
bool returns_twice(Str name);

ValueId lift_intrinsic_call(BytecodeDecoder *d, const OldGlobal *callee, const ValueId *arguments);

#endif
