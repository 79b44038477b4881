#define _GNU_SOURCE // NOLINT: for fopencookie

#include "streams.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

bool may_write_again(int fd) {
  if (errno == EAGAIN && poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1) >= 0)
    return true;
  return errno == EINTR;
}

int write_all(int fd, const char *data, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = write(fd, data + done, size - done);
    if (count < 0 && !may_write_again(fd))
      return errno;
    done += count < 0 ? 0 : (size_t)count;
  }
  return 0;
}

static int descriptors[] = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};

#ifdef __APPLE__

static int write_piece(void *fd, const char *data, int size) {
  return write_all(*(int *)fd, data, (size_t)size) ? -1 : size;
}

FILE *open_standard_stream(int fd) { return fwopen(&descriptors[fd], write_piece); }

#else

static ssize_t write_piece(void *fd, const char *data, size_t size) {
  return write_all(*(int *)fd, data, size) ? -1 : (ssize_t)size;
}

FILE *open_standard_stream(int fd) {
  return fopencookie(&descriptors[fd], "w", (cookie_io_functions_t){.write = write_piece});
}

#endif
