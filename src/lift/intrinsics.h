// The intrinsics that LLVM 14 no longer upgrades. They are known by name and prototype, since a name could
// have several.
#ifndef IRK_LIFT_INTRINSICS_H
#define IRK_LIFT_INTRINSICS_H

#include "diag/findings.h"
#include "lift/lift.h"

typedef enum Lifting {
  AS_INTRINSIC,  // a call of the modern one
  AS_TRANSFER,   // the same, with the last argument as the alignment of the pointers
  AS_ROOT,       // the same, in a function that has a collector
  AS_TRAMPOLINE, // the same; the result comes from `llvm.adjust.trampoline`
  AS_RETYPED,    // the same, where only the types have changed
  AS_EXCHANGE,   // cmpxchg
  AS_MODIFY,     // atomicrmw
  AS_FENCE,
  AS_PART_SELECT, // see bit_fields.c
  AS_PART_SET,
  AS_X86,       // see x86.c
  AS_EXCEPTION, // see exceptions.c
  AS_SELECTOR,
  AS_FILTER,
  LIFTING_COUNT // a reader may go on from here, with some of its own
} Lifting;

// A prototype has a letter for the result and one for each parameter. An empty old one fits any parameters.
//   Old:     v void   b i1   c i8   i wider integer   f floating point   p pointer   x scalar
//            ? void or pointer   2, 4 a vector so long   V a vector of 64 or 128 bits
//            s the type of the result
//   Modern:  v void   c i8   w i32   l i64   p i8*   P i8**   s the old type   0 adds false   1 adds i32 1
// In a modern name, * stands for the name of i8*, and % for that of the first `s`.
typedef struct OldIntrinsic {
  char name[24]; // without "llvm." and the types at its end
  char prototype[8];
  uint8_t lifting; // Lifting
  char modern_prototype[6];
  char modern_name[24];
  uint8_t operation; // RMW_* or X86Operation
} OldIntrinsic;

// These give the first row that fits, or null.
const OldIntrinsic *lift_find_row(const Module *module, Str name, TypeId signature, const OldIntrinsic *rows,
                                  size_t count);
// Among those that bytecode had too.
const OldIntrinsic *lift_find_intrinsic(const Module *module, Str name, TypeId signature);
// Among those and the ones of LLVM 2.0 to 3.0.
const OldIntrinsic *lift_find_later_intrinsic(const Module *module, Str name, TypeId signature);

// Null if the row needs none. For when no other thread is at work.
RuntimeDecl *lift_declare_replacement(Module *module, RuntimeDecls *runtime, const OldIntrinsic *row,
                                      TypeId signature);

// The C function that an `llvm.` name stood for, or an empty name.
Str lift_c_function(Str name);
// Gives a declaration of that C function the attribute that it needs, if any.
void lift_returns_twice(const Module *module, Global *function, Str name);
// The name for an `llvm.` function that can only become an ordinary one. It warns of that.
Str lift_plain_name(Findings *findings, Arena *arena, Str name, Pos pos);

typedef struct OldCall {
  Rewriter *rewriter;
  const RuntimeDecls *runtime;
  const OldIntrinsic *row;
  RuntimeDecl *replacement;
  const Type *signature; // the old one
  const ValueId *arguments;
} OldCall;

// Inserts at the cursor, and returns what stands for the result. Not for the liftings of exceptions.c.
ValueId lift_intrinsic_call(const OldCall *call);
ValueId lift_bit_field(const OldCall *call);

typedef enum X86Operation {
  X86_LOAD_HIGH,
  X86_LOAD_LOW,
  X86_KEEP_LOW,
  X86_MOVE_LOW,
  X86_SHUFFLE,
  X86_UNPACK_HIGH,
  X86_UNPACK_LOW,
  X86_MULTIPLY,
  X86_ALIGN,
} X86Operation;

ValueId lift_x86(const OldCall *call);

#endif
