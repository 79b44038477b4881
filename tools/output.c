#include "output.h"

#include "signals.h"
#include "streams.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

enum { LINK_LIMIT = 40, NAME_TRIES = 100, NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

size_t directory_length(const char *path) {
  const char *const slash = strrchr(path, '/');
  return slash ? (size_t)(slash + 1 - path) : 0;
}

int follow_links(char path[LONGEST_PATH]) {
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
  Temporary *const temporary = temporary_of(output->worker);
  for (uint32_t tries = 0; tries < NAME_TRIES; tries++) {
    if (snprintf(temporary->path, LONGEST_PATH, "%.*s.irkit-%ld-%u-%u",
                 (int)directory_length(output->final_path), output->final_path, (long)getpid(),
                 output->worker, tries) >= LONGEST_PATH)
      return ENAMETOOLONG;
    temporary->exists = true; // first, so that no signal finds the file unlisted
    output->fd = open(temporary->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    temporary->exists = output->is_temporary = output->fd >= 0;
    if (output->fd >= 0 || errno != EEXIST)
      break;
  }
  return output->fd < 0 ? errno : 0;
}

static void remove_temporary(Output *output) {
  Temporary *const temporary = temporary_of(output->worker);
  unlink(temporary->path);
  temporary->exists = output->is_temporary = false;
}

static int hold_contents(Output *output, int mode) {
  output->overwrite_mode = mode;
  output->buffer = open_memstream(&output->contents, &output->contents_size);
  return output->buffer ? 0 : errno;
}

static bool is_refusal(int error) { return error == EACCES || error == EPERM || error == EROFS; }

// A file stays where it is if its directory takes no new one, or if a new one could not have its owner.
static int open_replacement(Output *output, const struct stat *existing) {
  const int error = open_temporary(output);
  if (error)
    return is_refusal(error) ? hold_contents(output, O_TRUNC) : error;
  fchmod(output->fd, existing->st_mode & PERMISSION_BITS);
  if (!fchown(output->fd, existing->st_uid, existing->st_gid))
    return 0;
  close(output->fd);
  output->fd = -1;
  remove_temporary(output);
  return hold_contents(output, O_TRUNC);
}

// The standard streams go on where they are. So does any descriptor, for the modules after the first.
static int descriptor_mode(const Job *job, const char *path) {
  const bool goes_on = !strcmp(path, "/dev/stdout") || !strcmp(path, "/dev/stderr") || job->has_written;
  return goes_on ? O_APPEND : O_TRUNC;
}

static int open_file(Output *output, const Job *job, const char *path) {
  if (strlen(path) >= LONGEST_PATH)
    return ENAMETOOLONG;
  memcpy(output->final_path, path, strlen(path) + 1);
  int error = follow_links(output->final_path);
  if (error)
    return error;
  struct stat existing;
  if (stat(path, &existing)) {
    error = open_temporary(output);
    output->blames_directory = is_refusal(error);
    return error;
  }
  if (!S_ISREG(existing.st_mode)) {
    output->fd = open(path, O_WRONLY | O_CLOEXEC);
    return output->fd < 0 ? errno : 0;
  }
  if (names_descriptor(output->final_path))
    return hold_contents(output, descriptor_mode(job, path));
  return access(path, W_OK) ? errno : open_replacement(output, &existing);
}

void output_open(Output *output, const Job *job, const char *path) {
  output->buffer = NULL;
  output->fd = -1;
  output->worker = job->worker;
  output->is_temporary = output->blames_directory = false;
  output->error = output->overwrite_mode = 0;
  output->held_size = 0;
  if (!is_standard_stream(path))
    output->error = open_file(output, job, path);
  else if (job->is_buffered)
    output->buffer = job->out;
  else if (fflush(job->out) || (output->fd = dup(STDOUT_FILENO)) < 0)
    output->error = errno;
}

// What is held, and then the data.
static void write_out(Output *output, const char *data, size_t size) {
  struct iovec parts[] = {{output->held, output->held_size}, {(void *)data, size}};
  output->held_size = 0;
  while (!output->error && parts[0].iov_len + parts[1].iov_len) {
    const ssize_t count = writev(output->fd, parts, 2);
    if (count < 0 && !may_write_again(output->fd))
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

static int overwrite(const char *path, int mode, const char *data, size_t size) {
  const int fd = open(path, O_WRONLY | O_CLOEXEC | mode);
  if (fd < 0)
    return errno;
  const int error = write_all(fd, data, size);
  return close(fd) && !error ? errno : error;
}

static int copy_over(const char *from, const char *path) {
  const int fd = open(from, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return errno;
  const size_t size = (size_t)lseek(fd, 0, SEEK_END);
  char *const data = mmap(NULL, size + 1, PROT_READ, MAP_PRIVATE, fd, 0);
  const int error = data == MAP_FAILED ? errno : overwrite(path, O_TRUNC, data, size);
  if (data != MAP_FAILED)
    munmap(data, size + 1);
  close(fd);
  return error;
}

// A file that is a mount point, as in a container, shows that only by refusing to be replaced.
static int put_in_place(Output *output) {
  Temporary *const temporary = temporary_of(output->worker);
  if (rename(temporary->path, output->final_path))
    return errno == EBUSY ? copy_over(temporary->path, output->final_path) : errno;
  temporary->exists = output->is_temporary = false;
  return 0;
}

static void store_contents(Output *output, bool keep) {
  if (fclose(output->buffer) && !output->error)
    output->error = ENOMEM;
  if (keep && !output->error)
    output->error =
        overwrite(output->final_path, output->overwrite_mode, output->contents, output->contents_size);
  free(output->contents);
}

int output_close(Output *output, bool keep) {
  if (keep)
    write_out(output, NULL, 0);
  if (output->fd >= 0 && close(output->fd) && !output->error)
    output->error = errno;
  if (output->overwrite_mode && output->buffer)
    store_contents(output, keep);
  if (output->is_temporary && keep && !output->error)
    output->error = put_in_place(output);
  if (output->is_temporary)
    remove_temporary(output);
  return output->error;
}
