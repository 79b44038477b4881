// Writes the wrapper that Apple's tools expect around bitcode.
#ifndef IRK_BITCODE_WRITE_WRAPPER_H
#define IRK_BITCODE_WRITE_WRAPPER_H

#include "support/buffer.h"

// True for Apple's systems, and for any other target whose objects are Mach-O.
bool triple_needs_wrapper(Str triple);
// What goes before and after `size` bytes of bitcode.
void write_wrapper_head(const Sink *sink, Str triple, uint64_t size);
void write_wrapper_padding(const Sink *sink, uint64_t size);

#endif
