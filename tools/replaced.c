// Freeing a large file can take a third as long as making its successor: the system drops its cached pages
// and may wait for the disk. That falls to whoever closes it last, so it is left to a child, which then ends.
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { WORTH_A_PROCESS = 2 << 20, LOWEST_PRIORITY = 19 };

int hold_if_large(const char *path) {
  struct stat file;
  const bool is_large =
      !stat(path, &file) && S_ISREG(file.st_mode) && file.st_nlink == 1 && file.st_size >= WORTH_A_PROCESS;
  return is_large ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
}

// No one who reads our output is kept waiting.
static _Noreturn void outlive_parent(const int pipe_ends[2]) {
  close(pipe_ends[1]);
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
    if (fd != pipe_ends[0])
      close(fd);
  }
  setpriority(PRIO_PROCESS, 0, LOWEST_PRIORITY);
  char nothing = 0;
  while (read(pipe_ends[0], &nothing, 1) < 0 && errno == EINTR)
    continue;
  _exit(0);
}

// The pipe's writing end stays open, and tells the child when this process has ended.
void release_after_exit(int fd) {
  int pipe_ends[2];
  if (!pipe(pipe_ends)) {
    if (!fork())
      outlive_parent(pipe_ends);
    close(pipe_ends[0]);
  }
  close(fd);
}
