// Finding the IR in a file: inside archives, object files and wrappers, or in another encoding of text.
#ifndef IRK_CONTAINER_CONTAINER_H
#define IRK_CONTAINER_CONTAINER_H

#include "support/array.h"

// A run of bytes that a reader can take, or the reason why there is none.
typedef struct Payload {
  Str bytes;
  bool is_text;
  Str member;            // of an archive
  const char *container; // what it was found in, from the outside in; empty for a plain file
  const char *problem;   // or null
} Payload;

typedef ARRAY(Payload) PayloadArray;

// Gives at least one payload. `file` is followed by INPUT_PADDING NULs, and so is a payload of text.
// The magic numbers of the formats belong to their readers, so `is_binary_ir` tells those.
PayloadArray container_unwrap(Arena *arena, Str file, bool (*is_binary_ir)(Str bytes));

#endif
