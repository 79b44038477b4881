// The intrinsics of the time, and the liftings that only bytecode needs.
#ifndef IRK_BYTECODE_INTRINSICS_H
#define IRK_BYTECODE_INTRINSICS_H

#include "bytecode/decoder.h"
#include "lift/intrinsics.h"

enum {
  AS_OPERAND = LIFTING_COUNT, // its first argument
  AS_NOTHING,                 // the call goes, and its result is zero
  AS_DEBUG_INFO,              // likewise, with a warning
  AS_UNORDERED,               // fcmp uno
  AS_LOAD,                    // from the last argument
  AS_STORE,                   // of the first argument to the last
  AS_VOLATILE_LOAD,
  AS_VOLATILE_STORE,
  AS_NEW_LIST,  // a list of variable arguments is the result
  AS_HELD_LIST, // or is stored through the first argument
  AS_HELD_COPY,
};

// Sets `intrinsic` where a call can be lifted, and gives the other functions named llvm.* a plain name.
void recognise_intrinsics(BytecodeDecoder *d, Source *source);
void declare_replacements(BytecodeDecoder *d, Source *source, Module *module);

ValueId lift_bytecode_intrinsic(BytecodeDecoder *d, const OldGlobal *callee, const ValueId *arguments);

#endif
