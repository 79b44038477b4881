// A decoder for the bzip2 streams in which larger bytecode files were wrapped.
#ifndef IRK_BYTECODE_BZIP2_H
#define IRK_BYTECODE_BZIP2_H

#include "support/buffer.h"

typedef struct Bzip2Result {
  const char *fault; // null if all went well
  bool over_limit;
  size_t offset; // how far into the stream the decoder got
} Bzip2Result;

// Appends one stream to `out`, which may grow to `limit` bytes. What follows the stream is ignored.
Bzip2Result bzip2_expand(Str stream, size_t limit, Buffer *out);

#endif
