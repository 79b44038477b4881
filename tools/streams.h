// Standard output and error. Another process may have made them non-blocking, which stdio cannot cope with.
#ifndef IRK_TOOLS_STREAMS_H
#define IRK_TOOLS_STREAMS_H

#include <stdbool.h>
#include <stdio.h>

// After a write has failed: whether to try again. If the descriptor is only full, it waits for room.
bool may_write_again(int fd);
// Returns 0 or an errno.
int write_all(int fd, const char *data, size_t size);
// A stream that waits in that way, for STDOUT_FILENO or STDERR_FILENO. Null if memory runs out.
FILE *open_standard_stream(int fd);

#endif
