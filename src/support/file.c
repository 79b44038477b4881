#include "support/file.h"

#include "support/pages.h"

#include <errno.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  SMALLEST_MAPPED = 4 << 10, // a copy is a little quicker, but its memory cannot be given back early
  FIRST_READ = 8 << 10,
  START_SIZE = 4 << 10,
  LONG_STREAM = 384 << 10,
  LONG_STREAM_ROOM = 6 * HUGE_PAGE,
};

// The file goes over the start of a longer run of zeros, since its own last page may be full.
static bool map_file(FileContents *file, int fd, size_t size, size_t padding) {
  void *const zeros = mmap(NULL, size + padding, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (zeros == MAP_FAILED)
    return false;
  if (mmap(zeros, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, fd, 0) == MAP_FAILED) {
    munmap(zeros, size + padding);
    return false;
  }
  file->mapping = zeros;
  file->mapping_size = size + padding;
  file->bytes = (Str){zeros, size};
  lseek(fd, 0, SEEK_END);
  return true;
}

static void keep_padded(FileContents *file, Buffer *buffer, size_t padding) {
  memset(buffer_reserve(buffer, padding), 0, padding);
  file->bytes = buffer_str(buffer);
}

// A large buffer grows by moving its pages, without copying them.
static int read_to_end(FileContents *file, int fd, size_t expected, SizeLimit *limit, size_t padding) {
  Buffer buffer = {.arena = &file->arena};
  buffer_reserve(&buffer, expected + padding);
  for (;;) {
    const bool is_long = buffer.size >= LONG_STREAM && buffer.capacity < LONG_STREAM_ROOM;
    char *const end = buffer_reserve(&buffer, is_long ? LONG_STREAM_ROOM : padding);
    const ssize_t count = read(fd, end, min_u64(buffer.capacity - buffer.size, 1U << 30));
    if (!count)
      break;
    if (count < 0 && errno == EAGAIN) // another process has made it non-blocking
      poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1);
    else if (count < 0 && errno != EINTR)
      return errno;
    buffer.size += count < 0 ? 0 : (size_t)count;
    file->too_large = buffer.size > START_SIZE && buffer.size > limit((Str){buffer.data, START_SIZE});
    if (file->too_large)
      return 0;
  }
  keep_padded(file, &buffer, padding);
  pages_discard(buffer.data + buffer.size + padding, buffer.capacity - buffer.size - padding);
  return 0;
}

static bool is_too_large(int fd, uint64_t size, SizeLimit *limit) {
  if (size <= limit(STR("")))
    return false;
  char start[START_SIZE];
  const ssize_t count = pread(fd, start, sizeof start, 0);
  return count < 0 || size > limit((Str){start, (size_t)count});
}

int file_load(FileContents *file, int fd, SizeLimit *limit, size_t padding) {
  struct stat status;
  if (fstat(fd, &status))
    return errno;
  const bool is_regular = S_ISREG(status.st_mode);
  file->too_large = is_regular && is_too_large(fd, (uint64_t)status.st_size, limit);
  const size_t size = is_regular ? (size_t)status.st_size : FIRST_READ;
  if (file->too_large ||
      (size >= SMALLEST_MAPPED && !lseek(fd, 0, SEEK_CUR) && map_file(file, fd, size, padding)))
    return 0;
  return read_to_end(file, fd, size, limit, padding);
}

void file_copy(FileContents *file, Str bytes, SizeLimit *limit, size_t padding) {
  file->too_large = bytes.size > limit(bytes);
  if (file->too_large)
    return;
  Buffer buffer = {.arena = &file->arena};
  buffer_reserve(&buffer, bytes.size + padding);
  put_str(&buffer, bytes);
  keep_padded(file, &buffer, padding);
}

void file_release(const FileContents *file, Str part) {
  const size_t start = (uintptr_t)part.data - (uintptr_t)file->mapping;
  if (file->mapping && start < file->bytes.size)
    pages_forget((char *)file->mapping + start, part.size);
}

void file_free(FileContents *file) {
  if (file->mapping)
    munmap(file->mapping, file->mapping_size);
  arena_free(&file->arena);
}
