// Reading a pipe without holding up its writer. A pipe is locked while bytes are copied in or out, so its two
// ends take turns. Moving its pages to a pipe of our own takes no copy, and the writer can go on while we
// read that.
#ifndef IRK_SUPPORT_RELAY_H
#define IRK_SUPPORT_RELAY_H

#include "support/guard.h"

#include <sys/types.h>

enum { WIDE_PIPE = 1 << 20 };

typedef struct Relay {
  int source;
  int ends[2];  // -1 while it reads the source directly
  size_t held;  // in our pipe
  size_t until; // how much is still to be read before one is worth making
  Cleanup cleanup;
} Relay;

// Opens and closes like a Scratch. The source may be any file.
void relay_open(Relay *relay, int source, bool is_pipe);
void relay_close(Relay *relay);
// As read().
ssize_t relay_read(Relay *relay, void *to, size_t room);

#endif
