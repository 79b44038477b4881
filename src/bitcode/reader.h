// Reading LLVM bitcode.
#ifndef IRK_BITCODE_READER_H
#define IRK_BITCODE_READER_H

#include "bitcode/codes.h"
#include "diag/findings.h"

// How many modules the input holds, where streams may also follow one another. At least 1: a damaged
// stream counts as a module, whose reading then says what is wrong.
uint32_t bitcode_count_modules(Str input);

// How many bytes of padding follow module `index`, if LLVM would refuse a file for them; otherwise 0.
uint32_t bitcode_refused_tail(Str input, uint32_t index);

// Reads module `index` of module->input, all but its metadata and bodies, for which it leaves a BodyReader.
// On bad input it reports, then leaves through guard_fail.
void bitcode_read(Module *module, uint32_t index, Findings *findings);

// A module of LLVM 2.x has a reader of its own, which reads and lifts all of it at once.
bool bitcode_is_llvm2(const Module *module, uint32_t index);
void bitcode_read_llvm2(Module *module, uint32_t index, Findings *findings);

#endif
