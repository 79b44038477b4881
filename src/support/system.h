// What the library asks of the operating system: the contents of files, pages, and the number of processors.
#ifndef IRK_SUPPORT_SYSTEM_H
#define IRK_SUPPORT_SYSTEM_H

#include "support/buffer.h"

// All zeros is empty.
typedef struct FileContents {
  Str bytes;
  bool too_large; // and so not read
  void *mapping;
  size_t mapping_size;
  Arena arena;
} FileContents;

// Maps or reads what is left of the file, with `padding` NULs after it. Returns 0, or an errno.
int file_load(FileContents *file, int fd, size_t limit, size_t padding);
void file_copy(FileContents *file, Str bytes, size_t limit, size_t padding);
void file_free(FileContents *file);

// For memory that is about to be written: one call is cheaper than a fault for each page.
void prefault(void *memory, size_t size);

uint32_t processor_count(void);

#endif
