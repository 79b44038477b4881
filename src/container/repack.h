// Writing a file anew, with other bitcode in place of its own.
#ifndef IRK_CONTAINER_REPACK_H
#define IRK_CONTAINER_REPACK_H

#include "support/array.h"
#include "support/buffer.h"

typedef ARRAY(Str) StrArray;

// For one module. Those that share a payload follow each other.
typedef struct Replacement {
  Str payload;
  Str bitcode;      // a whole file
  StrArray symbols; // that it defines, as an object file would name them
} Replacement;

// The replacements are in the order of the file. Returns null, or why such a file cannot be written.
const char *container_repack(Buffer *out, Str file, const Replacement *replacements, uint32_t count);

#endif
