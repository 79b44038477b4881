// The contents of a file, mapped or read.
#ifndef IRK_SUPPORT_FILE_H
#define IRK_SUPPORT_FILE_H

#include "support/buffer.h"

// All zeros is empty.
typedef struct FileContents {
  Str bytes;
  bool too_large; // and so not read
  void *mapping;
  size_t mapping_size;
  Arena arena;
} FileContents;

// The largest size that a file may have if it starts with those bytes, of which there may be only 4,096.
typedef size_t SizeLimit(Str start);

// Maps or reads what is left of the file, with `padding` NULs after it. Returns 0, or an errno.
int file_load(FileContents *file, int fd, SizeLimit *limit, size_t padding);
void file_copy(FileContents *file, Str bytes, SizeLimit *limit, size_t padding);
// Gives back the memory under a part of a mapped file. It is read anew if it is needed again.
void file_release(const FileContents *file, Str part);
void file_free(FileContents *file);

#endif
