// What !llvm.ident says of the compiler that made a module.
#ifndef IRK_IR_IDENT_H
#define IRK_IR_IDENT_H

#include "ir/body.h"

// That of the newest clang named there, if it is LLVM 14 or later and irkit knows it; otherwise RELEASE_NONE.
Release module_clang_release(const Module *module);
// The same for a clang of any age, or 0.
uint32_t module_clang_version(const Module *module);

#endif
