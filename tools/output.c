#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/uio.h>
#include <unistd.h>

enum { LINK_LIMIT = 40, NAME_TRIES = 100, NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

// Each worker's temporary file, where a signal handler can find it.
static struct {
  atomic_bool exists;
  char path[LONGEST_PATH];
} temporaries[WORKER_LIMIT];

// The handler stays in place until the files are gone, since a second signal may reach another thread.
static void remove_temporaries(int signal_number) {
  for (size_t i = 0; i < WORKER_LIMIT; i++) {
    if (temporaries[i].exists)
      unlink(temporaries[i].path);
  }
  signal(signal_number, SIG_DFL);
  raise(signal_number);
}

static void catch_signals(void) {
  static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT,   SIGPIPE, SIGALRM, SIGTERM, SIGUSR1,
                              SIGUSR2, SIGXCPU, SIGVTALRM, SIGPROF, SIGBUS,  SIGSEGV, SIGABRT};
  const struct sigaction action = {.sa_handler = remove_temporaries};
  for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
    struct sigaction before;
    if (!sigaction(fatal[i], &action, &before) && before.sa_handler != SIG_DFL)
      sigaction(fatal[i], &before, NULL);
  }
  signal(SIGXFSZ, SIG_IGN); // so that it is an error like a full disk
}

static size_t directory_length(const char *path) {
  const char *const slash = strrchr(path, '/');
  return slash ? (size_t)(slash + 1 - path) : 0;
}

// The file that a symbolic link leads to is replaced, and the link stays. Returns 0 or an errno.
static int follow_links(char *path) {
  char target[LONGEST_PATH];
  for (uint32_t links = 0; links < LINK_LIMIT; links++) {
    const ssize_t length = names_descriptor(path) ? -1 : readlink(path, target, sizeof target);
    if (length <= 0)
      return 0;
    const size_t kept = target[0] == '/' ? 0 : directory_length(path);
    if (kept + (size_t)length >= LONGEST_PATH)
      return ENAMETOOLONG;
    memcpy(path + kept, target, (size_t)length);
    path[kept + (size_t)length] = '\0';
  }
  return ELOOP;
}

static int open_temporary(Output *output) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, catch_signals);
  char *const path = temporaries[output->worker].path;
  for (uint32_t tries = 0; tries < NAME_TRIES; tries++) {
    if (snprintf(path, LONGEST_PATH, "%.*s.irkit-%ld-%u-%u", (int)directory_length(output->final_path),
                 output->final_path, (long)getpid(), output->worker, tries) >= LONGEST_PATH)
      return ENAMETOOLONG;
    temporaries[output->worker].exists = true; // first, so that no signal finds the file unlisted
    output->fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    temporaries[output->worker].exists = output->is_temporary = output->fd >= 0;
    if (output->fd >= 0 || errno != EEXIST)
      break;
  }
  return output->fd < 0 ? errno : 0;
}

static int open_file(Output *output, const char *path) {
  if (strlen(path) >= LONGEST_PATH)
    return ENAMETOOLONG;
  memcpy(output->final_path, path, strlen(path) + 1);
  int error = follow_links(output->final_path);
  if (error)
    return error;
  struct stat existing;
  const bool exists = !stat(path, &existing);
  if (exists && (!S_ISREG(existing.st_mode) || names_descriptor(output->final_path))) {
    output->fd = open(path, O_WRONLY | O_CLOEXEC | (S_ISREG(existing.st_mode) ? O_APPEND : 0));
    return output->fd < 0 ? errno : 0;
  }
  if (exists && access(path, W_OK))
    return errno;
  error = open_temporary(output);
  if (!error && exists)
    fchmod(output->fd, existing.st_mode & PERMISSION_BITS);
  return error;
}

void output_open(Output *output, const Job *job, const char *path) {
  output->buffer = NULL;
  output->fd = -1;
  output->worker = job->worker;
  output->is_temporary = false;
  output->error = 0;
  output->held_size = 0;
  if (!is_standard_stream(path))
    output->error = open_file(output, path);
  else if (job->out != stdout)
    output->buffer = job->out;
  else if (fflush(stdout) || (output->fd = dup(STDOUT_FILENO)) < 0)
    output->error = errno;
}

// What is held, and then the data.
static void write_out(Output *output, const char *data, size_t size) {
  struct iovec parts[] = {{output->held, output->held_size}, {(void *)data, size}};
  output->held_size = 0;
  while (!output->error && parts[0].iov_len + parts[1].iov_len) {
    const ssize_t count = writev(output->fd, parts, 2);
    if (count < 0 && errno != EINTR)
      output->error = errno;
    for (size_t i = 0, left = count < 0 ? 0 : (size_t)count; i < 2 && left; i++) {
      const size_t taken = left < parts[i].iov_len ? left : parts[i].iov_len;
      parts[i] = (struct iovec){(char *)parts[i].iov_base + taken, parts[i].iov_len - taken};
      left -= taken;
    }
  }
}

// The system caches a file in larger and cheaper pieces if the writes start and end at round places.
static void write_round(Output *output, const char *data, size_t size) {
  const size_t total = output->held_size + size;
  const size_t written = total < WRITE_UNIT ? 0 : size - total % WRITE_UNIT;
  if (written)
    write_out(output, data, written);
  memcpy(output->held + output->held_size, data + written, size - written);
  output->held_size += size - written;
}

bool output_write(void *context, const void *data, size_t size) {
  Output *const output = context;
  if (output->buffer)
    output->error = fwrite(data, 1, size, output->buffer) == size ? output->error : ENOMEM;
  else if (size)
    write_round(output, data, size);
  return !output->error;
}

int output_close(Output *output, bool keep) {
  if (keep)
    write_out(output, NULL, 0);
  if (output->fd >= 0 && close(output->fd) && !output->error)
    output->error = errno;
  if (!output->is_temporary)
    return output->error;
  const char *const path = temporaries[output->worker].path;
  if (keep && !output->error && rename(path, output->final_path))
    output->error = errno;
  if (!keep || output->error)
    unlink(path);
  temporaries[output->worker].exists = false;
  return output->error;
}
